"""The class's mastery, student by topic."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tutor_core.class_view.cells import CELL_WIDTH, LETTERS, MEASURED, State, layout_of
from tutor_core.class_view.mastery_rows import current_rows
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.evidence import LEARNED_AT
from tutor_core.roster.names import in_name_order
from tutor_core.storage.store import Store
from tutor_core.values import Value

_STATES = {letter: state for state, letter in LETTERS.items()}
_FEWEST_FOR_A_CLASS_FIGURE = 3


class Cell(Value):
    state: State
    mastery: float | None


class TopicFigures(Value):
    id: str
    title: str
    requires: tuple[str, ...]
    suggests: tuple[str, ...]
    assessed: bool
    started: int
    measured: int
    """How many students have answered on it. `mastery` is their mean."""
    mastery: float | None
    finished: int
    """How many have mastered it or, if it has no questions, read it."""


def cell_at(cells: str, position: int) -> Cell:
    cell = cells[CELL_WIDTH * position : CELL_WIDTH * (position + 1)]
    state = _STATES[cell[0]]
    return Cell(state=state, mastery=int(cell[1:]) / 100 if state in MEASURED else None)


class Grid:
    """`rows` holds each student's id, name and cells, in order of name."""

    def __init__(self, store: Store, classroom: Classroom) -> None:
        self._course = classroom.course
        self.rows = sorted(current_rows(store, classroom), key=lambda row: (in_name_order(row[1]), row[0]))
        packed = np.frombuffer("".join(cells for _, _, cells in self.rows).encode(), np.uint8)
        packed = packed.reshape(len(self.rows), len(self._course.topics), CELL_WIDTH)
        self._letters = packed[..., 0]
        self._percents = 10 * (packed[..., 1] - ord("0")).astype(int) + (packed[..., 2] - ord("0"))

    def _having(self, states: Sequence[State]) -> NDArray[np.bool_]:
        return np.isin(self._letters, [ord(LETTERS[state]) for state in states])

    @cached_property
    def mastered(self) -> list[int]:
        """How many topics, for each row."""
        return list(map(int, self._having(["mastered", "review"]).sum(axis=1)))

    @cached_property
    def topics(self) -> list[TopicFigures]:
        assessed = layout_of(self._course).assessed
        started, measured = (~self._having(["not_started"])).sum(axis=0), self._having(MEASURED).sum(axis=0)
        finished, total = self._having(["mastered", "review", "read"]).sum(axis=0), self._percents.sum(axis=0)
        return [
            TopicFigures(
                id=topic.id,
                title=topic.title,
                requires=topic.requires,
                suggests=topic.suggests,
                assessed=topic.id in assessed,
                started=started[index],
                measured=measured[index],
                mastery=total[index] / measured[index] / 100 if measured[index] else None,
                finished=finished[index],
            )
            for index, topic in enumerate(self._course.topics.values())
        ]

    def order(self, by: str, descending: bool) -> list[int]:
        """Row numbers by "name", "mastered" or "topic:ID". Those with no figure in that topic come last."""
        rows, position = range(len(self.rows)), layout_of(self._course).position.get(by.removeprefix("topic:"))
        if by == "mastered":
            return sorted(rows, key=self.mastered.__getitem__, reverse=descending)
        if position is None or not by.startswith("topic:"):
            return sorted(rows, reverse=descending)
        score = self._percents[:, position] + self._having(["read"])[:, position]
        unstarted, scored = self._having(["not_started"])[:, position], self._having([*MEASURED, "read"])[:, position]
        return list(map(int, np.lexsort((-score if descending else score, unstarted, ~scored))))


def weakest_topics(store: Store, classroom: Classroom, most: int = 5) -> list[TopicFigures]:
    """Those whose mean mastery, among the students who have answered on them, is short of learned. Weakest first."""
    grid = Grid(store, classroom)
    fewest = min(_FEWEST_FOR_A_CLASS_FIGURE, max((topic.measured for topic in grid.topics), default=0))
    weak = [t for t in grid.topics if t.mastery is not None and t.mastery < LEARNED_AT and t.measured >= fewest]
    return sorted(weak, key=lambda topic: topic.mastery or 0)[:most]
