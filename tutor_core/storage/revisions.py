"""A mark on each course that changes with its corrections and studies, so that every server's copy of them is exact."""

import secrets

from sqlalchemy import Connection, select, update

from tutor_core.storage.store import Store
from tutor_core.storage.tables import courses


def revision_of(store: Store, course_id: str) -> str:
    with store.reading() as connection:
        return connection.scalar(select(courses.c.revision).where(courses.c.id == course_id)) or ""


def revise(connection: Connection, course_id: str) -> None:
    """First in the transaction that makes the change, as it also waits for any other change to the course."""
    connection.execute(update(courses).where(courses.c.id == course_id).values(revision=secrets.token_hex(8)))
