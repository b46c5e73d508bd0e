"""Students of one habit each, from the first message on."""

from collections import Counter
from typing import get_args

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, four_choice, write_topic
from tutor_core.learner.events import EVENT
from tutor_core.learner.replay import replay
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.moves import Intent
from tutor_core.vocabulary import DEPTHS


def is_finished(student):
    return student.learner.lesson is None and student.classroom.planner(student.standing) is None


@pytest.mark.parametrize("seed", range(3))
def test_always_right_finishes_the_course_in_prerequisite_order(classroom, seed):
    student = Scripted(classroom, seed)
    student.until(lambda: is_finished(student))
    order = [event.topic for event in student.events("topic_closed") if event.outcome == "mastered"]
    assert sorted(order) == sorted(classroom.course.topics)
    assert all(order.index(before) < order.index(after) for before, after in classroom.course.graph.edges)
    assert max(Counter(event.problem.topics[0] for event in student.events("question_asked")).values()) <= 8
    assert {event.depth for event in student.events("step_taken")} == {"basic"}
    assert "finished the course" in student.said


def test_always_wrong_masters_nothing_meets_every_depth_and_keeps_moving(student):
    for _ in range(200):
        student.step(right=False)
    assert max(student.standing.mastery.values()) < 0.25
    assert not student.standing.having("mastered", "review")
    for topic in ("sampling", "probability"):
        assert [event.depth for event in student.events("explained") if event.topic == topic][:4] == list(DEPTHS)
    sittings = [event.topic for event in student.events("topic_opened")]
    assert sittings[:4] == ["sampling", "probability"] * 2
    asked = [event.problem.fingerprint for event in student.events("question_asked")]
    assert len(set(asked)) == len(asked)
    shown = [(event.topic, event.material) for event in student.events("material_shown")]
    assert len(set(shown)) == len(shown)


def test_erring_then_recovering_goes_down_and_back_up(student):
    student.until(lambda: student.learner.lesson.depth == "auxiliary", right=False)
    student.until(lambda: student.status("sampling") == "mastered")
    directions = [event.direction for event in student.events("step_taken")]
    assert directions[:4] == ["right", "down", "down", "up"]
    assert "down" not in directions[3:]
    assert directions[-1] == "jump"


@pytest.mark.parametrize("asks_for_checks", [False, True])
def test_guessing_at_thirty_four_choice_questions_rarely_masters(tmp_path, asks_for_checks):
    write_topic(tmp_path, "luck", [four_choice(f"q{number}") for number in range(30)], "## Idea\nSome words.")
    classroom, runs, mastered = classroom_in(tmp_path), 400, 0
    for seed in range(runs):
        student = Scripted(classroom, seed)
        while not student.standing.is_settled("luck"):
            if asks_for_checks and not (student.learner.lesson and student.learner.lesson.stage == "check"):
                student.do("test_me", topic="luck")
            student.do("answer", student.rng.choice("ABCD")) if student.learner.question else student.do("next")
        mastered += student.learner.record("luck").confirmed
    assert mastered / runs <= 0.05


@pytest.mark.parametrize("crutch", ["hint", "example", "give_up"])
def test_needing_help_every_time_masters_nothing(student, crutch):
    for _ in range(120):
        question = student.learner.question
        if question and not question.helped and (crutch != "hint" or question.has_hint_left):
            student.do(crutch)
        else:
            student.step(right=True)
    assert not student.standing.having("mastered")
    assert student.learner.record("sampling").times_set_aside


def test_always_right_gets_through_an_imported_course(oatutor_course):
    student = Scripted(Classroom(oatutor_course, "key"))
    student.until(lambda: is_finished(student), most=2000)
    unconfirmed = student.standing.having("learning")
    assert all(len(topic.practice()) <= 3 for topic in unconfirmed)
    assert len(student.standing.having("mastered")) + len(unconfirmed) == len(oatutor_course.topics)


@pytest.mark.parametrize("intent", get_args(Intent))
def test_every_intent_works_as_a_first_message(classroom, intent):
    turn = Scripted(classroom).do(intent, "well")
    assert all(reply.text for reply in turn.replies)
    assert turn.replies[-1].buttons


@pytest.fixture(params=["bundled", "sparse"])
def any_classroom(request, classroom, tmp_path):
    write_topic(tmp_path, "empty")
    write_topic(tmp_path, "notes", body="## One\nWords.\n## Two {depth=sub}\nMore.", requires=["empty"])
    write_topic(tmp_path, "drill", [four_choice(f"d{n}", hints=["Think."]) for n in range(7)], requires=["notes"])
    write_topic(tmp_path, "tiny", [four_choice("only")], suggests=["drill"])
    return classroom if request.param == "bundled" else classroom_in(tmp_path)


@pytest.mark.parametrize("seed", range(8))
def test_random_students_always_get_a_way_on_and_their_log_replays(any_classroom, seed):
    student = Scripted(any_classroom, seed)
    rng, words = student.rng, ["well", "video", "b", "7", *(t.title for t in any_classroom.course.topics.values())]
    student.do("greet")
    for _ in range(300):
        recent = [move for turn in student.turns[-2:] for move in turn.moves.values()]
        match rng.randrange(4):
            case 0:
                turn = student.do(rng.choice(get_args(Intent)), rng.choice(words))
            case 1:
                turn = student.play(rng.choice(recent))
            case _:
                turn = student.step(right=rng.random() < 0.7)
        assert all(reply.text for reply in turn.replies)
        assert any(reply.buttons for reply in turn.replies)
    stored = [EVENT.validate_json(event.model_dump_json()) for event in student.events()]
    assert replay(stored) == Learner.model_validate_json(student.learner.model_dump_json())
