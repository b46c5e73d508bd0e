"""What a projection is told of one turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutor_core.learner.events import Event
from tutor_core.learner.replay import apply
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner
from tutor_core.storage.records import Student, TurnRecord


@dataclass(frozen=True)
class Committed:
    student: Student
    turn: TurnRecord
    log: Sequence[Event]
    before: Standing
    after: Standing

    def steps(self) -> Iterator[tuple[Learner, Event]]:
        """Each event, after the state that it happened in."""
        learner = self.before.learner
        for event in self.log:
            yield learner, event
            learner = apply(learner, event)
