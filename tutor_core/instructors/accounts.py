"""Who the instructors are, which courses are theirs, and the tokens that they sign in with."""

import secrets
import unicodedata
from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from tutor_core.instructors import passwords
from tutor_core.storage import lapsing
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store, digest_of
from tutor_core.storage.tables import instructor_tokens, instructors, teaches
from tutor_core.values import Value

SESSION_LIFE = timedelta(days=14)
MAX_NAME_LENGTH = 100


class AccountRefused(Exception):
    """The message says why."""


class Instructor(Value):
    id: str
    name: str
    courses: tuple[str, ...]


def login_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Accounts:
    def __init__(self, store: Store, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._store = store
        self._clock = clock

    def everyone(self) -> list[Instructor]:
        """The first to be added comes first."""
        return self._having()

    def named(self, name: str) -> Instructor:
        for instructor in self._having(instructors.c.login == login_of(name)):
            return instructor
        raise AccountRefused(f"No instructor is called {name}.")

    def add(self, name: str, password: str, courses: Collection[str] = (), only_if_first: bool = False) -> Instructor:
        name = " ".join(name.split())
        if not 0 < len(login_of(name)) <= MAX_NAME_LENGTH or not name.isprintable():
            raise AccountRefused(f"A name has from 1 to {MAX_NAME_LENGTH} printable characters.")
        added = Instructor(id=secrets.token_hex(16), name=name, courses=tuple(sorted(set(courses))))
        row = {"id": added.id, "name": name, "login": login_of(name), "password_hash": _checked_hash(password)}
        try:
            with self._store.transaction() as connection:
                hold(connection, "instructors")
                connection.execute(insert(instructors), row | {"added_at": self._clock()})
                if only_if_first and connection.scalar(select(instructors.c.id).where(instructors.c.id != added.id)):
                    raise AccountRefused("The console has been set up already. Sign in instead.")
                _set_courses(connection, added, added.courses)
        except IntegrityError as error:
            raise AccountRefused(f"There is an instructor called {name} already.") from error
        return added

    def remove(self, instructor: Instructor) -> None:
        with self._store.transaction() as connection:
            connection.execute(delete(instructors).where(instructors.c.id == instructor.id))

    def set_courses(self, instructor: Instructor, courses: Collection[str]) -> None:
        with self._store.transaction() as connection:
            hold(connection, "instructors")
            _set_courses(connection, instructor, courses)

    def add_course(self, instructor: Instructor, course_id: str) -> None:
        with self._store.transaction() as connection:
            hold(connection, "instructors")
            own = connection.scalars(select(teaches.c.course_id).filter_by(instructor_id=instructor.id)).all()
            _set_courses(connection, instructor, [*own, course_id])

    def offer_set_up(self, token: str, life: timedelta) -> None:
        """While there is no instructor, has the other servers accept this one's set-up link."""
        if not self._store.is_sqlite and not self.everyone():
            with self._store.transaction() as connection:
                lapsing.forget(connection, f"set-up:{token}")
                lapsing.note(connection, f"set-up:{token}", self._clock() + life)

    def is_set_up_offered(self, token: str) -> bool:
        with self._store.reading() as connection:
            return bool(lapsing.expiries(connection, f"set-up:{token}", self._clock()))

    def set_password(self, instructor: Instructor, password: str) -> None:
        """Signs them out everywhere, API tokens included."""
        change = update(instructors).where(instructors.c.id == instructor.id)
        change = change.values(password_hash=_checked_hash(password))
        with self._store.transaction() as connection:
            connection.execute(change)
            connection.execute(delete(instructor_tokens).where(instructor_tokens.c.instructor_id == instructor.id))

    def with_password(self, name: str, password: str) -> Instructor | None:
        with self._store.reading() as connection:
            stored = connection.scalar(select(instructors.c.password_hash).where(instructors.c.login == login_of(name)))
        return self.named(name) if passwords.is_right(password, stored) else None

    def new_token(self, instructor: Instructor, life: timedelta = SESSION_LIFE) -> str:
        token, now = secrets.token_urlsafe(32), self._clock()
        row = {"digest": digest_of(token), "instructor_id": instructor.id, "expires_at": now + life}
        with self._store.transaction() as connection:
            connection.execute(delete(instructor_tokens).where(instructor_tokens.c.expires_at <= now))
            connection.execute(insert(instructor_tokens), row)
        return token

    def with_token(self, token: str) -> Instructor | None:
        held = select(instructor_tokens.c.instructor_id).where(
            instructor_tokens.c.digest == digest_of(token), instructor_tokens.c.expires_at > self._clock()
        )
        return next(iter(self._having(instructors.c.id.in_(held))), None)

    def revoke(self, token: str) -> None:
        with self._store.transaction() as connection:
            connection.execute(delete(instructor_tokens).where(instructor_tokens.c.digest == digest_of(token)))

    def _having(self, *conditions: ColumnElement[bool]) -> list[Instructor]:
        query = select(instructors.c.id, instructors.c.name, teaches.c.course_id).outerjoin(teaches).where(*conditions)
        courses: dict[tuple[str, str], list[str]] = {}
        with self._store.reading() as connection:
            for key, name, course in connection.execute(query.order_by(instructors.c.added_at)):
                courses.setdefault((key, name), []).extend(filter(None, [course]))
        return [Instructor(id=key, name=name, courses=tuple(sorted(own))) for (key, name), own in courses.items()]


def _checked_hash(password: str) -> str:
    if not passwords.MIN_LENGTH <= len(password) <= passwords.MAX_LENGTH:
        raise AccountRefused(f"A password has from {passwords.MIN_LENGTH} to {passwords.MAX_LENGTH:,} characters.")
    return passwords.hashed(password)


def _set_courses(connection: Connection, instructor: Instructor, courses: Collection[str]) -> None:
    connection.execute(delete(teaches).where(teaches.c.instructor_id == instructor.id))
    for course in set(courses):
        connection.execute(insert(teaches), {"instructor_id": instructor.id, "course_id": course})
