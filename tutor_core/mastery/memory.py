"""When a topic is next reviewed, by FSRS, and what a review's answers come to."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler, State
from fsrs.scheduler import FSRS_DEFAULT_DECAY

from tutor_core.mastery.checks import CheckAnswer

Recall = Literal["good", "hard", "again"]

# A problem seen more recently than this may be answered from memory, so no review comes sooner.
FORGOTTEN_AFTER_DAYS = 3
_SCHEDULER = Scheduler(desired_retention=0.85, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_RATINGS: dict[Recall, Rating] = {"good": Rating.Good, "hard": Rating.Hard, "again": Rating.Again}
_LUCK_ALLOWED = 1 / 4
_ENOUGH_RIGHT = 3
_CURVE = 0.9 ** (-1 / FSRS_DEFAULT_DECAY) - 1


class Memory(NamedTuple):
    """An FSRS card. Days are ordinals, in UTC."""

    stability: float
    difficulty: float
    day: int
    due: int


@lru_cache(maxsize=1024)
def reviewed(memory: Memory | None, recall: Recall, day: int) -> Memory:
    # Given no id and no due date, a card reads the clock and sleeps.
    card = Card(card_id=0, due=_midnight(day))
    if memory:
        card = Card(0, State.Review, None, memory.stability, memory.difficulty, card.due, _midnight(memory.day))
    card, _ = _SCHEDULER.review_card(card, _RATINGS[recall], _midnight(day))
    assert card.stability is not None
    assert card.difficulty is not None
    due = max(card.due.toordinal(), day + FORGOTTEN_AFTER_DAYS + 1)
    return Memory(round(card.stability, 4), round(card.difficulty, 4), day, due)


def retrievability(stability: float, days: float) -> float:
    """FSRS's forgetting curve. It is 0.9 after as many days as the stability."""
    return math.pow(1 + _CURVE * days / stability, -FSRS_DEFAULT_DECAY)


def recall_of(answers: Sequence[CheckAnswer]) -> Recall | None:
    """If the review ended here. One miss may be a slip, so on its own it shows nothing either way."""
    misses = sum(not answer.right for answer in answers)
    if misses > 1:
        return "again"
    return None if misses == len(answers) else "hard" if misses else "good"


def is_review_over(answers: Sequence[CheckAnswer], is_learned: bool) -> bool:
    lucky = [answer.guess for answer in answers if answer.right]
    misses = len(answers) - len(lucky)
    is_convincing = is_learned and math.prod(lucky) <= _LUCK_ALLOWED ** (1 + misses)
    return misses > 1 or is_convincing or len(lucky) >= _ENOUGH_RIGHT


def _midnight(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
