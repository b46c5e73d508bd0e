"""A snapshot seen against today's course: mastery, status and what is locked."""

from dataclasses import dataclass
from functools import cached_property

from tutor_core.course import Course, Topic
from tutor_core.learner.state import Learner
from tutor_core.mastery.compiled import CompiledNetwork
from tutor_core.mastery.evidence import LEARNED_AT
from tutor_core.vocabulary import Status


@dataclass(frozen=True)
class Standing:
    course: Course
    network: CompiledNetwork
    learner: Learner

    @cached_property
    def mastery(self) -> dict[str, float]:
        return self.network.mastery({topic: record.trace for topic, record in self.learner.topics.items()})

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
