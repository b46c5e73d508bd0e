"""Students who know some of a course, placed by the tutor and by a fixed test of two questions a topic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.simulated_students.chat import Chat
from tutor_core.course import Course
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.moves import Move
from tutor_core.mastery.items import Item, problem_item

PLACE_ME = Move(intent="test_me", whole_course=True)


def along_prerequisites(course: Course, size: int, rng: Random) -> set[str]:
    known: set[str] = set()
    while len(known) < size:
        known.add(rng.choice([t.id for t in course.topics.values() if t.id not in known and known >= set(t.requires)]))
    return known


def in_course_order(course: Course, size: int, rng: Random) -> set[str]:
    return set(list(course.topics)[:size])


def at_random(course: Course, size: int, rng: Random) -> set[str]:
    return set(rng.sample(list(course.topics), size))


@dataclass(frozen=True)
class Kind:
    """Each student knows a number of topics drawn evenly from none to all."""

    which: Callable[[Course, int, Random], set[str]] = along_prerequisites
    slip: float = 0.1
    admits: float = 0.5
    """How often they say "I don't know" when they don't. Otherwise they guess, with the question's blind luck."""
    blur: float = 0.0
    """A known topic's grasp is drawn from 1 - blur to 1, and any other's from 0 to blur."""


USUAL = Kind()
KINDS = {
    "Knows along prerequisites": USUAL,
    "Knows the first chapters": replace(USUAL, which=in_course_order),
    "Always guesses": replace(USUAL, admits=0),
    "Slips one time in four": replace(USUAL, slip=0.25),
    "Partial knowledge": replace(USUAL, blur=0.4),
    "Ignores prerequisites": replace(USUAL, which=at_random),
}


class Student:
    def __init__(self, course: Course, kind: Kind, rng: Random) -> None:
        self.known, self._kind, self._rng = kind.which(course, rng.randint(0, len(course.topics)), rng), kind, rng
        self._grasp = {topic: abs((topic in self.known) - rng.uniform(0, kind.blur)) for topic in course.topics}

    def answer(self, item: Item) -> bool | None:
        """A question needs every topic that it tests. One slip in five is an "I don't know"."""
        chance, kind = self._rng.random, self._kind
        if not all(chance() < self._grasp[topic] for topic in item.topics):
            return None if chance() < kind.admits else bool(chance() < item.kind.luck)
        if chance() >= kind.slip:
            return True
        return None if kind.admits and chance() < 0.2 else False


class Figures(NamedTuple):
    right: float
    too_far: float
    """The share of all topics that were skipped although they were not known."""
    questions: float
    """For each topic."""
    fixed_right: float
    """By the better of two rules: both right, or either."""


def measure(classroom: Classroom, kind: Kind, seeds: Sequence[int]) -> Figures:
    course, rows = classroom.course, []
    for rng in map(Random, seeds):
        student, chat = Student(course, kind, rng), Chat(classroom, rng)
        chat.send(PLACE_ME)
        while question := chat.learner.question:
            chat.answer(student.answer(problem_item(question.problem)))
        placed = {topic for topic in course.topics if chat.learner.record(topic).placed}
        scores = {
            topic.id: sum(bool(student.answer(classroom.item(q.id))) for q in rng.sample(topic.practice(), 2))
            for topic in course.topics.values()
        }
        fixed = ({topic for topic, score in scores.items() if score >= least} for least in (1, 2))
        right, either, both = (len(scores) - len(found ^ student.known) for found in (placed, *fixed))
        rows.append((right, len(placed - student.known), chat.learner.questions_asked, either, both))
    shares = [fmean(column) / len(course.topics) for column in zip(*rows, strict=True)]
    return Figures(shares[0], shares[1], shares[2], max(shares[3:]))


def is_guesser_placed(classroom: Classroom, seed: int, sittings: int) -> bool:
    """Whether someone who knows nothing, and retakes the placement every week, ever skips a topic."""
    rng = Random(seed)
    chat = Chat(classroom, rng)
    for _ in range(sittings):
        chat.send(PLACE_ME)
        while question := chat.learner.question:
            chat.answer(bool(rng.random() < problem_item(question.problem).kind.luck))
        chat.now += timedelta(weeks=1)
    return any(record.placed or record.confirmed for record in chat.learner.topics.values())
