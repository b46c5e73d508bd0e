"""A snapshot seen against today's course at one moment: mastery, chances, status, what is due and what is locked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

import numpy as np

from tutor_core.course import Course, Topic
from tutor_core.learner.state import Learner
from tutor_core.mastery.evidence import LEARNED_AT, Evidence, Trace, others_known
from tutor_core.mastery.factors import Numbers
from tutor_core.mastery.items import Item
from tutor_core.mastery.layer import signals
from tutor_core.mastery.memory import Memory, reviewed
from tutor_core.mastery.model import Mastery, StudentModel
from tutor_core.mastery.rates import Kind, Terms, rates_of, traced_chance
from tutor_core.questions import Question
from tutor_core.style import DEFAULT_STYLE, StyleParameters
from tutor_core.vocabulary import Status


@dataclass(frozen=True)
class Standing:
    course: Course
    model: StudentModel
    learner: Learner
    now: datetime | None = None
    """Without it, no time has passed since each topic's last evidence."""
    style: StyleParameters = DEFAULT_STYLE
    withdrawn: frozenset[str] = frozenset()
    """The topics whose practice questions have all been retired."""
    _reviews: dict[str, int | None] = field(default_factory=dict, init=False, compare=False)

    @property
    def day(self) -> int | None:
        return self.now.toordinal() if self.now else None

    @cached_property
    def mastery(self) -> Mastery:
        return Mastery(self.model, self._traces, self.learner.form.ability, self.day)

    def chance(self, item: Item) -> float:
        """That the student would now answer this right, at the first try and unaided. See `Classroom.item`."""
        topic, needed = item.topics[0], [name for name in item.topics if name in self.course.topics]
        terms = self.model.fit.terms(topic, item.question)
        return float(self._chance(topic, item.kind, terms, others_known(needed, topic, self.mastery)))

    def chances_without_luck(self, topic: str, questions: Sequence[Question]) -> list[float]:
        """The same for some of a topic's questions, as if none could be guessed."""
        fit = self.model.fit
        eases = np.array([fit.questions.get(question.id, 0.0) for question in questions])
        others = np.array([others_known((topic, *question.also_tests), topic, self.mastery) for question in questions])
        return list(self._chance(topic, Kind(), fit.topic_terms(topic) + fit.question_terms(eases), others).tolist())

    def _chance(self, topic: str, kind: Kind, terms: Terms, others: Numbers) -> Numbers:
        form, mastery, newly_taught = self.learner.form, self.mastery[topic], self.learner.record(topic).newly_taught
        seen = signals(
            traced=traced_chance(mastery, rates_of(kind, newly_taught, terms), others),
            mastery=mastery,
            ease=terms.ease,
            kind=kind,
            newly_taught=newly_taught,
            overall=form.overall,
            topic=form.on(topic),
            now=int(self.now.timestamp()) if self.now else None,
        )
        return self.model.fit.layer.chance(topic, seen)

    def raised_to(self, topic: str, least: float) -> Evidence:
        """As a chance to learn, which tells the other topics nothing: the answers behind it have done that."""
        mastery = self.mastery[topic]
        return self.dated(Evidence(topic=topic, learn=(least - mastery) / (1 - mastery) if mastery < least else 0))

    def dated(self, evidence: Evidence) -> Evidence:
        """With all that replay needs of the time and the fit."""
        topic, head_start = evidence.topic, 1.0
        if self.learner.record(topic).trace.is_blank:
            head_start = self.model.head_start(self._traces, topic, self.mastery[topic])
        return evidence.but(day=self.day, half_life=self.model.fit.half_life, head_start=head_start)

    @cached_property
    def _traces(self) -> dict[str, Trace]:
        return {topic: record.trace for topic, record in self.learner.topics.items()}

    def is_settled(self, topic: str) -> bool:
        """Whether the topic needs no teaching. One that is due for review still needs none."""
        return self.learner.record(topic).is_settled

    def missing(self, topic: Topic) -> list[Topic]:
        """The topics that lock it."""
        waiting = (name for name in topic.requires if not (self.is_settled(name) or self.learner.record(name).reopened))
        return [self.course.topics[name] for name in waiting]

    def memory(self, topic: Topic) -> Memory:
        """A topic that was mastered before there were schedules starts from the last day that it was worked on."""
        record = self.learner.record(topic.id)
        if record.memory:
            return record.memory
        asked = filter(None, (self.learner.questions.get(question.id) for question in topic.questions))
        last_day = record.trace.day or max((day for each in asked for day in each.seen.values()), default=1)
        return reviewed(None, "good", last_day)

    def days_to_review(self, topic: Topic) -> int | None:
        """Until FSRS wants a review or mastery fades below learned, whichever is sooner. None without a schedule."""
        if topic.id not in self._reviews:
            self._reviews[topic.id] = self._days_to_review(topic)
        return self._reviews[topic.id]

    def _days_to_review(self, topic: Topic) -> int | None:
        record = self.learner.record(topic.id)
        if not ((record.confirmed or record.placed) and topic.practice()) or topic.id in self.withdrawn:
            return None
        memory, mastery, half_life = self.memory(topic), self.mastery[topic.id], record.trace.half_life
        if mastery < LEARNED_AT:
            return 0
        days = max(memory.due - (self.day or memory.day), 0)
        return min(days, math.floor(half_life * math.log2(mastery / LEARNED_AT)) + 1) if half_life else days

    @cached_property
    def due(self) -> list[Topic]:
        """The topics to review now, weakest first."""
        due = (topic for topic in self.course.topics.values() if self.days_to_review(topic) == 0)
        return sorted(due, key=lambda topic: self.mastery[topic.id])

    def status(self, topic: Topic) -> Status:
        record, lesson = self.learner.record(topic.id), self.learner.lesson
        if record.confirmed and topic.practice():
            return "review" if self.days_to_review(topic) == 0 else "mastered"
        is_in_hand = lesson and lesson.topic == topic.id and lesson.stage != "check"
        if record.started or record.confirmed or record.placed or is_in_hand:
            return "learning"
        return "locked" if self.missing(topic) else "ready"

    def having(self, *statuses: Status) -> list[Topic]:
        return [topic for topic in self.course.topics.values() if self.status(topic) in statuses]
