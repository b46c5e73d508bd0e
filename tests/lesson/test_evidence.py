"""What counts toward mastery, and what does not."""

from datetime import timedelta

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, doubling, four_choice, write_topic
from tutor_core.grading import typed_key

STEP = {"type": "number", "prompt": "What is <<n>> plus 0?", "answer": "<<n>>"}


@pytest.fixture
def practising(tmp_path):
    write_topic(tmp_path, "main", [doubling("twice", hints=["Add it to itself.", STEP])], "## Idea\nWords.")
    student = Scripted(classroom_in(tmp_path))
    student.reach("practice")
    return student


def test_an_unaided_first_attempt_raises_mastery(practising):
    before = practising.mastery("main")
    practising.step(right=True)
    assert practising.mastery("main") > before + 0.3


def test_reading_and_a_right_answer_after_a_hint_raise_nothing(practising):
    practising.do("hint")
    assert practising.step(right=True).replies[0].verdict == "correct"
    assert practising.mastery("main") == pytest.approx(0.25)


def test_only_the_first_attempt_counts(practising):
    practising.step(right=False)
    after_the_miss = practising.mastery("main")
    practising.do("answer", typed_key(practising.learner.question.problem.key))
    assert practising.mastery("main") == after_the_miss < 0.25


def test_giving_up_lowers_mastery_and_skipping_does_not(practising):
    practising.do("skip")
    assert practising.mastery("main") == pytest.approx(0.25)
    assert practising.do("give_up").replies[0].kind == "solution"
    assert practising.mastery("main") < 0.1


def test_an_unreadable_answer_costs_neither_mastery_nor_an_attempt(practising):
    before = practising.learner
    assert practising.do("answer", "3 or 4").replies[0].verdict == "unreadable"
    assert practising.learner == before


def test_a_scaffold_step_is_marked_without_touching_mastery(practising):
    practising.do("hint")
    assert "One step first" in practising.do("hint").replies[0].text
    assert practising.step(right=False).replies[0].verdict == "incorrect"
    question = practising.learner.question
    assert (question.attempts, question.step_is_open) == (0, False)
    assert practising.mastery("main") == pytest.approx(0.25)


def test_the_final_answer_is_taken_while_a_step_is_open(practising):
    practising.do("hint")
    practising.do("hint")
    practising.do("answer", typed_key(practising.learner.question.problem.key))
    assert practising.events("question_closed")[-1].outcome == "aided"


def test_a_checks_answers_count_once_through_the_fuzzy_layer(practising):
    practising.until(lambda: practising.status("main") == "mastered")
    assert [bool(event.evidence) for event in practising.events("answered")] == [True, False, False, False]
    assert practising.events("check_finished")[0].evidence[0].ratio > 100


def test_leaving_a_check_that_is_going_badly_does_not_erase_it(practising):
    practising.reach("check")
    before = practising.mastery("main")
    practising.step(right=False)
    practising.do("test_me", whole_course=True)
    assert practising.mastery("main") < before
    assert practising.learner.record("main").failed_checks == 1


def test_a_question_with_two_skills_updates_both(tmp_path):
    write_topic(tmp_path, "first", [doubling("both", also_tests=["second"])])
    write_topic(tmp_path, "second", [doubling("other")])
    write_topic(tmp_path, "third", [doubling("unrelated")])
    student = Scripted(classroom_in(tmp_path))
    student.reach("practice")
    student.step(right=True)
    assert student.mastery("first") > student.mastery("second") > student.mastery("third") == pytest.approx(0.25)


@pytest.fixture
def two_questions(tmp_path):
    write_topic(tmp_path, "brief", [four_choice("one"), four_choice("two")])
    write_topic(tmp_path, "later", [doubling("twice")], requires=["brief"])
    return Scripted(classroom_in(tmp_path))


@pytest.mark.parametrize(("right", "status"), [(True, "mastered"), (False, "learning")])
def test_a_topic_with_two_questions_blocks_nothing(two_questions, right, status):
    two_questions.until(lambda: two_questions.status("later") == "ready", right, most=6)
    assert two_questions.status("brief") == status


def test_a_test_that_uses_up_the_questions_does_not_pass_over_the_teaching(tmp_path):
    write_topic(tmp_path, "brief", [four_choice("one"), four_choice("two")], "## Idea\nThe explanation.")
    student = Scripted(classroom_in(tmp_path))
    student.do("test_me", topic="brief")
    student.step(right=True)
    student.step(right=False)
    assert "The explanation." in student.said


def test_a_remembered_answer_is_no_evidence_until_days_have_passed(two_questions):
    student = two_questions
    student.until(lambda: student.status("later") == "ready", right=False)
    before = student.mastery("brief")
    student.do("choose_topic", topic="brief")
    student.step(right=True)
    assert student.mastery("brief") == before
    student.now += timedelta(days=5)
    student.do("choose_topic", topic="brief")
    student.step(right=True)
    assert student.mastery("brief") > before


def test_misses_in_review_reopen_a_topic_without_locking_the_next(student):
    student.until(lambda: student.status("sampling") == "mastered")
    for _ in range(8):
        if student.status("sampling") == "mastered":
            student.do("review")
            student.do("give_up")
    assert (student.status("sampling"), student.status("histograms")) == ("learning", "ready")
    student.until(lambda: student.status("sampling") == "mastered", most=30)
