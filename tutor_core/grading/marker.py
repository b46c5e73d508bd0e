"""What each question type provides, and the parts that the typed ones share."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from tutor_core.grading.key import MARKED, AnswerFit, Key, Marking

TYPED_GUESS_CHANCE = 0.05
MAX_ANSWER_LENGTH = 1000


class Unreadable(Exception):
    """The text is not an answer that can be marked. The message is a nudge for the student, in Markdown."""


@dataclass(frozen=True)
class Task:
    """The question as it was asked, and terms of the course that must not be taken for misspellings."""

    prompt: str = ""
    terms: Collection[str] = ()


class Marker(Protocol):
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        """Raises `Unreadable` before it looks at whether the answer is right."""

    def fit(self, key: Key, text: str) -> AnswerFit: ...

    def key_text(self, key: Key) -> str: ...

    def typed_key(self, key: Key) -> str: ...

    def guess_chance(self, key: Key) -> float: ...

    def faults(self, key: Key, task: Task) -> list[str]: ...


def with_general_feedback(key: Key, marking: Marking) -> Marking:
    if marking.verdict == "correct":
        return marking.but(feedback=joined(marking.feedback, key.if_right))
    return marking.but(feedback=marking.feedback or key.if_wrong) if marking.verdict in MARKED else marking


def joined(*paragraphs: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def credited(credit: float, feedback: str = "", read_as: str = "") -> Marking:
    """The marking of an answer that earns this share of the marks."""
    if 0 < credit < 1:
        return Marking(verdict="partial", credit=credit, feedback=feedback, read_as=read_as)
    return Marking(verdict="correct" if credit >= 1 else "incorrect", feedback=feedback, read_as=read_as)


def typed_key_faults(marker: Marker, key: Key, task: Task) -> list[str]:
    """Faults found by marking the key's own answers and listed mistakes, all of which must be readable."""
    if not key.accepted or not all(accepted.strip() for accepted in key.accepted):
        return ["The question has no answer."]
    if len(shown := key.accepted[0]) > MAX_ANSWER_LENGTH:
        return [f'The answer "{shown[:40]}…" is longer than the {MAX_ANSWER_LENGTH} characters that I mark.']
    faults = []
    if key.tolerance is not None and not 0 <= key.tolerance < float("inf"):
        return ["The tolerance must be a number that is not negative."]
    if key.decimals is not None and not 0 <= key.decimals <= 12:
        return ["The number of decimals must be from 0 to 12."]
    for accepted in key.accepted:
        alone = key.model_copy(update={"accepted": (accepted,), "mistakes": (), "alternatives": ()})
        try:
            marking = marker.mark(alone, marker.typed_key(alone), task)
        except Unreadable as error:
            faults.append(f'The answer "{accepted}" cannot be read{_cause(error)}')
            continue
        if marking.verdict != "correct":
            faults.append(f'The answer "{accepted}" fails its own question. {marking.feedback}'.strip())
    if faults:
        return faults
    for mistake in key.mistakes:
        try:
            typed = marker.typed_key(key.model_copy(update={"accepted": (mistake.answer,), "alternatives": ()}))
            if marker.mark(key, typed, task).verdict == "correct":
                faults.append(f'The mistake "{mistake.answer}" would be marked right.')
        except Unreadable as error:
            faults.append(f'The mistake "{mistake.answer}" cannot be read{_cause(error)}')
    return faults


def _cause(error: Unreadable) -> str:
    return f'. A student who typed it would be told: "{error}"'
