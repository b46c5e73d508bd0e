"""The student whom an identity names, and their token.

The token is signed and not stored, so none piles up. It ends by itself, or with the student or the secret.
"""

import hashlib
import hmac
import re
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from tutor_core.hosts.identities import Identity, IdentityRefused
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store, insert_student
from tutor_core.storage.tables import students
from tutor_core.storage.tables.host_sites import host_secrets, host_subjects

TOKEN_LIFE = timedelta(hours=2)

_TOKEN = re.compile(
    r"(?P<signed>(?P<secret>\w{1,16})\.(?P<student>\w{1,32})\.(?P<ends>\d{1,12}))\.(?P<seal>\w{64})", re.A
)
_STUDENTS = select(*students.c[tuple(Student.model_fields)])
_HOLDER = (
    _STUDENTS.add_columns(host_secrets.c.token_key)
    .join(host_secrets, host_secrets.c.course_id == students.c.course_id)
    .where(students.c.id == bindparam("student"), host_secrets.c.id == bindparam("secret"))
)


def known_student(store: Store, identity: Identity) -> Student | None:
    """Under the name that the site now gives them."""
    query = _STUDENTS.join(host_subjects, host_subjects.c.student_id == students.c.id)
    query = query.where(*(host_subjects.c[name] == value for name, value in _key(identity).items()))
    with store.reading() as connection:
        row = connection.execute(query).mappings().first()
    if row is None:
        return None
    student = Student(**row)
    if identity.name in (None, student.name):
        return student
    with store.transaction() as connection:
        connection.execute(update(students).filter_by(id=student.id).values(name=identity.name))
    return student.but(name=identity.name)


def student_for(store: Store, identity: Identity, now: datetime) -> Student:
    """Joins them if they are new. Of two requests that race, one breaks the unique key and leaves nothing behind."""
    if student := known_student(store, identity):
        return student
    with suppress(IntegrityError), store.transaction() as connection:
        added = insert_student(connection, identity.course_id, identity.name or identity.subject[:100], now)
        connection.execute(insert(host_subjects), {"student_id": added.id, **_key(identity)})
    if student := known_student(store, identity):
        return student
    raise IdentityRefused("The course or the student has just been removed.")


def token_for(store: Store, identity: Identity, student: Student, now: datetime) -> str:
    with store.reading() as connection:
        key = connection.scalar(select(host_secrets.c.token_key).filter_by(id=identity.secret_id))
    if key is None:
        raise IdentityRefused("The identity's secret has just been revoked.")
    signed = f"{identity.secret_id}.{student.id}.{int((now + TOKEN_LIFE).timestamp())}"
    return f"{signed}.{_seal(key, signed)}"


def is_vouched(token: str) -> bool:
    """No other token has a dot."""
    return "." in token


def token_holder(store: Store, token: str, now: datetime) -> Student | None:
    parts = _TOKEN.fullmatch(token)
    if parts is None or int(parts["ends"]) <= now.timestamp():
        return None
    with store.glancing() as connection:
        row = connection.execute(_HOLDER, {"student": parts["student"], "secret": parts["secret"]}).mappings().first()
    if row is None or not hmac.compare_digest(parts["seal"], _seal(row["token_key"], parts["signed"])):
        return None
    return Student(**{field: row[field] for field in Student.model_fields})


def _key(identity: Identity) -> dict[str, str]:
    return identity.model_dump(include={"course_id", "site", "subject"})


def _seal(key: str, signed: str) -> str:
    return hmac.new(key.encode(), signed.encode(), hashlib.sha256).hexdigest()
