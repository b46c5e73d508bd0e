"""The key of each part, and the marking of one part alone."""

import hashlib
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from tutor_core.grading.alternatives import WithAlternatives
from tutor_core.grading.choices import ChoiceMarker, chosen_option
from tutor_core.grading.expressions import ExpressionMarker
from tutor_core.grading.key import Key, Marking, Option, QuestionType
from tutor_core.grading.marker import MAX_ANSWER_LENGTH, Marker, Task, Unreadable, with_general_feedback
from tutor_core.grading.numbers import NumberMarker
from tutor_core.grading.picks import under_their_own_letters
from tutor_core.grading.words import TextMarker
from tutor_core.markup import escape

MAX_PARTS = 50

PART_MARKERS: dict[QuestionType, Marker] = {
    "choice": ChoiceMarker(),
    "text": WithAlternatives(TextMarker()),
    "number": WithAlternatives(NumberMarker()),
    "expression": WithAlternatives(ExpressionMarker()),
}


@lru_cache(maxsize=256)
def parts_of(key: Key) -> tuple[Key, ...]:
    """The gaps, or for each item to be matched a choice among all the right-hand sides."""
    if key.type != "matching":
        return key.gaps
    side = right_side(key)
    return tuple(
        Key(type="choice", options=tuple(option.but(correct=option.text == pair.right) for option in side))
        for pair in key.pairs
    )


def right_side(key: Key) -> tuple[Option, ...]:
    """Shuffled by the texts themselves, so that the order is the same whenever the question is shown."""
    written = list(dict.fromkeys([*(pair.right for pair in key.pairs), *key.distractors]))
    items = len(key.pairs)
    orders = (sorted(written, key=lambda text: _digest(salt, written[0], text)) for salt in count())
    # Of two items, ruling out the written order would give the answer away.
    order = next(order for order in orders if min(items, len(written)) < 3 or order[:items] != written[:items])
    return under_their_own_letters([Option(text=text) for text in order])


def _digest(*values: object) -> bytes:
    return hashlib.blake2b(repr(values).encode(), digest_size=8).digest()


def mark_part(part: Key, answer: str, task: Task) -> Marking:
    try:
        if len(answer) > MAX_ANSWER_LENGTH:
            raise Unreadable("That is too long for me to mark.")
        return with_general_feedback(part, PART_MARKERS[part.type].mark(part, answer, task))
    except Unreadable as error:
        return Marking(verdict="unreadable", feedback=str(error))


def as_kept(part: Key, answer: str) -> str:
    """A readable answer as it is stored: an option by its letter, and anything else as it was typed."""
    return ascii_uppercase[chosen_option(part, answer)] if part.options else answer


def as_markdown(part: Key, kept: str) -> str:
    return part.options[ascii_uppercase.index(kept)].text if part.options else escape(kept)


def right_answer(part: Key) -> str:
    """As Markdown, and without a letter."""
    right = next((option.text for option in part.options if option.correct), None)
    return right or PART_MARKERS[part.type].key_text(part)
