"""The database's transactions, and the queries of a turn."""

import hashlib
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Engine, QueuePool, bindparam, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import TimeoutError as PoolExhausted

from tutor_core.course import Course
from tutor_core.course.lineage import Lineage
from tutor_core.learner.events import EVENT, Event, ExampleWorked, QuestionAsked
from tutor_core.learner.state import Learner
from tutor_core.plots import Plot
from tutor_core.roster.links import add_link
from tutor_core.setbacks import TryAgain
from tutor_core.storage.database import unsynced, without_begin
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.full_text import drop_erased_words
from tutor_core.storage.locks import hold
from tutor_core.storage.records import NO_SLOTS, Latest, Slots, Student, TurnRecord
from tutor_core.storage.tables import courses, credentials, events, plots, snapshots, students, turns

_PLOT: TypeAdapter[Plot] = TypeAdapter(Plot)

# The statements of every turn are built once.
_STUDENTS = select(*students.c[tuple(Student.model_fields)])
_STUDENT = _STUDENTS.join(credentials).where(credentials.c.digest == bindparam("digest"))
_HOLDERS = (
    _STUDENTS.add_columns(credentials.c.digest)
    .join(credentials)
    .where(credentials.c.digest.in_(bindparam("digests", expanding=True)))
)
_TURNS = select(*turns.c[tuple(TurnRecord.model_fields)]).where(turns.c.student_id == bindparam("student"))
_TURN_BY_MESSAGE = _TURNS.where(turns.c.message_id == bindparam("message"))
_TURN_BY_NUMBER = _TURNS.where(turns.c.number == bindparam("number"))
_TIME_OF_OWN_TURN = (
    select(turns.c.at)
    .where(turns.c.student_id == bindparam("student"), turns.c.channel != "console")
    .order_by(turns.c.number.desc())
    .offset(bindparam("later"))
    .limit(1)
)
_SNAPSHOT = select(snapshots.c.turn_number, snapshots.c.learner).where(snapshots.c.student_id == bindparam("student"))
_LATEST = _SNAPSHOT.add_columns(*snapshots.c["slots", "purged_to"], *courses.c["revision", "upload"]).join(
    courses, courses.c.id == bindparam("course")
)
_LATEST_AND_IS_REPEAT = _LATEST.add_columns(_TURN_BY_MESSAGE.exists())
_SAVE_SNAPSHOT = update(snapshots).where(
    snapshots.c.student_id == bindparam("student"),
    snapshots.c.turn_number == bindparam("previous"),
    snapshots.c.purged_to == bindparam("purged"),
    select(courses.c.revision).where(courses.c.id == bindparam("course")).scalar_subquery() == bindparam("seen"),
)
_ADD_TURN, _ADD_EVENTS = insert(turns), insert(events)
_PLOT_BY_ID = select(plots.c.plot).where(plots.c.id == bindparam("id"))
_ADD_PLOT = {
    "sqlite": sqlite.insert(plots).on_conflict_do_nothing(),
    "postgresql": postgresql.insert(plots).on_conflict_do_nothing(),
}
# A server that hangs in a transaction loses its locks, and nobody waits long for them.
_PATIENCE = "SET LOCAL lock_timeout = '10s'; SET LOCAL idle_in_transaction_session_timeout = '60s'"


class TurnConflict(Exception):
    """Another turn of the student's came first, or what the turn rests on has changed. Nothing was written."""


def digest_of(credential: str) -> str:
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def insert_student(
    connection: Connection, course_id: str, name: str, now: datetime, is_preview: bool = False
) -> Student:
    student = Student(id=secrets.token_hex(16), course_id=course_id, name=name, is_preview=is_preview)
    connection.execute(insert(students), {**dict(student), "joined_at": now})
    snapshot = {"student_id": student.id, "turn_number": 0, "learner": "{}", "is_projected": True}
    connection.execute(insert(snapshots), snapshot)
    return student


def _latest_in(row: Sequence[Any] | None) -> Latest:
    if not row:
        raise TryAgain("This student has just been removed from the course.", after_seconds=1)
    number, learner, slots, *rest = row
    slots = Slots.model_validate_json(slots) if slots else NO_SLOTS
    return Latest(number, Learner.model_validate_json(learner), slots, *rest)


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        # SQLite has one writer, and its own way of waiting for a turn is to sleep and try again.
        self._writer: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()
        self._settings = "" if self.is_sqlite else _PATIENCE

    def close(self) -> None:
        self._engine.dispose()

    def unsynced(self) -> "Store":
        """The same store, for many writes that could be made again: none waits for the disk. Close it afterwards."""
        other = Store(unsynced(self._engine) if self.is_sqlite else self._engine)
        other._writer = self._writer
        other._settings = self._settings and f"{self._settings}; SET LOCAL synchronous_commit = off"
        return other

    def reading(self) -> Connection:
        try:
            return self._engine.connect()
        except PoolExhausted as error:
            raise DatabaseUnavailable("every connection is in use") from error

    def glancing(self) -> Connection:
        """For reads that take no lock and stream nothing: on PostgreSQL, one round trip each."""
        connection = self.reading()
        without_begin(connection)
        return connection

    def connections_in_use(self) -> int:
        return self._engine.pool.checkedout() if isinstance(self._engine.pool, QueuePool) else 0

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """On PostgreSQL others write meanwhile: see storage/locks.py."""
        with self._writer, self.reading() as connection, connection.begin():
            if self._settings:
                connection.exec_driver_sql(f"BEGIN; {self._settings}" if without_begin(connection) else self._settings)
            yield connection

    def check(self) -> None:
        """Raises DatabaseUnavailable unless a turn could be written."""
        if not self.is_sqlite:
            with self.reading() as connection:
                if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
                    connection.invalidate()
                    raise DatabaseUnavailable("it is read-only")

    def scrub(self) -> None:
        """After erasing: SQLite's search index still holds the words, and its write-ahead log the earlier pages."""
        if self.is_sqlite:
            with self.transaction() as connection:
                drop_erased_words(connection)
            with self._writer, self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def access_key(self, course_id: str, now: datetime) -> str:
        """Made on first use, along with the course's first link, so that both last from one start to the next."""
        with self.transaction() as connection:
            hold(connection, f"course:{course_id}")
            key = connection.scalar(select(courses.c.access_key).where(courses.c.id == course_id))
            if key is None:
                key = secrets.token_hex(12)
                connection.execute(insert(courses), {"id": course_id, "access_key": key})
                add_link(connection, course_id, "Class link", now)
            return str(key)

    def lineage(self, course_id: str) -> Lineage:
        with self.reading() as connection:
            stored = connection.scalar(select(courses.c.lineage).where(courses.c.id == course_id))
        return Lineage.model_validate_json(stored or "{}")

    def extend_lineage(self, course: Course) -> None:
        """From what is stored now, so that no id that another server has added is lost."""
        it = courses.c.id == course.id
        with self.transaction() as connection:
            stored = connection.scalar(select(courses.c.lineage).where(it).with_for_update(key_share=True))
            lineage = Lineage.model_validate_json(stored or "{}").after(course)
            connection.execute(update(courses).where(it).values(lineage=lineage.model_dump_json()))

    def learners(self, course_id: str) -> Iterator[Learner]:
        query = select(snapshots.c.learner).join(students).where(students.c.course_id == course_id)
        with self.reading() as connection:
            yield from map(Learner.model_validate_json, connection.scalars(query))

    def add_student(
        self,
        course_id: str,
        name: str,
        credential: str,
        now: datetime,
        is_preview: bool = False,
        admit: Callable[[Connection], None] = lambda _: None,
    ) -> Student:
        with self.transaction() as connection:
            admit(connection)
            student = insert_student(connection, course_id, name, now, is_preview)
            connection.execute(insert(credentials), {"digest": digest_of(credential), "student_id": student.id})
        return student

    def student_with(self, credential: str) -> Student | None:
        with self.glancing() as connection:
            row = connection.execute(_STUDENT, {"digest": digest_of(credential)}).mappings().first()
        return Student(**row) if row else None

    def students_with(self, given: Sequence[str]) -> dict[str, Student]:
        """By their credentials, in one query."""
        by_digest = {digest_of(credential): credential for credential in given}
        with self.glancing() as connection:
            rows = list(map(dict, connection.execute(_HOLDERS, {"digests": list(by_digest)}).mappings()))
        return {by_digest[row.pop("digest")]: Student(**row) for row in rows}

    def student_by_id(self, student_id: str) -> Student | None:
        with self.reading() as connection:
            row = connection.execute(_STUDENTS.where(students.c.id == student_id)).mappings().first()
        return Student(**row) if row else None

    def snapshot(self, student: Student) -> tuple[int, Learner]:
        """The number of the student's last turn, and their state after it."""
        with self.glancing() as connection:
            number, learner = connection.execute(_SNAPSHOT, {"student": student.id}).one()
        return number, Learner.model_validate_json(learner)

    def latest(self, student: Student) -> Latest:
        with self.glancing() as connection:
            row = connection.execute(_LATEST, {"student": student.id, "course": student.course_id}).first()
        return _latest_in(row)

    def latest_or_turn_of(self, student: Student, message_id: str) -> Latest | TurnRecord:
        """One query, so if another server is taking the message, it is either found or this state gets outdated."""
        whose = {"student": student.id, "course": student.course_id, "message": message_id}
        with self.glancing() as connection:
            *state, is_repeat = connection.execute(_LATEST_AND_IS_REPEAT, whose).first() or [False]
        return (is_repeat and self.turn_of_message(student, message_id)) or _latest_in(state)

    def time_of_own_turn(self, student: Student, back: int) -> datetime | None:
        """Of the student's last message, or of an earlier one: `back` counts from 1."""
        with self.glancing() as connection:
            at: datetime | None = connection.scalar(_TIME_OF_OWN_TURN, {"student": student.id, "later": back - 1})
        return at and at.replace(tzinfo=at.tzinfo or UTC)

    def turn_of_message(self, student: Student, message_id: str) -> TurnRecord | None:
        with self.glancing() as connection:
            row = (
                connection.execute(_TURN_BY_MESSAGE, {"student": student.id, "message": message_id}).mappings().first()
            )
        return TurnRecord(**row) if row else None

    def turn_numbered(self, student: Student, number: int) -> TurnRecord | None:
        with self.glancing() as connection:
            row = connection.execute(_TURN_BY_NUMBER, {"student": student.id, "number": number}).mappings().first()
        return TurnRecord(**row) if row else None

    def history(self, student: Student, beyond: int | None, newest_first: bool, limit: int) -> list[TurnRecord]:
        query = _TURNS.order_by(turns.c.number.desc() if newest_first else turns.c.number).limit(limit)
        purged_to = select(snapshots.c.purged_to).where(snapshots.c.student_id == student.id).scalar_subquery()
        query = query.where(turns.c.number > purged_to)
        if beyond is not None:
            query = query.where(turns.c.number < beyond if newest_first else turns.c.number > beyond)
        with self.glancing() as connection:
            return [TurnRecord(**row) for row in connection.execute(query, {"student": student.id}).mappings()]

    def event_log(self, student: Student) -> list[Event]:
        return [event for _, log in self.turns_with_events(student) for event in log]

    def turns_with_events(self, student: Student) -> list[tuple[TurnRecord, list[Event]]]:
        """The whole conversation, oldest first."""
        logs: dict[int, list[Event]] = defaultdict(list)
        query = select(events.c.turn_number, events.c.data).where(events.c.student_id == student.id)
        with self.reading() as connection:
            # Turns first: one that commits meanwhile is then left out whole.
            rows = connection.execute(_TURNS.order_by(turns.c.number), {"student": student.id}).mappings().all()
            for number, data in connection.execute(query.order_by(events.c.turn_number, events.c.position)):
                logs[number].append(EVENT.validate_python(data))
        return [(TurnRecord(**row), logs[row["number"]]) for row in rows]

    def plot(self, plot_id: str) -> Plot | None:
        with self.glancing() as connection:
            stored = connection.scalar(_PLOT_BY_ID, {"id": plot_id})
        return _PLOT.validate_json(stored) if stored else None

    def commit_turn(
        self,
        student: Student,
        turn: TurnRecord,
        log: Sequence[Event],
        learner: Learner,
        *,
        course_version: str,
        model_version: str,
        seen: Latest | None = None,
        slots: Slots = NO_SLOTS,
        also: Callable[[Connection], None] = lambda _: None,
    ) -> None:
        """Writes the turn, its events, the new snapshot and whatever `also` writes, or none of them.

        Raises TurnConflict unless the turn follows the student's last, and `seen` is still true.
        """
        seen = seen or self.latest(student)
        turn_row = turn.model_dump(mode="json", exclude_defaults=True) | {"student_id": student.id, "at": turn.at}
        shared = {
            "student_id": student.id,
            "turn_number": turn.number,
            "course_version": course_version,
            "model_version": model_version,
        }
        event_rows = [
            shared | {"position": position, "kind": event.kind, "data": event.model_dump(mode="json")}
            for position, event in enumerate(log)
        ]
        snapshot = {
            "turn_number": turn.number,
            "learner": learner.model_dump_json(),
            "slots": None if slots == NO_SLOTS else slots.model_dump_json(exclude_defaults=True),
            "student": student.id,
            "previous": turn.number - 1,
            "purged": seen.purged_to,
            "course": student.course_id,
            "seen": seen.revision,
        }
        drawn = [e.problem.plot for e in log if isinstance(e, QuestionAsked | ExampleWorked) and e.problem.plot]
        with self.transaction() as connection:
            # First, as it locks the student: a rival turn waits here, and then finds that it is too late.
            if not connection.execute(_SAVE_SNAPSHOT, snapshot).rowcount:
                raise TurnConflict
            connection.execute(_ADD_TURN, turn_row)
            if event_rows:
                connection.execute(_ADD_EVENTS, event_rows)
            for plot in sorted(drawn, key=lambda plot: plot.id):
                connection.execute(_ADD_PLOT[connection.dialect.name], {"id": plot.id, "plot": plot.model_dump_json()})
            also(connection)
