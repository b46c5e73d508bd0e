"""Secrets that sign a browser or an app in as a student: personal links, codes for another device, and previews."""

import re
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, or_, select

from tutor_core.chats.accounts import unlink
from tutor_core.setbacks import TooFast
from tutor_core.storage.locks import hold_students
from tutor_core.storage.quotas import Quota, draw
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store, digest_of
from tutor_core.storage.tables import credentials, passes, students

CODE_LIFE = timedelta(minutes=15)
PREVIEW_NAME = "Preview (not counted)"
_TOKENS_A_DAY = 200

# With no letter that could be taken for another or for a digit. Twelve of them are too many to guess.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH, LINK_LENGTH = 12, 28


def add_personal_pass(connection: Connection, student_id: str) -> str:
    secret = _secret(LINK_LENGTH)
    connection.execute(insert(passes), {"secret": secret, "student_id": student_id})
    return secret


def renew_personal_pass(store: Store, student: Student) -> str:
    """If they had one, it may have leaked: it stops working, and every browser and app is signed out."""
    theirs = passes.c.student_id == student.id
    with store.transaction() as connection:
        hold_students(connection, [student.id])
        if connection.execute(delete(passes).where(theirs, passes.c.expires_at.is_(None))).rowcount:
            connection.execute(delete(passes).where(theirs))
            connection.execute(delete(credentials).where(credentials.c.student_id == student.id))
            unlink(connection, student)
        return add_personal_pass(connection, student.id)


def one_time_code(store: Store, student: Student, now: datetime) -> str:
    with store.transaction() as connection:
        return add_one_time_code(connection, student, now)


def add_one_time_code(connection: Connection, student: Student, now: datetime) -> str:
    """In groups, to be typed. It replaces their last one."""
    secret = _secret(CODE_LENGTH)
    hold_students(connection, [student.id])
    connection.execute(delete(passes).where(passes.c.student_id == student.id, passes.c.expires_at.is_not(None)))
    connection.execute(insert(passes), {"secret": secret, "student_id": student.id, "expires_at": now + CODE_LIFE})
    return "-".join(re.findall("....", secret.upper()))


def preview_code(store: Store, course_id: str, instructor_id: str, now: datetime) -> str:
    """For a new student who is in no figure. The instructor's last one goes."""
    credential = f"preview:{instructor_id}/{course_id}"
    if earlier := store.student_with(credential):
        with store.transaction() as connection:
            hold_students(connection, [earlier.id])
            connection.execute(delete(students).where(students.c.id == earlier.id))
    return one_time_code(store, store.add_student(course_id, PREVIEW_NAME, credential, now, is_preview=True), now)


def redeem(store: Store, course_id: str, typed: str, now: datetime) -> str | None:
    """A new token for the student whose pass this is."""
    with store.transaction() as connection:
        student = use_pass(connection, [course_id], typed, now)
        if student is None:
            return None
        # Each token is a row for good.
        if wait := draw(connection, [Quota(f"tokens:{student.id}", _TOKENS_A_DAY, timedelta(days=1))], now):
            minutes = wait.seconds // 60 + 1
            raise TooFast(f"You have signed in very often today. Try again in {minutes} min.", 60 * minutes)
        token = secrets.token_urlsafe(32)
        connection.execute(insert(credentials), {"digest": digest_of(f"token:{token}"), "student_id": student.id})
    return token


def use_pass(connection: Connection, course_ids: Collection[str], typed: str, now: datetime) -> Student | None:
    """The student whose pass this is, in one of these courses. A one-time code is used up."""
    secret = re.sub(r"[^a-z0-9]", "", typed.lower())
    is_live = or_(passes.c.expires_at.is_(None), passes.c.expires_at > now)
    query = select(*students.c[tuple(Student.model_fields)], passes.c.expires_at).join(passes)
    found = connection.execute(query.where(passes.c.secret == secret, is_live)).mappings().first()
    if found is None or found["course_id"] not in course_ids:
        return None
    if found["expires_at"] and not connection.execute(delete(passes).where(passes.c.secret == secret)).rowcount:
        return None
    return Student(**{name: found[name] for name in Student.model_fields})


def _secret(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
