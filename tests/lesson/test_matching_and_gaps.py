"""Questions of several parts, and partial credit, as a student meets them in the chat."""

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, write_topic
from tutor_core.learner.events import EVENT
from tutor_core.learner.replay import replay
from tutor_core.lesson.filling import filling_fit

CAPITALS = {
    "type": "matching",
    "prompt": "Match each country with its capital.",
    "pairs": {"Canada": "Ottawa", "Italy": "Rome", "Japan": "Tokyo", "Peru": "Lima"},
    "distractors": ["Sydney"],
    "hints": ["One of them is in Australia."],
}
GAPS = {
    "type": "gaps",
    "prompt": "Go [[1]] by [[2]] steps, and you [[3]] home.",
    "gaps": ["back", "12", {"options": [{"text": "are", "correct": True}, {"text": "is", "feedback": "Plural."}]}],
}


@pytest.fixture
def asked(tmp_path):
    def ask(question):
        write_topic(tmp_path, "t", [{"id": "q", **question}])
        student = Scripted(classroom_in(tmp_path))
        student.do("greet")
        return student

    return ask


def tap(student, *texts):
    for text in texts:
        student.press(next(label for label in student.labels if text in (label, label[3:])))


def verdicts(student):
    return [reply.verdict for reply in student.turns[-1].replies if reply.verdict]


def test_tapping_through_with_a_change_of_mind_is_one_piece_of_evidence(asked):
    student = asked(CAPITALS)
    tap(student, "Sydney", "Change 1", "Ottawa", "Lima", "Tokyo", "Lima")
    assert "Italy → Lima" in student.said
    assert not student.events("answered")
    tap(student, "Change 2", "Rome", "Check my answer")
    assert verdicts(student) == ["correct"]
    assert [len(event.evidence) for event in student.events("answered")] == [1]
    assert student.events("question_closed")[0].outcome == "unaided"


def test_the_second_try_asks_only_for_what_was_wrong(asked):
    student = asked(CAPITALS)
    student.do("answer", "Canada - Ottawa, Italy = Lima, Japan: Tokyo, Peru -> Rome")
    assert verdicts(student) == ["partial"]
    assert "Canada → Ottawa ✓" in student.said
    assert "Italy → Lima ✗" in student.said
    assert "Italy → Rome" not in student.said
    student.do("why_wrong")
    assert "Italy → Lima ✗" in student.said
    student.do("answer", "rome, lima")
    assert verdicts(student) == ["correct"]
    assert [len(event.evidence) for event in student.events("answered")] == [1, 0]


@pytest.mark.parametrize("text", ["1a", "1z 2z 3z 4z", "a b c d e a", "bananas", "1a 1b 2c 3d 4e", "1a 2b 3c 9d"])
def test_an_incomplete_or_unreadable_answer_costs_nothing(asked, text):
    student = asked(CAPITALS)
    before = student.mastery("t")
    student.do("answer", text)
    assert (student.mastery("t"), student.learner.question.attempts) == (before, 0)
    student.do("answer", "Ottawa, Rome, Tokyo, Lima")
    assert student.events("question_closed")[0].outcome == "unaided"


@pytest.mark.parametrize("aside", ["hint", "progress", "thanks", "help", "next", "example", "greet", "nlu_fallback"])
def test_an_aside_keeps_the_answers_and_the_order(asked, aside):
    student = asked(CAPITALS)
    options = [label for label in student.labels if label[1] == "."]
    assert len(options) == 5
    tap(student, "Ottawa", "Rome")
    student.do(aside)
    assert [label for label in student.labels if label in options] == options
    tap(student, "Tokyo", "Lima")
    student.do("affirm")
    assert verdicts(student) == ["correct"]
    stored = [EVENT.validate_json(event.model_dump_json()) for event in student.events()]
    assert replay(stored) == student.learner


@pytest.mark.parametrize(("intent", "shows_key"), [("give_up", True), ("skip", False)])
def test_leaving_in_the_middle(asked, intent, shows_key):
    student = asked(CAPITALS)
    tap(student, "Ottawa")
    student.do(intent)
    assert student.learner.question is None
    assert ("4. Peru → Lima" in student.said) == shows_key


def test_gaps_are_filled_one_at_a_time_even_with_words_that_steer(asked):
    student = asked(GAPS)
    assert "[[" not in student.said
    for text in ("forward", "undo", "back", "a lot", "twelve"):
        assert filling_fit(student.learner.question, text) != "none" or text == "a lot"
        student.do("answer", text)
    tap(student, "is", "Check my answer")
    assert verdicts(student) == ["partial"]
    assert "is ✗ Plural." in student.said
    student.do("answer", "are")
    assert verdicts(student) == ["correct"]


def test_changing_ones_mind_in_words(asked):
    student = asked(CAPITALS)
    tap(student, "Sydney", "Rome", "Tokyo", "Sydney")
    for text in ("wait, change the first one", "can I change my last answer?", "Italy is Rome", "Ottawa"):
        assert filling_fit(student.learner.question, text) == "certain"
        student.do("answer", text)
    tap(student, "Lima")
    student.do("answer", "That's my final answer.")
    assert verdicts(student) == ["correct"]


def test_a_step_can_be_answered_or_passed_over(asked):
    student = asked(CAPITALS | {"hints": [{"type": "number", "prompt": "How many are spare?", "answer": "1"}]})
    tap(student, "Ottawa", "Hint")
    student.do("answer", "1")
    assert "Italy" in student.said
    student.do("answer", "Rome, Tokyo, Lima")
    assert verdicts(student) == ["correct"]


def test_mastery_follows_the_share_of_the_marks(asked):
    def mastery_after(text, *first):
        student = asked(CAPITALS)
        for intent in first:
            student.do(intent)
        student.do("answer", text)
        return student.mastery("t")

    right = ["Ottawa", "Rome", "Tokyo", "Lima"]
    answers = [", ".join(right[:count] + ["Sydney"] * (4 - count)) for count in range(5)]
    masteries = list(map(mastery_after, answers))
    assert masteries == sorted(set(masteries))
    assert mastery_after(answers[3], "hint") == asked(CAPITALS).mastery("t") < masteries[3]
    in_a_check = [mastery_after(text, "test_me") for text in answers[:4]]
    assert in_a_check == sorted(set(in_a_check))


def test_a_choice_with_partial_credit_and_feedback(asked):
    options = [{"text": "Rome", "correct": True, "feedback": "Since 1871."}, {"text": "Turin", "credit": "50%"}, "Oslo"]
    student = asked({"type": "choice", "prompt": "Capital?", "options": options, "solution": "On the Tiber."})
    tap(student, "Turin")
    assert verdicts(student) == ["partial"]
    assert student.events("answered")[0].credit == 0.5
    tap(student, "Rome")
    assert "Since 1871.\n\nOn the Tiber." in student.said
