"""The tutor asks something while a question is still open, and the reply would fit either."""

import pytest

from tests.console.school import Pupil
from tutor_core.lesson.asking import ask
from tutor_core.lesson.question_bank import any_problem


@pytest.fixture
def student_asked(server, elsewhere, statistics):
    def with_a_question_of(kind):
        def set_one(turn):
            problems = (any_problem(turn, [question]) for question in statistics.questions.values())
            ask(turn, next(each for each in problems if each and each.key.type == kind), "practice")

        student = server.join()
        student.say("hello")
        student.inside = Pupil(elsewhere, elsewhere.student_with(student.token), student.token)
        elsewhere.interject(student.inside.student, "test", set_one)
        return student

    return with_a_question_of


def verdicts(answer):
    return [reply["verdict"] for reply in answer["replies"] if "verdict" in reply]


@pytest.mark.parametrize("kind", ["true_false", "text"])
@pytest.mark.parametrize(
    ("words", "intent"),
    [("yes", "test_me"), ("Y", "test_me"), ("um, yeah!", "test_me"), ("no", "deny"), ("nah thanks", "deny")],
)
def test_yes_or_no_goes_to_the_offer(student_asked, kind, words, intent):
    student = student_asked(kind)
    assert "Want to try?" in student.say("teach me regression")["replies"][-1]["text"]
    answer = student.say(words)
    assert (answer["intent"], verdicts(answer)) == (intent, [])


def test_no_is_an_answer_again_once_the_offer_is_declined(student_asked):
    student = student_asked("true_false")
    student.say("teach me regression")
    assert [student.say("no")["intent"] for _ in range(2)] == ["deny", "answer"]


@pytest.mark.parametrize("words", ["true", "no, it's false"])
def test_a_plain_answer_is_marked_despite_an_offer(student_asked, words):
    student = student_asked("true_false")
    student.say("teach me regression")
    assert verdicts(student.say(words))


@pytest.mark.parametrize(("asked", "intent"), [("set_goal",) * 2, ("choose_topic",) * 2, ("thanks", "answer")])
def test_a_topics_name_goes_to_whichever_was_asked_last(student_asked, asked, intent):
    student = student_asked("text")
    student.inside.do(asked, "please")
    assert student.say("probability")["intent"] == intent
