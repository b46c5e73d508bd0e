"""Whether words typed to another assistant, in the middle of a lesson, are meant for the tutor."""

import secrets
import threading
from functools import cache

import numpy as np
import yaml
from numpy.typing import NDArray

from bot.launcher.home import project_folder
from tutor_core.language.encoder import sentence_encoder
from tutor_core.search.answers import best_answer
from tutor_core.storage.records import Student
from tutor_core.tutor import Arrival, Message, Tutor

# Greetings, thanks and calls for help are left to the assistant, which has its own.
_LESSON_INTENTS = frozenset(
    [
        "affirm",
        "deny",
        "example",
        "explain_again",
        "frustrated",
        "give_up",
        "hint",
        "next",
        "practice",
        "prefer_format",
        "progress",
        "puzzle",
        "review",
        "set_style",
        "skip",
        "stop_test",
        "test_me",
        "why_wrong",
    ]
)
# Longer examples name subjects, and so come close to other assistants' requests.
_MOST_WORDS = 5
_ALIKE = 0.72
_EMBEDDING = threading.Lock()


def as_if_sent(tutor: Tutor, student: Student, text: str) -> Arrival:
    """Takes no turn, and stores nothing."""
    arrival = tutor.receive(student, Message(id=secrets.token_hex(16), text=text))
    assert isinstance(arrival, Arrival)
    return arrival


def is_plainly_ours(arrival: Arrival) -> bool:
    cues = arrival.cues
    return bool(cues.reply_to_offer) or _is_an_answer(arrival) or cues.mentions_topic or _is_lesson_talk(arrival.text)


def _is_an_answer(arrival: Arrival) -> bool:
    """Any few words could be a wrong answer. Taking the assistant's for one would cost the student mastery."""
    cues, words = arrival.cues, sum(word.strip(".,?!").isalpha() for word in arrival.text.split())
    return cues.answer_fit == "certain" or cues.is_topic_name or (cues.answer_fit == "possible" and words <= 1)


def _is_lesson_talk(text: str) -> bool:
    return float((lesson_talk() @ sentence_encoder().encode([text])[0]).max()) >= _ALIKE


def is_covered(arrival: Arrival) -> bool:
    """It costs as much as a question."""
    index = arrival.classroom.search.index()
    if index is None or not (query := index.read(arrival.text)).stems or query.is_beside_the_course:
        return False
    return best_answer(index, query, lambda passage: not passage.is_aside, None) is not None


def lesson_talk() -> NDArray[np.float32]:
    """The tutor's own short examples of what students say to steer a lesson. The first call takes seconds."""
    with _EMBEDDING:
        return _embedded_examples()


@cache
def _embedded_examples() -> NDArray[np.float32]:
    examples = {
        line.removeprefix("- ")
        for file in (project_folder() / "data" / "nlu").glob("*.yml")
        for block in yaml.safe_load(file.read_text(encoding="utf-8"))["nlu"]
        if block.get("intent") in _LESSON_INTENTS
        for line in block["examples"].splitlines()
    }
    return sentence_encoder().encode_roughly(sorted(text for text in examples if 0 < len(text.split()) <= _MOST_WORDS))
