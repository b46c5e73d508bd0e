"""Finding where a student should start."""

import itertools
import json
import math
from pathlib import Path

import pytest

from benchmarks.simulated_students.placement import USUAL, is_guesser_placed, measure
from tests.scripted import Scripted
from tests.small_courses import chain_in, classroom_in, doubling, four_choice, write_topic
from tutor_core.class_view.cells import layout_of, mastered_count, row_of
from tutor_core.learner.events import EVENT
from tutor_core.learner.replay import replay
from tutor_core.learner.state import Learner
from tutor_core.lesson.conversation import not_understood
from tutor_core.lesson.moves import Move
from tutor_core.lesson.placement import MOST_MISSES_IN_A_ROW, MOST_QUESTIONS
from tutor_core.mastery.placement import Probe

HALF = {"sampling", "histograms", "mean-median", "box-plots", "standard-deviation", "probability", "correlation"}


def test_a_student_who_knows_half_the_course_starts_in_the_middle(student):
    student.press("Test what I already know")
    student.go_on_placing(HALF)
    assert student.placed == HALF
    assert len(student.learner.placement.answers) < 2 * 15
    assert all(student.mastery(topic) >= 0.8 for topic in HALF)
    assert not student.events("explained")
    student.do("next")
    assert student.learner.lesson.topic == "conditional-probability"
    assert replay(student.events()) == student.learner


def test_being_placed_is_not_mastery_until_a_check_confirms_it(tmp_path):
    student = Scripted(chain_in(tmp_path, 3))
    student.place({"t0", "t1", "t2"})
    assert [student.status(f"t{n}") for n in range(3)] == ["learning"] * 3
    assert row_of(student.standing)["cells"] == "p00" * 3
    assert mastered_count(student.learner, layout_of(student.classroom.course)) == 0
    student.until(lambda: "finished the course" in student.said, most=13)
    assert [event.passed for event in student.events("check_finished")] == [True] * 3


def test_a_failed_check_takes_the_place_back_for_good(tmp_path):
    student = Scripted(chain_in(tmp_path, 3))
    student.place({"t0", "t1"})
    student.do("review", topic="t0")
    student.until(lambda: student.learner.lesson is None, right=False, most=3)
    assert student.classroom.planner(student.standing).topic.id == "t0"
    student.place({"t0", "t1"})
    assert student.placed == {"t1"}


def test_a_skipped_topic_still_has_its_lesson(tmp_path):
    student = Scripted(chain_in(tmp_path, 2))
    student.place({"t0"})
    student.do("choose_topic", topic="t0")
    assert "Words." in student.said
    student.until(lambda: student.status("t0") == "mastered", most=8)


def test_not_knowing_says_more_than_a_wrong_guess_and_is_not_scolded(tmp_path):
    classroom = chain_in(tmp_path, 1, questions=4, make=four_choice)
    honest, guessing = Scripted(classroom), Scripted(classroom)
    for student in (honest, guessing):
        student.do("test_me", whole_course=True)
    asked = honest.learner.question.problem.question
    assert honest.do("give_up", "idk").replies[0].verdict is None
    guessing.step(right=False)
    assert honest.mastery("t0") < guessing.mastery("t0") / 3
    assert "alpha" not in honest.turns[-1].replies[0].text
    assert not honest.learner.questions[asked].seen


def test_it_can_be_stopped_and_resumed(student):
    student.do("test_me", whole_course=True)
    for _ in range(3):
        student.step(right=True)
    student.press("Stop the placement")
    student.do("next")
    student.do("test_me", "can we go back to the test")
    assert "Placement question 4" in student.said
    assert "of 15 topics sorted" in student.said


@pytest.mark.parametrize("intent", ["hint", "example", "explain_again", "practice", "prefer_format"])
def test_it_gives_no_help(student, intent):
    student.do("test_me", whole_course=True)
    before = student.learner
    student.do(intent, "please")
    assert student.learner == before


def test_a_guesser_is_not_placed_however_often_they_retake_it(tmp_path):
    classroom = chain_in(tmp_path, 3, questions=30, make=four_choice)
    assert sum(is_guesser_placed(classroom, seed, sittings=10) for seed in range(30)) <= 1


def test_an_honest_retake_is_heard(tmp_path):
    student = Scripted(chain_in(tmp_path, 3))
    student.place(set())
    student.place({"t0", "t1"})
    student.place({"t0", "t1"})
    assert student.placed == {"t0", "t1"}


@pytest.mark.parametrize("link", [None, "suggests"])
def test_without_written_prerequisites_each_topic_needs_its_own_answer(tmp_path, link):
    student = Scripted(chain_in(tmp_path, 8, link))
    student.place({f"t{n}" for n in range(5)})
    assert student.placed == {answer.topic for answer in student.learner.placement.answers if answer.right}
    assert len(student.placed) == 5


def test_a_long_course_is_placed_from_its_start_a_sitting_at_a_time(tmp_path):
    classroom = chain_in(tmp_path, 40, link=None)
    expert, beginner = Scripted(classroom), Scripted(classroom)
    beginner.place(set())
    assert beginner.learner.questions_asked == MOST_MISSES_IN_A_ROW
    expert.place(classroom.course.topics)
    assert expert.learner.questions_asked == MOST_QUESTIONS
    assert expert.placed >= set(list(classroom.course.topics)[:25])
    expert.press("Go on with the placement")
    expert.go_on_placing(classroom.course.topics)
    assert len(expert.placed) == 40


def test_notes_and_thin_topics_are_skipped_only_for_what_requires_them(tmp_path):
    write_topic(tmp_path, "a-notes", body="## One\nWords.")
    write_topic(tmp_path, "b-thin", [four_choice("only")], requires=["a-notes"])
    write_topic(tmp_path, "c-aside", body="## One\nWords.")
    assert "Test what" not in " ".join(
        button.label for reply in Scripted(classroom_in(tmp_path)).do("greet").replies for button in reply.buttons
    )
    write_topic(tmp_path, "d-sums", [doubling("twice")], requires=["b-thin"])
    student = Scripted(classroom_in(tmp_path))
    student.place({"b-thin", "d-sums"})
    assert student.placed == {"a-notes", "b-thin", "d-sums"}
    assert "only" not in student.learner.questions


def test_it_follows_an_edit_to_the_course(tmp_path):
    student = Scripted(chain_in(tmp_path / "before", 3, link=None))
    student.do("test_me", whole_course=True)
    student.step(right=True)
    write_topic(tmp_path / "after", "first", [doubling("t0q0")], formerly=["t0"])
    write_topic(tmp_path / "after", "new", [doubling("new")])
    student.classroom = classroom_in(tmp_path / "after")
    student.do("next")
    student.go_on_placing({"first", "new"})
    assert student.placed == {"first", "new"}
    assert set(student.learner.placement.luck) == {"first", "new"}


def test_a_student_inside_a_chain_of_checks_goes_on_into_placement(tmp_path):
    """The file is what was stored of a student at the second topic of the pre-test that placement replaced."""
    stored = json.loads(Path(__file__).with_name("inside_the_pre_test.json").read_text())
    student = Scripted(chain_in(tmp_path, 6))
    student.learner = Learner.model_validate(stored["snapshot"])
    assert replay(map(EVENT.validate_python, stored["log"])) == student.learner
    student.go_on_placing({"t1", "t2", "t3"})
    assert [topic.id for topic in student.standing.having("mastered")] == ["t0", "t1"]
    assert (student.placed, student.learner.pre_tested) == ({"t2", "t3"}, None)


def test_the_information_is_that_about_the_whole_network():
    joint, probe = {(0, 0): 0.4, (0, 1): 0.1, (1, 0): 0.2, (1, 1): 0.3}, Probe(if_known=0.9, if_not=0.25)
    by_definition = 0
    for (state, chance), right in itertools.product(joint.items(), (True, False)):
        given, overall = (each if right else 1 - each for each in (probe[1 - state[1]], probe.expected(0.4)))
        by_definition += chance * given * math.log2(given / overall)
    assert probe.information(0.4) == pytest.approx(by_definition)


def test_simulated_students_are_placed_in_under_a_question_a_topic(classroom):
    figures = measure(classroom, USUAL, range(1000, 1025))
    assert figures.right >= 0.9
    assert figures.questions <= 1


@pytest.mark.parametrize("title", ["Displacement", "Plasma", "Continuous functions", "Diagnostic tests"])
def test_a_word_in_a_title_does_not_ask_for_the_placement(tmp_path, title):
    write_topic(tmp_path, "main", [doubling("twice")], title=title)
    student = Scripted(classroom_in(tmp_path))
    student.do("test_me", "placement test please")
    student.press("Stop the placement")
    student.do("test_me", f"test me on {title.lower()}")
    assert student.learner.question.purpose == "check"


def test_a_skipped_topics_check_waits_until_it_can_be_passed(tmp_path):
    student = Scripted(chain_in(tmp_path, 2, questions=3, make=four_choice))
    student.place({"t0", "t1"})
    assert "in a few days" in student.said
    student.do("next")
    student.do("test_me", topic="t0")
    assert (student.learner.question, student.placed) == (None, {"t0", "t1"})
    student.wait(4)
    student.until(lambda: "finished the course" in student.said, most=9)


def test_a_goal_that_placement_skips_is_not_called_done(tmp_path):
    student = Scripted(chain_in(tmp_path, 3))
    student.do("set_goal", topic="t1")
    student.place({"t0", "t1"})
    student.do("progress")
    assert "**T1**, which placement has skipped" in student.said
    student.do("set_goal", topic="t0")
    assert "Placement has skipped **T0**" in student.said


@pytest.mark.parametrize("purpose", ["placement", "study_test"])
def test_unclear_words_in_a_test_are_not_taken_for_a_wish_for_help(student, purpose):
    student.do("test_me", whole_course=True)
    turn = student.turns[-1]
    turn.learner = turn.learner.but(question=turn.learner.question.but(purpose=purpose))
    said = len(turn.replies)
    not_understood(turn, Move(intent="nlu_fallback", text="hm", likely=("hint", "give_up", "example", "answer")))
    assert [button.label for button in turn.replies[said].buttons] == ["I don't know", "That's my answer"]


@pytest.mark.parametrize("text", ["can u figure out what i alredy know", "see how much i know"])
def test_asking_what_they_know_places_them_though_a_lesson_is_open(student, text):
    student.do("greet")
    student.do("test_me", text)
    assert student.learner.placement.stage == "running"
