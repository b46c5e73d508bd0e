from typing import get_args

import pytest

from bot.rasa_side.reranking import is_risky, rerank
from tutor_core.lesson.cues import Cues
from tutor_core.lesson.moves import Intent


def ranked(text, chances, **cues):
    return rerank(dict.fromkeys(get_args(Intent), 0.0) | chances, text, Cues(**cues).model_dump())


def test_an_option_is_an_answer_whatever_else_it_could_mean():
    assert ranked("pass", {"skip": 1.0}, question_type="choice", answer_fit="certain") == [("answer", 1.0)]


@pytest.mark.parametrize(
    ("cues", "meant"),
    [
        ({}, "practice"),
        ({"question_type": "number"}, "practice"),
        ({"question_type": "number", "answer_fit": "possible"}, "answer"),
    ],
)
def test_words_that_could_go_either_way_follow_the_open_question(cues, meant):
    assert ranked("4 questions", {"answer": 0.5, "practice": 0.5}, **cues)[0][0] == meant


@pytest.mark.parametrize(
    ("cues", "meant"),
    [
        ({}, "choose_topic"),
        ({"question_type": "text", "answer_fit": "possible"}, "answer"),
        ({"question_type": "number", "answer_fit": "possible"}, "choose_topic"),
    ],
)
def test_a_bare_topic_name_is_an_answer_only_where_words_are_expected(cues, meant):
    assert ranked("unit 2", {"ask_question": 0.9, "hint": 0.1}, is_topic_name=True, **cues)[0][0] == meant


@pytest.mark.parametrize(("text", "meant"), [("sample size", "answer"), ("define size", "ask_question")])
def test_a_term_answers_a_text_question_unless_it_asks(text, meant):
    chances = {"ask_question": 0.6, "answer": 0.4}
    assert ranked(text, chances, question_type="text", answer_fit="possible")[0][0] == meant


@pytest.mark.parametrize(
    ("text", "question_type", "meant"),
    [
        ("do plant cells have mitochondria too or just chloroplasts", "choice", "ask_question"),
        ("this one needs a calculator and 2 pages so lets just move past it", "number", "skip"),
        ("I entered 4 and it says the answer is 4", "number", "report"),
    ],
)
def test_a_request_is_no_answer_though_it_holds_one(text, question_type, meant):
    chances = {"answer": 0.9, meant: 0.1}
    assert ranked(text, chances, question_type=question_type, answer_fit="possible")[0][0] == meant


@pytest.mark.parametrize(
    "text",
    [
        "i think it's about 12 because the total is 60",
        "does it come out to 12 when you divide",
        "is the mean of the five values 12",
        "is twelve because i divide by five",
        "i put 4 and it said no, 12",
        "i put 4 and it said no so maybe 12",
        "it says the total is 60 and i put 12",
    ],
)
def test_a_wordy_answer_is_still_an_answer(text):
    intent, confidence = ranked(text, {"answer": 0.7, "report": 0.3}, question_type="number", answer_fit="possible")[0]
    assert intent == "answer"
    assert confidence > 0.55


def test_a_number_in_a_long_message_is_no_sign_of_an_answer():
    text = "my brother took my notes 2 days ago and this one needs them"
    assert ranked(text, {"answer": 0.4, "skip": 0.6}, question_type="number", answer_fit="possible")[0][0] == "skip"


def test_doubt_between_the_two_intents_that_search_is_no_doubt():
    assert ranked("who was gauss", {"ask_question": 0.45, "off_topic": 0.55})[0] == ("off_topic", 1.0)


def test_only_a_doubtful_guess_that_could_cost_mastery_is_risky():
    asked = Cues(question_type="number").model_dump()
    assert is_risky([("answer", 0.5)], asked, 0.55)
    assert is_risky([("give_up", 0.5)], asked, 0.55)
    assert not is_risky([("answer", 0.6)], asked, 0.55)
    assert not is_risky([("hint", 0.5)], asked, 0.55)
    assert not is_risky([("answer", 0.5)], Cues().model_dump(), 0.55)
