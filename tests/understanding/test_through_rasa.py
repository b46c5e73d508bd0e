"""The served model, with the cues of a real open question."""

import pytest

from benchmarks.intents import problem_of_type, student_facing
from tests.grading import keys
from tests.grading.keys import gaps, matching
from tests.live_server import WebStudent
from tutor_core.grading import typed_key
from tutor_core.grading.key import Key, Option
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Tutor


@pytest.fixture(scope="module")
def facing(server, statistics):
    tutor = Tutor(Store(open_database(server.database)), [statistics])
    yield lambda problem: WebStudent(server, student_facing(tutor, statistics, problem)[1])
    tutor.store.close()


@pytest.mark.parametrize(
    ("question_type", "text", "intent"),
    [
        ("text", "what's a factor?", "ask_question"),
        ("text", "correlation", "answer"),
        ("text", "zebra", "answer"),
        ("text", "hitn", "hint"),
        ("text", "play some music", "off_topic"),
        ("number", "give me 2 hints", "hint"),
        ("number", "explain step 1", "explain_again"),
        ("number", "lesson 2", "choose_topic"),
        ("number", "set an alarm for 6", "off_topic"),
        ("number", "after dividing by four I ended up at 9", "answer"),
        ("choice", "pass", "skip"),
        ("explain", "the metal expands as it gets warmer", "answer"),
        ("explain", "could you give me a clue", "hint"),
        ("explain", "what does biased mean", "ask_question"),
        (None, "correlation", "choose_topic"),
        (None, "I need regression", "set_goal"),
        (None, "how many patients do i need for a narrower interval", "ask_question"),
        (None, "my teacher says you can't divide by the range and i got it wrong, why not", "ask_question"),
        ("number", "which test is it when both groups are the same people", "ask_question"),
    ],
)
def test_words_are_understood_in_their_context(facing, statistics, question_type, text, intent):
    student = facing(question_type and problem_of_type(statistics, question_type))
    assert student.say(text)["intent"] == intent


@pytest.mark.parametrize("text", ["pass", "B", "b)"])
def test_an_option_is_an_answer_by_its_text_or_letter(facing, statistics, text):
    key = Key(type="choice", options=(Option(text="mean"), Option(text="pass", correct=True)))
    answer = facing(problem_of_type(statistics, "choice").but(key=key)).say(text)
    assert (answer["intent"], answer["replies"][0]["verdict"]) == ("answer", "correct")


CAPITALS = matching(("Canada", "Ottawa"), ("Italy", "Rome"), ("Peru", "Lima"))
WORDS = gaps(keys.text("next"), keys.text("not sure"))


@pytest.mark.parametrize(
    ("key", "text", "verdict"),
    [
        (CAPITALS, typed_key(CAPITALS).lower(), "correct"),
        (CAPITALS, "Canada - Ottawa\nItaly = Lima\nPeru: Rome", "partial"),
        (WORDS, "next, not sure", "correct"),
        (WORDS, "zebra, giraffe", "incorrect"),
        *((keys.text(word), word, "correct") for word in ("no", "skip", "either or", "/restart", "東京", "{}")),
    ],
)
def test_any_answer_reaches_the_marker(facing, statistics, key, text, verdict):
    answer = facing(problem_of_type(statistics, "text").but(key=key)).say(text)
    assert (answer["intent"], answer["replies"][0]["verdict"]) == ("answer", verdict)


@pytest.mark.parametrize("key", [CAPITALS, WORDS])
@pytest.mark.parametrize(
    ("text", "intent"), [("hint please", "hint"), ("ok, I give up", "give_up"), ("what's a median?", "ask_question")]
)
def test_requests_are_heard_among_the_parts(facing, statistics, key, text, intent):
    assert facing(problem_of_type(statistics, "text").but(key=key)).say(text)["intent"] == intent


def test_a_question_in_passing_leaves_the_open_one_as_it_was(facing, statistics):
    student = facing(problem_of_type(statistics, "choice"))
    options = student.problem.key.options
    replies = student.say("what's a median?")["replies"]
    assert not any(reply.get("verdict") for reply in replies)
    assert replies[-1]["kind"] == "question"
    assert student.problem.key.options == options
