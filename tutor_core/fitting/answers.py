"""A log of answers as columns. Each student's rows are together, in the order in which they happened."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor_core.fitting.lockstep import Lockstep
from tutor_core.mastery.factors import Floats, Indices
from tutor_core.mastery.rates import Kind

Flags = NDArray[np.bool_]
SECONDS_A_DAY = 86_400


class Row(NamedTuple):
    """A first try at a question or, with a `ratio`, a topic check's evidence. NaN stands for none."""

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
        def column(name: str) -> Iterator[Any]:
            return map(itemgetter(Row._fields.index(name)), rows)

        students, questions = _numbered(column("student")), _numbered(column("question"))
        topics = _numbered(chain(column("topic"), *filter(None, column("also_tests"))))
        also_tests = np.full((len(rows), max(map(len, column("also_tests")), default=0)), -1)
        for place, others in enumerate(column("also_tests")) if also_tests.size else ():
            also_tests[place, : len(others)] = [topics[topic] for topic in others]
        measures = {name: type(blank) for name, blank in Row._field_defaults.items() if isinstance(blank, float | bool)}
        return cls(
            students=tuple(students),
            topics=tuple(topics),
            questions=tuple(questions),
            student=_indices(students, column("student")),
            topic=_indices(topics, column("topic")),
            question=_indices(questions, column("question")),
            also_tests=also_tests,
            **{name: np.fromiter(column(name), kind, len(rows)) for name, kind in measures.items()},
        )

    def __len__(self) -> int:
        return len(self.student)

    def where(self, wanted: Flags) -> "Answers":
        if wanted.all():
            return self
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


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _indices(numbers: Mapping[str, int], names: Iterable[str]) -> Indices:
    return np.fromiter(map(numbers.__getitem__, names), np.intp)
