"""Spaced review, and practice that suits the student."""

import random
from collections import Counter

import pytest

from tests.scripted import Scripted
from tests.small_courses import chain_in, classroom_in, doubling, four_choice, write_topic
from tutor_core.class_view.cells import row_of
from tutor_core.corrections.entering import enter
from tutor_core.corrections.recount import PastTurn, Recount
from tutor_core.corrections.rulings import NO_RULINGS
from tutor_core.grading import Marking
from tutor_core.learner.replay import replay
from tutor_core.mastery.fit import AnswerFit, Fit
from tutor_core.mastery.memory import reviewed


def having_mastered(classroom, *topics):
    student = Scripted(classroom)
    for topic in topics:
        student.do("test_me", topic=topic)
        student.until(lambda: student.learner.lesson is None)
    return student


@pytest.fixture
def returning(tmp_path):
    student = having_mastered(chain_in(tmp_path, 9), *(f"t{n}" for n in range(4)))
    student.wait(10)
    return student


def days_to_review(student, topic):
    return student.standing.days_to_review(student.classroom.course.topics[topic])


def recounted(student, verdicts):
    history = [PastTurn(turn.number, turn.day, turn.events) for turn in student.turns]
    return Recount(student.classroom, NO_RULINGS, {n: Marking(verdict=v) for n, v in verdicts.items()}, history).now


@pytest.mark.parametrize("half_life", [30, 365])
def test_every_view_has_a_review_due_on_the_day_that_was_promised(tmp_path, half_life):
    classroom = chain_in(tmp_path, 1)
    classroom.adopt(Fit(answers=AnswerFit(half_life=half_life)))
    student, waits = having_mastered(classroom, "t0"), []
    for _ in range(4):
        waits.append(days_to_review(student, "t0"))
        student.wait(waits[-1] - 1)
        assert (student.status("t0"), row_of(student.standing)["cells"][0]) == ("mastered", "m")
        assert student.mastery("t0") >= 0.8
        student.wait(1)
        assert (student.status("t0"), row_of(student.standing)["cells"][0]) == ("review", "v")
        student.do("review")
        student.until(lambda: student.learner.lesson is None, most=4)
    assert waits[0] == 4 < waits[1] <= max(waits) <= half_life / 3 + 1
    assert replay(student.events()) == student.learner


def test_the_schedule_draws_on_no_global_randomness():
    state = random.getstate()
    assert reviewed(reviewed(None, "good", 5), "good", 40).due > 60
    assert random.getstate() == state


def test_a_returning_student_is_told_once(returning):
    returning.do("greet")
    assert "due for a quick review" in returning.said
    returning.do("greet")
    assert "review" not in returning.said


def test_one_review_comes_between_topics_and_three_a_day_at_most(returning):
    returning.until(lambda: returning.status("t8") == "mastered")
    opened = [(event.topic, event.stage == "recall") for event in returning.events("topic_opened")][4:]
    assert [is_review for _, is_review in opened] == [True, False] * 3 + [False] * 2
    assert opened[0] == ("t3", True)


def test_not_now_holds_for_the_day(returning):
    returning.do("next")
    returning.press("Not now")
    returning.until(lambda: returning.status("t5") == "mastered")
    assert len(returning.events("review_started")) == 1
    returning.wait(1)
    returning.do("next")
    assert returning.learner.question.purpose == "recall"


def test_one_slip_is_forgiven_and_brings_the_next_review_forward(returning):
    for topic, first in (("t0", True), ("t1", False)):
        returning.do("review", topic=topic)
        returning.step(first)
        returning.until(lambda: returning.learner.lesson is None, most=3)
    assert returning.status("t1") == "mastered"
    assert days_to_review(returning, "t1") < days_to_review(returning, "t0")


def test_a_failed_review_reopens_the_topic_and_points_at_the_weakest_prerequisite(tmp_path):
    for topic, requires in {"firm": [], "shaky": [], "top": ["firm", "shaky"], "z": ["top"]}.items():
        write_topic(tmp_path, topic, [doubling(topic)], "## Idea\nWords.", requires=requires)
    student = having_mastered(classroom_in(tmp_path), "shaky")
    student.wait(40)
    for topic, right in (("firm", True), ("top", True), ("top", False)):
        student.do("test_me", topic=topic)
        student.until(lambda: student.learner.lesson is None, right=right)
    assert (student.status("top"), student.status("z")) == ("learning", "ready")
    assert student.mastery("top") <= 0.5 + 1e-3
    assert student.labels[0] == "First look at Shaky"
    student.until(lambda: student.status("top") == "mastered", most=12)
    assert days_to_review(student, "top") == 4


def test_a_topic_mastered_before_there_were_schedules_gets_one(returning):
    assert days_to_review(returning, "t0") == 0
    undated = replay(event.but(day=None) if event.kind == "topic_closed" else event for event in returning.events())
    assert undated.record("t0").memory is None
    memories = []
    for learner in (returning.learner, undated):
        returning.learner = learner
        returning.do("review", topic="t0")
        returning.step(right=True)
        memories.append(returning.learner.record("t0").memory)
    assert memories[0] == memories[1]


def test_a_corrected_mark_undoes_a_failed_review_or_a_pass(returning):
    returning.do("review", topic="t0")
    wrong = [returning.step(right=False).number for _ in range(2)]
    returning.do("review", topic="t1")
    right = returning.step(right=True).number
    assert recounted(returning, {}) == returning.learner
    now = recounted(returning, {wrong[1]: "correct", right: "incorrect"})
    assert (now.record("t0").confirmed, now.record("t0").reopened) == (True, False)
    assert now.record("t1").memory.due < returning.now.toordinal() < now.record("t0").memory.due


def test_corrected_marks_move_a_placement(tmp_path):
    student = Scripted(chain_in(tmp_path, 3, link=None))
    student.do("test_me", whole_course=True)
    turns = {}
    while question := student.learner.question:
        topic = question.problem.topics[0]
        turns.setdefault(topic, []).append(student.step(right=topic != "t2").number)
    assert (student.placed, recounted(student, {})) == ({"t0", "t1"}, student.learner)
    now = recounted(student, dict.fromkeys(turns["t2"], "correct") | dict.fromkeys(turns["t1"], "incorrect"))
    assert {topic for topic, record in now.topics.items() if record.placed} == {"t0", "t2"}


def test_places_that_a_correction_takes_back_are_told_in_one_sentence(tmp_path):
    student = Scripted(chain_in(tmp_path, 3))
    student.place({"t0", "t1", "t2"})
    wrong = {turn.number: Marking(verdict="incorrect") for turn in student.turns[1:]}
    history = [PastTurn(turn.number, turn.day, turn.events) for turn in student.turns]
    enter(student.turns[-1], Recount(student.classroom, NO_RULINGS, wrong, history), 2, [], "Instructor")
    assert "We won't skip **T0**, **T1** and **T2** after all." in student.said


def practice_of_a_struggler(folder, questions, eases):
    write_topic(folder, "main", questions)
    classroom = classroom_in(folder)
    classroom.adopt(Fit(answers=AnswerFit(questions=eases)))
    student = Scripted(classroom)
    student.until(lambda: student.learner.questions_asked == 4, right=False)
    return [event.problem.question for event in student.events("question_asked")]


def test_practice_starts_with_what_the_student_has_a_fair_chance_at(tmp_path):
    asked = practice_of_a_struggler(tmp_path, [doubling("hard"), doubling("easy")], {"hard": -2, "easy": 1})
    assert asked[0] == "easy"
    assert Counter(asked)["easy"] >= 3


def test_practice_does_not_favour_what_can_be_guessed(tmp_path):
    questions = [doubling("typed"), *(four_choice(f"choice{n}") for n in range(3))]
    assert practice_of_a_struggler(tmp_path, questions, {}) == [question["id"] for question in questions]


def test_a_skip_is_not_suggested_where_it_would_end_the_review(returning):
    returning.do("review")
    returning.do("practice")
    assert "waiting for you" in returning.said
    assert "skip" not in returning.said


def test_an_earlier_mistake_is_not_denied(returning):
    returning.do("review")
    returning.step(right=False)
    returning.step(right=True)
    returning.do("why_wrong")
    assert "For an earlier one" in returning.said
    assert "Ask my instructor" in returning.labels
