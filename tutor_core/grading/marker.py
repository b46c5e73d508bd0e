"""What each question type provides, and the parts that the typed ones share."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from tutor_core.grading.key import AnswerFit, Key, Marking

TYPED_GUESS_CHANCE = 0.05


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


def typed_key_faults(marker: Marker, key: Key, task: Task) -> list[str]:
    """Faults found by marking the key's own answers and listed mistakes, all of which must be readable."""
    if not key.accepted or not all(accepted.strip() for accepted in key.accepted):
        return ["The question has no answer."]
    faults = []
    if key.tolerance is not None and not 0 <= key.tolerance < float("inf"):
        return ["The tolerance must be a number that is not negative."]
    if key.decimals is not None and not 0 <= key.decimals <= 12:
        return ["The number of decimals must be from 0 to 12."]
    for accepted in key.accepted:
        alone = key.model_copy(update={"accepted": (accepted,), "mistakes": ()})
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
            typed = marker.typed_key(key.model_copy(update={"accepted": (mistake.answer,)}))
            if marker.mark(key, typed, task).verdict == "correct":
                faults.append(f'The mistake "{mistake.answer}" would be marked right.')
        except Unreadable as error:
            faults.append(f'The mistake "{mistake.answer}" cannot be read{_cause(error)}')
    return faults


def _cause(error: Unreadable) -> str:
    return f'. A student who typed it would be told: "{error}"'
