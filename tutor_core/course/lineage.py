"""Every id that a served course has had, and what became of it. Students' history is stored under these ids."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping

from pydantic import Field

from tutor_core.course.model import Course, Topic
from tutor_core.questions import Question
from tutor_core.values import Value

_Marks = Mapping[str, frozenset[str]]
# A mark that so many items share says nothing about any of them.
_MOST_SHARING = 20


class Ids(Value):
    """Of one kind of item. An item's marks are hashes of its parts, by which it is known under another id."""

    present: dict[str, frozenset[str]] = Field(default_factory=dict)
    gone: dict[str, frozenset[str]] = Field(default_factory=dict)
    renamed: dict[str, str] = Field(default_factory=dict)

    def now(self, item: str) -> str:
        return self.renamed.get(item, item)

    def after(self, present: _Marks, declared: Mapping[str, str]) -> "Ids":
        missing = {item: marks for item, marks in (self.gone | self.present).items() if item not in present}
        arrived = {item: marks for item, marks in present.items() if item not in self.present}
        step = _recognised(missing, arrived) | dict(declared)
        renamed = {old: step.get(new, new) for old, new in self.renamed.items()} | step
        return Ids(
            present=dict(present),
            gone={item: marks for item, marks in missing.items() if item not in step},
            renamed={old: new for old, new in renamed.items() if old not in present},
        )


class Lineage(Value):
    topics: Ids = Ids()
    questions: Ids = Ids()

    def after(self, course: Course) -> "Lineage":
        topics, questions = course.topics.values(), course.questions.values()
        return Lineage(
            topics=self.topics.after(
                {topic.id: _topic_marks(topic) for topic in topics},
                {old: topic.id for topic in topics for old in topic.formerly},
            ),
            questions=self.questions.after(
                {question.id: frozenset([_question_mark(question)]) for question in questions},
                {old: question.id for question in questions for old in question.formerly},
            ),
        )


def _recognised(missing: _Marks, arrived: _Marks) -> dict[str, str]:
    """An item has a new id if most of it is in a newcomer, and makes up most of that newcomer."""
    holders = defaultdict(list)
    for item, marks in arrived.items():
        for mark in marks:
            holders[mark].append(item)
    found = {}
    for old, marks in missing.items():
        shared = Counter(new for mark in marks if len(holders[mark]) <= _MOST_SHARING for new in holders[mark])
        alike = [new for new, count in shared.items() if 2 * count > max(len(marks), len(arrived[new]))]
        if len(alike) == 1:
            found[old] = alike[0]
    return found


def _mark(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=6).hexdigest()


def _question_mark(question: Question) -> str:
    options = sorted(option.text for option in question.options)
    return _mark(question.prompt.split(), question.answer, options, question.variables)


def _topic_marks(topic: Topic) -> frozenset[str]:
    parts = [*(_mark(material.text.split()) for material in topic.materials), *map(_question_mark, topic.questions)]
    # Beside a single part, a new title would outweigh it.
    return frozenset(parts if len(parts) == 1 else [*parts, _mark(topic.title)])
