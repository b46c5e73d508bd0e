"""A snapshot seen against today's course at one moment: mastery, chances, status and what is locked."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from tutor_core.course import Course, Topic
from tutor_core.learner.state import Learner
from tutor_core.mastery.evidence import LEARNED_AT, Evidence, Trace, others_known
from tutor_core.mastery.items import Item
from tutor_core.mastery.layer import signals
from tutor_core.mastery.model import StudentModel
from tutor_core.mastery.rates import rates_of, traced_chance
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

    @property
    def day(self) -> int | None:
        return self.now.toordinal() if self.now else None

    @cached_property
    def mastery(self) -> dict[str, float]:
        return self.model.mastery(self._traces, self.learner.form.ability, self.day)

    def chance(self, item: Item) -> float:
        """That the student would now answer this right, at the first try and unaided. See `Classroom.item`."""
        topic, form, fit = item.topics[0], self.learner.form, self.model.fit
        terms, newly_taught = fit.terms(topic, item.question), self.learner.record(topic).newly_taught
        mastery, needed = self.mastery[topic], [name for name in item.topics if name in self.course.topics]
        rates = rates_of(item.kind, newly_taught, terms)
        seen = signals(
            traced=traced_chance(mastery, rates, others_known(needed, topic, self.mastery)),
            mastery=mastery,
            ease=terms.ease,
            kind=item.kind,
            newly_taught=newly_taught,
            overall=form.overall,
            topic=form.on(topic),
            now=int(self.now.timestamp()) if self.now else None,
        )
        return fit.layer.chance(topic, seen)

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
        """Whether the topic lets those that need it go ahead. One that is due for review still does."""
        record = self.learner.record(topic)
        return record.confirmed or record.covered

    def missing(self, topic: Topic) -> list[Topic]:
        return [self.course.topics[needed] for needed in topic.requires if not self.is_settled(needed)]

    def status(self, topic: Topic) -> Status:
        record = self.learner.record(topic.id)
        if record.confirmed and topic.practice():
            return "mastered" if self.mastery[topic.id] >= LEARNED_AT else "review"
        lesson = self.learner.lesson
        if record.started or record.confirmed or (lesson and lesson.topic == topic.id and lesson.stage != "check"):
            return "learning"
        return "locked" if self.missing(topic) else "ready"

    def having(self, *statuses: Status) -> list[Topic]:
        return [topic for topic in self.course.topics.values() if self.status(topic) in statuses]
