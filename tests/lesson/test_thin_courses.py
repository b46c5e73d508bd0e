"""Courses of notes alone, of questions alone, and of long notes with few questions."""

from datetime import timedelta
from typing import get_args

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, four_choice, write_topic
from tutor_core.learner.replay import replay
from tutor_core.lesson.moves import Intent
from tutor_core.lesson.progress import progress_of

TYPES = ("theory", "theory", "example", "exercise")
PARTS = [f"part-{number}" for number in range(12)]
NOTES = "\n".join(f"## Part {number} {{type={TYPES[number % 4]}}}\nWords." for number in range(12))
# A question to the course needs the language models, and has its own tests.
INTENTS = [intent for intent in get_args(Intent) if intent not in ("ask_question", "off_topic")]


@pytest.fixture
def course(tmp_path):
    def greeted(body="", questions=0):
        for topic in ("one", "two"):
            write_topic(tmp_path, topic, [four_choice(f"{topic}{number}") for number in range(questions)], body)
        student = Scripted(classroom_in(tmp_path))
        student.do("greet")
        return student

    return greeted


def shown(student, topic="one"):
    return [event.material for event in student.events("material_shown") if event.topic == topic]


def everything_said(student):
    replies = [reply for turn in student.turns for reply in turn.replies]
    return " ".join(text for reply in replies for text in (reply.text, *(b.label for b in reply.buttons))).lower()


def test_notes_are_read_in_order_to_the_end(course):
    student = course(NOTES)
    assert "Part 1 of 12" in student.said
    student.until(lambda: "read the whole course" in student.said, most=24)
    assert shown(student) == shown(student, "two") == PARTS
    assert all(sum(bool(reply.sources) for reply in turn.replies) == 1 for turn in student.turns)
    topics = progress_of("", student.standing).topics
    assert {(topic.mastery, topic.assessed, topic.read, topic.parts) for topic in topics} == {(0, False, 12, 12)}


def test_the_place_is_kept_across_topics_and_in_a_second_reading(course):
    student = course(NOTES)
    for reading in (1, 2):
        student.do("next")
        student.do("explain_again")
        student.do("choose_topic", topic="two")
        student.do("choose_topic", topic="one")
        student.do("progress")
        assert ("3 of 12 parts read" in student.said) == (reading == 1)
        student.until(lambda: student.learner.lesson is None)
        assert shown(student) == PARTS * reading
        student.do("review", topic="one")
    assert replay(student.events()) == student.learner


def test_notes_never_speak_of_mastery_or_offer_a_test(course):
    student = course(NOTES)
    for _ in range(8):
        for intent in INTENTS:
            assert student.do(intent).replies[-1].buttons
    assert "read the whole course" in everything_said(student)
    for word in ("master", "confirm", "test what", "test me", "try a question", "explain another way"):
        assert word not in everything_said(student)


def test_questions_alone_offer_no_explanations(course):
    student = course(questions=8)
    for right in (False, True) * 3:
        for intent in INTENTS:
            student.do(intent)
            student.step(right)
    for words in ("explain another", "show an example", "explain it", "explain and", "ask for a hint", "an example or"):
        assert words not in everything_said(student)


def test_long_notes_are_all_read_before_their_questions(course):
    student = course(NOTES, questions=2)
    student.reach("practice")
    assert shown(student) == PARTS
    assert "Explain another way" not in student.labels


@pytest.mark.parametrize("right", [True, False])
def test_a_student_can_skip_to_the_questions_and_read_the_rest_later(course, right):
    student = course(NOTES, questions=1)
    student.press("Skip to the questions")
    student.do("answer", "alpha") if right else student.do("give_up")
    if right:
        student.press("Read the 11 parts")
    student.until(lambda: student.learner.lesson is None, most=15)
    assert shown(student) == PARTS
    assert len(student.events("question_asked")) == 1


def test_words_about_reading_are_not_taken_for_a_format(course):
    student = course(NOTES, questions=1)
    student.do("prefer_format", "let me read on")
    student.do("prefer_format", "skip the reading")
    assert shown(student) == PARTS[:2]
    assert student.learner.question


@pytest.mark.parametrize("questions", [1, 2])
@pytest.mark.parametrize("habit", ["right", "wrong", "skip", "give_up"])
def test_few_questions_are_each_asked_once_and_the_course_ends(course, questions, habit):
    student = course(questions=questions)
    for _ in range(12):
        student.do(habit) if habit in INTENTS and student.learner.question else student.step(habit == "right")
    assert "whole course" in student.said or "finished the course" in student.said
    assert len(student.events("question_asked")) == 2 * questions
    assert habit == "right" or not student.standing.having("mastered")


def test_a_remembered_answer_is_not_evidence_and_one_question_never_masters(course):
    student = course(questions=1)
    student.do("give_up")
    before = student.mastery("one")
    for _ in range(5):
        student.do("practice", topic="one")
        student.do("answer", "alpha")
    assert student.mastery("one") == before
    for _ in range(6):
        student.now += timedelta(days=5)
        student.do("next") if student.learner.lesson else None
        student.do("choose_topic", topic="one")
        student.until(lambda: student.learner.question is None)
    assert student.mastery("one") > before
    assert student.status("one") == "learning"
