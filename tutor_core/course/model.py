"""Courses, topics and materials."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

import networkx as nx
from pydantic import Field

from tutor_core.markup import escape
from tutor_core.questions import Question
from tutor_core.values import AnyCase, Several, Value
from tutor_core.vocabulary import DEPTHS, Depth, Format, Id, Interactivity, MaterialType

Probability = Annotated[float, Field(gt=0, lt=1)]
# Working a fixed question as an example uses it up, which a small pool cannot afford.
_SPARE_QUESTIONS_FROM = 6
# How many materials fit on buttons beside an explanation.
MOST_OFFERED = 5


class CourseHeader(Value):
    title: str
    description: str = ""
    attribution: str = ""


class Material(Value):
    id: Id
    title: str
    text: str
    format: AnyCase[Format]
    interactivity: AnyCase[Interactivity]
    type: AnyCase[MaterialType] = "theory"
    depth: AnyCase[Depth] = "basic"
    question: str | None = None
    # Where an imported material comes from: "cells.pdf, page 3".
    source: str = ""
    # The attributes that an import guessed, for the instructor to check.
    guessed: str = ""


class TopicHeader(Value):
    id: Id
    formerly: Several[Id] = ()
    title: str
    requires: Several[str] = ()
    suggests: Several[str] = ()
    aliases: Several[str] = ()
    skills: Several[str] = ()
    prior: Probability | None = None
    leak: Probability | None = None
    table: tuple[Probability, ...] | None = None

    @property
    def prerequisites(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.requires + self.suggests))


class Topic(TopicHeader):
    materials: tuple[Material, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def label(self) -> str:
        """The title as Markdown."""
        return escape(self.title)

    def practice(self, depth: Depth = "basic") -> tuple[Question, ...]:
        """The questions for practice and checks. Their marking has to be certain, so none is of the explain type."""
        return self._practice.get(depth, ())

    @cached_property
    def _practice(self) -> dict[Depth, tuple[Question, ...]]:
        """A turn asks for these some sixty times."""
        pool = [question for question in self._standalone() if question.type != "explain"]
        return {depth: tuple(q for q in pool if q.depth == depth) for depth in DEPTHS}

    @property
    def reading(self) -> tuple[Material, ...]:
        """What is read in order. Empty for one explanation with other tellings of it, among which the student picks."""
        return self._reading

    @cached_property
    def _reading(self) -> tuple[Material, ...]:
        texts = tuple(material for material in self.materials if material.question is None)
        if not self.practice():
            return texts
        basic = tuple(material for material in texts if material.depth == "basic")
        is_staged = len(texts) < len(self.materials) or any(question.role == "lead" for question in self.questions)
        theories = Counter(material.format for material in basic if material.type == "theory")
        runs_on = not is_staged and any(count > 1 for count in theories.values())
        return basic if runs_on or len(basic) > 1 + MOST_OFFERED else ()

    def __copy__(self) -> Self:
        """A copy is made in order to be changed."""
        copy = super().__copy__()
        for derived in ("_practice", "_reading"):
            vars(copy).pop(derived, None)
        return copy

    def reflections(self) -> tuple[Question, ...]:
        """The explain questions that round off the teaching."""
        return tuple(q for q in self._standalone() if q.type == "explain")

    def _standalone(self) -> list[Question]:
        """The questions that may be asked on their own: neither leads nor those that belong to a material."""
        attached = {material.question for material in self.materials}
        return [q for q in self.questions if q.role == "practice" and q.id not in attached]

    @property
    def can_work_examples(self) -> bool:
        workable = [question for question in self.practice() if question.solution or question.hints]
        return len(workable) >= _SPARE_QUESTIONS_FROM or any(question.is_template for question in workable)

    def explanation(self, depth: Depth) -> Material | None:
        here = [material for material in self.materials if material.depth == depth and material.question is None]
        return next((material for material in here if material.type == "theory"), here[0] if here else None)


@dataclass(frozen=True, eq=False)
class Course:
    id: str
    folder: Path
    version: str
    header: CourseHeader
    topics: dict[str, Topic]

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.id: question for topic in self.topics.values() for question in topic.questions}

    @property
    def asks_for_explanations(self) -> bool:
        tasks = (task for question in self.questions.values() for task in (question, *question.hints))
        return any(not isinstance(task, str) and task.type == "explain" for task in tasks)

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        """An edge runs from each prerequisite, locking or advisory, to the topic that it prepares for."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.topics)
        graph.add_edges_from(
            (before, topic.id)
            for topic in self.topics.values()
            for before in topic.prerequisites
            if before in self.topics
        )
        return graph
