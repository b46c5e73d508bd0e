"""Which planner a course runs, and why. Every server follows the database."""

from datetime import datetime
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, delete, insert, select, update

from tutor_core.course import Course
from tutor_core.lesson.classroom import Classroom
from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.network import load_network
from tutor_core.planning.plain import PlainPlanner
from tutor_core.planning.plan import EXPLORATION, Planner
from tutor_core.planning.trained import Record, Trained, shipped
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store
from tutor_core.storage.tables.fits import planner_settings, planners

Wish = Literal["automatic", "plain", "learned"]
_MOST_KEPT = 10
_followed: WeakKeyDictionary[Classroom, int] = WeakKeyDictionary()


class PlannerRefused(Exception):
    """The message says why."""


class Setup(NamedTuple):
    wish: Wish
    explores: bool
    best: Trained | None
    """The one that would run if any did, or else the latest."""
    holds: bool
    """Whether it was compared on the course as it is now."""

    @property
    def passes(self) -> bool:
        return self.holds and self.best is not None and self.best.record.comparison.verdict().passes

    @property
    def can_be_tried(self) -> bool:
        return self.passes or (
            self.holds and self.best is not None and self.best.record.comparison.verdict().beats_plain
        )

    @property
    def is_learned(self) -> bool:
        return self.can_be_tried if self.wish == "learned" else self.passes and self.wish == "automatic"

    @property
    def planner(self) -> Planner:
        exploration = EXPLORATION * self.explores
        return (
            LearnedPlanner(self.best.network, exploration)
            if self.best and self.is_learned
            else PlainPlanner(exploration)
        )

    @property
    def why(self) -> str:
        if self.best is None:
            return "No DQN has been trained for this course."
        if not self.holds:
            return "The course's topics or prerequisites have changed since its DQN was compared."
        if self.is_learned:
            trial = (
                "You chose to try it. It beat the plain planner on simulated students, but did not pass the comparison."
            )
            return "It passed the comparison on simulated students." if self.passes else trial
        if self.passes:
            return "You chose it. The course's DQN passed the comparison, and can be switched back on."
        return "The course's DQN did not pass the comparison on simulated students."


class Planners:
    def __init__(self, store: Store, course: Course) -> None:
        self._store, self._course = store, course
        self._ours, self._our_settings = planners.c.course_id == course.id, planner_settings.c.course_id == course.id

    def revision(self) -> int:
        with self._store.reading() as connection:
            return connection.scalar(select(planner_settings.c.revision).where(self._our_settings)) or 0

    def setup(self) -> Setup:
        with self._store.reading() as connection:
            settings = connection.execute(
                select(*planner_settings.c["wish", "explores"]).where(self._our_settings)
            ).first()
            rows = connection.execute(select(planners).where(self._ours).order_by(planners.c.number.desc())).all()
        trained = [Trained(load_network(row.weights), Record.model_validate_json(row.record)) for row in rows]
        return setup_of(self._course, trained, *settings or ())

    def add(self, trained: Trained, now: datetime) -> None:
        """A worse one does not take the place of a better."""
        with self._store.transaction() as connection:
            number = self._revise(connection)
            stored = {"record": trained.record.model_dump_json(), "weights": trained.network.saved, "made_at": now}
            connection.execute(insert(planners), {**stored, "course_id": self._course.id, "number": number})
            rows = connection.execute(select(*planners.c["number", "record"]).where(self._ours)).all()
            rows = sorted(
                rows, key=lambda row: (_merit(self._course, Record.model_validate_json(row.record)), row.number)
            )
            spare = [row.number for row in rows[:-_MOST_KEPT] if row.number != number]
            connection.execute(delete(planners).where(self._ours, planners.c.number.in_(spare)))

    def choose(self, wish: Wish | None = None, explores: bool | None = None) -> None:
        """Raises `PlannerRefused`."""
        if wish == "learned" and not (setup := self.setup()).can_be_tried:
            lack = "This course's DQN did not beat the plain planner." if setup.holds else setup.why
            raise PlannerRefused(f"{lack} 'tutorloop model train' trains one.")
        given = {name: value for name, value in (("wish", wish), ("explores", explores)) if value is not None}
        with self._store.transaction() as connection:
            self._revise(connection, **given)

    def _revise(self, connection: Connection, **changes: object) -> int:
        hold(connection, f"planners of {self._course.id}")
        revising = (
            update(planner_settings)
            .where(self._our_settings)
            .values(revision=planner_settings.c.revision + 1, **changes)
        )
        if revision := connection.scalar(revising.returning(planner_settings.c.revision)):
            return int(revision)
        first = {"course_id": self._course.id, "revision": 1, "wish": "automatic", "explores": True}
        connection.execute(insert(planner_settings), first | changes)
        return 1


def setup_of(course: Course, newest_first: list[Trained], wish: Wish = "automatic", explores: bool = True) -> Setup:
    candidates = [*newest_first, *filter(None, [shipped().get(course.id)])]
    best = max(candidates, key=lambda each: _merit(course, each.record), default=None)
    return Setup(wish, explores, best, best is not None and best.record.holds_for(course))


def _merit(course: Course, record: Record) -> tuple[bool, ...]:
    verdict = record.comparison.verdict()
    return (True, verdict.passes, verdict.beats_plain) if record.holds_for(course) else (False,)


def follow_planner(store: Store, classroom: Classroom) -> None:
    stored = Planners(store, classroom.course)
    if _followed.get(classroom) != (revision := stored.revision()):
        classroom.planner, _followed[classroom] = stored.setup().planner, revision
