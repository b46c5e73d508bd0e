"""A course as the simulator needs it: what each question and material is like, without its words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from tutor_core.course import Course, Material, Topic
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.visits import depths_of
from tutor_core.mastery.rates import Rates, default_rates, rates_of
from tutor_core.questions import Question
from tutor_core.simulation.students import Skills
from tutor_core.vocabulary import DEPTHS, Depth


class NothingToMeasure(Exception):
    def __init__(self) -> None:
        super().__init__("This course has no practice questions, so nothing would show what its students know.")


class Task(NamedTuple):
    id: str
    is_template: bool
    is_basic: bool
    has_hints: bool
    tries: int
    luck: float
    guess: float
    slip: float
    """These two are the student's, whatever the tutor has been fitted to."""
    ease: float
    traced: tuple[Rates, Rates]
    """As the tutor takes its answer: without a new explanation before it, and with one."""


class Unit(NamedTuple):
    topic: Topic
    place: int
    depths: frozenset[Depth]
    practice: Mapping[Depth, list[Task]]
    leads: Mapping[Depth, list[Task]]
    reflections: list[Task]
    explanations: Mapping[Depth, Material | None]
    reading: tuple[Material, ...]
    can_work_examples: bool


class Syllabus:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self.skills = classroom, Skills(classroom.course)
        topics = classroom.course.topics.values()
        self.units = {topic.id: _unit(classroom, topic, place) for place, topic in enumerate(topics)}
        self.assessed = [unit.place for unit in self.units.values() if unit.practice["basic"]]
        if not self.assessed:
            raise NothingToMeasure


def opening_of(course: Course, most: int) -> Course:
    """As far as its first so many topics with questions, with all that they build on."""
    place, kept = {name: at for at, name in enumerate(course.topics)}, set()
    for name in nx.lexicographical_topological_sort(course.graph, key=place.__getitem__):
        kept.add(name)
        if (most := most - bool(course.topics[name].practice())) == 0:
            break
    return replace(course, topics={name: topic for name, topic in course.topics.items() if name in kept})


def _unit(classroom: Classroom, topic: Topic, place: int) -> Unit:
    leads = [task_of(classroom, question) for question in topic.questions if question.role == "lead"]
    questions = classroom.course.questions
    return Unit(
        topic=topic,
        place=place,
        depths=depths_of(classroom.course, topic),
        practice={depth: [task_of(classroom, each) for each in topic.practice(depth)] for depth in DEPTHS},
        leads={depth: [task for task in leads if questions[task.id].depth == depth] for depth in DEPTHS},
        reflections=[task_of(classroom, question) for question in topic.reflections()],
        explanations={depth: topic.explanation(depth) for depth in DEPTHS},
        reading=topic.reading,
        can_work_examples=topic.can_work_examples,
    )


def task_of(classroom: Classroom, question: Question) -> Task:
    kind, terms = classroom.item(question.id).kind, classroom.model.fit.terms(question.topic, question.id)
    guess, slip, _ = map(float, default_rates(kind, False))
    usual, taught = (Rates._make(map(float, rates_of(kind, is_taught, terms))) for is_taught in (False, True))
    return Task(
        id=question.id,
        is_template=question.is_template,
        is_basic=question.depth == "basic" and question.role != "lead",
        has_hints=bool(question.hints),
        tries=1 if kind.luck >= 1 / 2 else 2,
        luck=float(kind.luck),
        guess=guess,
        slip=slip,
        ease=terms.ease,
        traced=(usual, taught),
    )
