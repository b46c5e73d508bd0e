"""A log of answers as columns. Each student's rows are together, in the order in which they happened."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor_core.fitting.lockstep import Lockstep
from tutor_core.mastery.factors import Floats, Indices
from tutor_core.mastery.rates import Kind

Flags = NDArray[np.bool_]
# By the names of `Row`'s fields. One that is left out has its default throughout.
Columns = Mapping[str, Sequence[Any]]
SECONDS_A_DAY = 86_400


class Row(NamedTuple):
    """A first try at a question, evidence given as a `ratio`, or both. NaN stands for none."""

    student: str
    topic: str
    question: str = ""
    right: float = math.nan
    """1 if it was right without help, else 0: what is predicted. None for a remembered or a guided question."""
    credit: float = math.nan
    """The share of the marks, if it counts as evidence."""
    at: float = math.nan
    """When the question was asked, in seconds since 1970."""
    answered_at: float = math.nan
    luck: float = 0.0
    is_easy: bool = False
    is_explanation: bool = False
    newly_taught: bool = False
    is_own_work: bool = True
    is_checked: bool = False
    """Its evidence on its own topic comes with the check's."""
    ratio: float = math.nan
    learn: float = math.nan
    also_tests: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answers:
    """The fields are those of `Row`. Ids are indices into the names."""

    students: tuple[str, ...]
    topics: tuple[str, ...]
    questions: tuple[str, ...]
    student: Indices
    topic: Indices
    question: Indices
    right: Floats
    credit: Floats
    at: Floats
    answered_at: Floats
    luck: Floats
    is_easy: Flags
    is_explanation: Flags
    newly_taught: Flags
    is_own_work: Flags
    is_checked: Flags
    ratio: Floats
    learn: Floats
    also_tests: Indices
    """A row of topics for each answer, filled up with -1."""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Answers":
        return cls.of_columns({name: list(map(itemgetter(place), rows)) for place, name in enumerate(Row._fields)})

    @classmethod
    def of_columns(cls, columns: Columns) -> "Answers":
        size, others = len(columns["student"]), columns.get("also_tests", ())
        students, topics, questions = _numbering(), _numbering(), _numbering()
        student, topic, question = (
            np.fromiter(map(numbers.__getitem__, columns[name]), np.intp, size)
            for name, numbers in (("student", students), ("topic", topics), ("question", questions))
        )
        also_tests = np.full((size, max(map(len, others), default=0)), -1)
        for place, names in enumerate(others) if also_tests.size else ():
            also_tests[place, : len(names)] = [topics[name] for name in names]
        measures: dict[str, Any] = {
            name: np.fromiter(columns[name], type(blank), size) if name in columns else np.full(size, blank)
            for name, blank in Row._field_defaults.items()
            if isinstance(blank, float | bool)
        }
        names = tuple(students), tuple(topics), tuple(questions)
        return cls(*names, student, topic, question, also_tests=also_tests, **measures)

    def in_order(self) -> tuple["Answers", Indices]:
        """Each student's rows together and by time, with the place that each had.

        Rows of the same time stay as written. One without a time follows the student's row before it at once.
        """
        places = np.argsort(self.student, kind="stable")
        student, at = self.student[places], self.at[places]
        is_anchor = ~np.isnan(at) | (np.diff(student, prepend=-1) != 0)
        at = at[np.maximum.accumulate(np.arange(len(at)) * is_anchor)]
        by_time = np.lexsort((np.nan_to_num(at, nan=-math.inf), student))
        places, at = places[by_time], at[by_time]
        ordered = self if (np.diff(places) == 1).all() else self._at(places)
        return replace(ordered, at=at, answered_at=np.where(np.isnan(ordered.at), at, ordered.answered_at)), places

    def __len__(self) -> int:
        return len(self.student)

    def where(self, wanted: Flags) -> "Answers":
        return self if wanted.all() else self._at(wanted)

    def _at(self, wanted: Flags | Indices) -> "Answers":
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        kept: dict[str, Any] = {name: each[wanted] for name, each in columns.items() if isinstance(each, np.ndarray)}
        return replace(self, **kept)

    @property
    def kind(self) -> Kind:
        return Kind(self.luck, self.is_easy, self.is_explanation)

    @cached_property
    def is_predicted(self) -> Flags:
        return ~np.isnan(self.right)

    @cached_property
    def chains(self) -> "Chains":
        keys = self.student * len(self.topics)
        others = (keys[:, None] + self.also_tests)[self.also_tests >= 0]
        found, index = np.unique(np.concatenate([keys + self.topic, others]), return_inverse=True)
        of_others = self.also_tests.copy()
        of_others[of_others >= 0] = index[len(self) :]
        student, topic = np.divmod(found, max(len(self.topics), 1))
        return Chains(student, topic, index[: len(self)], of_others)

    @cached_property
    def by_student(self) -> Lockstep:
        return Lockstep(self.student)

    @cached_property
    def by_chain(self) -> Lockstep:
        return Lockstep(self.chains.of_row)


class Chains(NamedTuple):
    """A chain is one student's history of one topic. A student's chains are numbered consecutively."""

    student: Indices
    topic: Indices
    of_row: Indices
    of_others: Indices


def _numbering() -> defaultdict[str, int]:
    """Gives each name the next number when it is first looked up."""
    return defaultdict(count().__next__)
