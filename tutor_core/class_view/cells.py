"""One student's mastery of every topic, in a form that is quick to write and to read a thousand of."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tutor_core.course import Course
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner, TopicRecord

State = Literal["not_started", "begun", "learning", "mastered", "review", "read", "placed"]
LETTERS: dict[State, str] = {
    "not_started": "-",
    "begun": "b",
    "learning": "l",
    "mastered": "m",
    "review": "v",
    "read": "r",
    "placed": "p",
}
# In any other state the model has only its prior to give, which would read as a low score.
MEASURED: tuple[State, ...] = ("learning", "mastered", "review")
CELL_WIDTH = 3
BLANK_CELL = "-00"


@dataclass(frozen=True)
class Layout:
    """What a row's cells depend on besides the student. The fit is not among it, as no fit moves a tried topic."""

    mark: str
    position: dict[str, int]
    assessed: frozenset[str]

    def mark_on(self, day: int | None, withdrawn: frozenset[str]) -> str:
        """The mark of a row that is true of one day only, as mastery fades and reviews fall due."""
        return short_hash(self.mark, day, *sorted(withdrawn))


@lru_cache(maxsize=32)
def layout_of(course: Course) -> Layout:
    topics = course.topics.values()
    assessed = frozenset(topic.id for topic in topics if topic.practice())
    shape = [(t.id, t.id in assessed, t.requires, t.suggests, t.prior, t.leak, t.table) for t in topics]
    return Layout(short_hash(shape, LETTERS), {name: index for index, name in enumerate(course.topics)}, assessed)


def short_hash(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def mastered_count(learner: Learner, layout: Layout) -> int:
    """As on the student's own map, a topic that is due for review still counts."""
    return sum(record.confirmed and topic in layout.assessed for topic, record in learner.topics.items())


def row_of(standing: Standing) -> dict[str, str]:
    """The columns of `mastery_rows`."""
    layout, learner = layout_of(standing.course), standing.learner
    current = learner.lesson.topic if learner.lesson else None
    cells, strays = [BLANK_CELL] * len(layout.position), []
    for topic in learner.topics.keys() | ({current} if current else set()):
        record = learner.record(topic)
        if topic not in layout.position:
            strays.append(topic)
        elif record.started or record.confirmed or record.placed or record.answered or topic == current:
            cells[layout.position[topic]] = _cell(standing, topic, record, topic in layout.assessed)
    fades = any(record.trace.half_life or record.confirmed for record in learner.topics.values())
    mark = layout.mark_on(standing.day, standing.withdrawn) if fades else layout.mark
    return {"layout": mark, "cells": "".join(cells), "strays": "\n".join(sorted(strays))}


def _cell(standing: Standing, topic: str, record: TopicRecord, is_assessed: bool) -> str:
    if record.placed:
        # It may have been inferred from other topics, so it is given no figure that could pass for a grade.
        return LETTERS["placed"] + "00"
    if not is_assessed:
        return LETTERS["read" if standing.is_settled(topic) else "begun"] + "00"
    if not record.confirmed and record.trace.is_blank:
        return LETTERS["begun"] + "00"
    mastery, is_due = standing.mastery[topic], standing.days_to_review(standing.course.topics[topic]) == 0
    state: State = "learning" if not record.confirmed else "review" if is_due else "mastered"
    # An estimate is never certain, so it is never 100%.
    return f"{LETTERS[state]}{min(99, round(100 * mastery)):02}"
