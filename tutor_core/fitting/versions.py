"""A course's stored fits, and which of them is live. Version 0 is the defaults."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, func, insert, select, update

from tutor_core.fitting.report import Learned, Refit, Report
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.fit import DEFAULTS, Fit
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store
from tutor_core.storage.tables.fits import fits, live_fits
from tutor_core.studies.register import Register
from tutor_core.values import Value

# A server that is fitting says so every few seconds. After this long it is taken to have stopped.
_SILENT_FOR = timedelta(seconds=60)


class VersionRefused(Exception):
    """The message says why."""


class Version(Value):
    number: int
    made_at: datetime
    made_by: str
    source: str
    """The file's name, or nothing for the course's own log."""
    based_on: int
    """The version that was live, and that it was compared with."""
    report: Report


class Activity(Value):
    live: int = 0
    is_fitting: bool = False
    failure: str = ""
    """Why the last fit that the console started came to nothing."""


def live_fit(store: Store, course_id: str) -> Fit:
    versions = Versions(store, course_id)
    return versions.learned(versions.live()).fit


def follow_live_fit(store: Store, classroom: Classroom) -> None:
    versions = Versions(store, classroom.course.id)
    if _name(live := versions.live()) != classroom.fit.version:
        classroom.adopt(versions.learned(live).fit)


def _name(number: int) -> str:
    return f"fit-{number}" if number else DEFAULTS.version


class Versions:
    def __init__(self, store: Store, course_id: str) -> None:
        self._store, self._course_id = store, course_id
        self._ours, self._our_state = fits.c.course_id == course_id, live_fits.c.course_id == course_id

    def all(self) -> list[Version]:
        """Newest first."""
        query = select(*fits.c[tuple(Version.model_fields)]).where(self._ours).order_by(fits.c.number.desc())
        with self._store.reading() as connection:
            rows = connection.execute(query).mappings().all()
        return [Version.model_validate({**row, "report": Report.model_validate_json(row["report"])}) for row in rows]

    def live(self) -> int:
        with self._store.reading() as connection:
            return self._live(connection)

    def activity(self, now: datetime) -> Activity:
        with self._store.reading() as connection:
            return self._activity(connection, now)

    def learned(self, number: int) -> Learned:
        """Raises `VersionRefused`."""
        if number == 0:
            return Learned(fit=DEFAULTS, seen_until={})
        with self._store.reading() as connection:
            query = select(fits.c.learned).where(self._ours, fits.c.number == number)
            row = connection.execute(query).first() if number in range(2**31) else None
        if row is None:
            raise VersionRefused(f"This course has no version {number}.")
        if row.learned is None:
            raise VersionRefused(f"Version {number} predicted no better than the one before it, so it was not kept.")
        learned = Learned.model_validate_json(row.learned)
        return learned.but(fit=learned.fit.but(version=_name(number)))

    def add(self, refit: Refit, based_on: int, source: str, made_by: str, now: datetime) -> Version:
        """A better fit goes live, unless that would change a study's teaching, or undo a choice made meanwhile."""
        is_studying = Register(self._store).running(self._course_id) is not None
        with self._changing() as connection:
            number = (connection.scalar(select(func.max(fits.c.number)).where(self._ours)) or 0) + 1
            version = Version(
                number=number, made_at=now, made_by=made_by, source=source, based_on=based_on, report=refit.report
            )
            stored = {
                "report": refit.report.model_dump_json(),
                "learned": refit.learned and refit.learned.model_dump_json(),
            }
            connection.execute(insert(fits), {**dict(version), **stored, "course_id": self._course_id})
            if refit.learned and not is_studying and self._live(connection) == based_on:
                self._set(connection, number=number)
        return version

    def use(self, number: int) -> None:
        """Raises `VersionRefused`."""
        self.learned(number)
        with self._changing() as connection:
            self._set(connection, number=number)

    def before_live(self) -> int:
        """Raises `VersionRefused`."""
        live = self.live()
        if live == 0:
            raise VersionRefused("The defaults are live, and there is nothing before them.")
        return next(version.based_on for version in self.all() if version.number == live)

    def begin_fitting(self, now: datetime) -> bool:
        """False if some server is at it already."""
        with self._changing() as connection:
            is_free = not self._activity(connection, now).is_fitting
            if is_free:
                self._set(connection, fitting_at=now, failure="")
        return is_free

    def still_fitting(self, now: datetime) -> None:
        with self._store.transaction() as connection:
            self._set(connection, fitting_at=now)

    def end_fitting(self, failure: str = "") -> None:
        with self._store.transaction() as connection:
            self._set(connection, fitting_at=None, failure=failure)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self._store.transaction() as connection:
            hold(connection, f"fits of {self._course_id}")
            # Writing first also takes SQLite's lock, against a command in another process.
            if not self._set(connection, failure=live_fits.c.failure):
                connection.execute(insert(live_fits), {"course_id": self._course_id, "number": 0, "failure": ""})
            yield connection

    def _set(self, connection: Connection, **values: object) -> int:
        return connection.execute(update(live_fits).where(self._our_state).values(values)).rowcount

    def _live(self, connection: Connection) -> int:
        return connection.scalar(select(live_fits.c.number).where(self._our_state)) or 0

    def _activity(self, connection: Connection, now: datetime) -> Activity:
        row = connection.execute(select(live_fits).where(self._our_state)).first()
        if row is None or row.fitting_at is None:
            return Activity(live=row.number, failure=row.failure) if row else Activity()
        is_fitting = now - row.fitting_at.replace(tzinfo=row.fitting_at.tzinfo or UTC) < _SILENT_FOR
        failure = "" if is_fitting else "The server stopped before the last fit was done."
        return Activity(live=row.number, is_fitting=is_fitting, failure=failure)
