"""The public functions, each handed to the marker of the question's type."""

from collections.abc import Collection

from tutor_core.grading.alternatives import WithAlternatives, with_an_answer
from tutor_core.grading.choices import ChoiceMarker, MultipleMarker
from tutor_core.grading.explanations.marker import ExplanationMarker
from tutor_core.grading.expressions import ExpressionMarker
from tutor_core.grading.key import AnswerFit, Key, Marking, QuestionType
from tutor_core.grading.marker import MAX_ANSWER_LENGTH, Marker, Task, Unreadable, with_general_feedback
from tutor_core.grading.numbers import NumberMarker, rounded_as_asked
from tutor_core.grading.parts.marker import PartsMarker
from tutor_core.grading.words import TextMarker
from tutor_core.markup import escape

_MOST_LONG_PARTS = 4

MARKERS: dict[QuestionType, Marker] = {
    "choice": ChoiceMarker(),
    "multiple": MultipleMarker(),
    "true_false": ChoiceMarker(),
    "number": WithAlternatives(NumberMarker()),
    "expression": WithAlternatives(ExpressionMarker()),
    "text": WithAlternatives(TextMarker()),
    "explain": ExplanationMarker(),
    "matching": PartsMarker(),
    "gaps": PartsMarker(),
}


def mark(key: Key, answer: str, prompt: str = "", *, terms: Collection[str] = ()) -> Marking:
    """Mark `answer`. The prompt can set a form, precision or unit; `terms` are never taken for misspellings."""
    if is_too_long(key, answer):
        return Marking(verdict="unreadable", feedback="That is too long for me to mark. Send just the answer.")
    if not answer.strip():
        return Marking(verdict="unreadable", feedback="I didn't get an answer. Type one when you are ready.")
    try:
        return with_general_feedback(key, MARKERS[key.type].mark(key, _tidied(key, answer), Task(prompt, terms)))
    except Unreadable as error:
        return Marking(verdict="unreadable", feedback=str(error))


def answer_fit(key: Key, text: str) -> AnswerFit:
    """How much `text` looks like an attempt at this question, right or wrong."""
    if is_too_long(key, text) or not text.strip():
        return "none"
    return MARKERS[key.type].fit(key, _tidied(key, text))


def key_text(key: Key, prompt: str = "") -> str:
    """The right answer as Markdown. A number is rounded as the prompt asks."""
    key = with_an_answer(key)
    try:
        return MARKERS[key.type].key_text(rounded_as_asked(key, prompt) if key.type == "number" else key)
    except Unreadable:
        return escape("".join(key.accepted[:1]))


def typed_key(key: Key) -> str:
    """What a student would type to be right."""
    key = with_an_answer(key)
    try:
        return MARKERS[key.type].typed_key(key)
    except Unreadable:
        return "".join(key.accepted[:1])


def guess_chance(key: Key) -> float:
    """The chance of being right by guessing blindly."""
    return MARKERS[key.type].guess_chance(key)


def key_faults(key: Key, prompt: str = "") -> list[str]:
    """What is wrong with the key, as sentences for its author."""
    return MARKERS[key.type].faults(key, Task(prompt))


def is_too_long(key: Key, text: str) -> bool:
    return len(text) > MAX_ANSWER_LENGTH * min(max(len(key.pairs), len(key.gaps), 1), _MOST_LONG_PARTS)


def _tidied(key: Key, text: str) -> str:
    """Line breaks matter only where they can part one answer from the next."""
    return text if key.has_parts else " ".join(text.split())
