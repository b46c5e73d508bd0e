"""Links with which anyone who has them can join a course."""

import secrets
from datetime import datetime

from sqlalchemy import Connection, delete, insert, select

from tutor_core.storage.tables import join_links
from tutor_core.values import Value


class JoinLink(Value):
    code: str
    label: str
    made_at: datetime


def links_of(connection: Connection, course_id: str) -> list[JoinLink]:
    """Oldest first."""
    query = select(*join_links.c["code", "label", "made_at"]).where(join_links.c.course_id == course_id)
    return [JoinLink(**row) for row in connection.execute(query.order_by(join_links.c.made_at)).mappings()]


def add_link(connection: Connection, course_id: str, label: str, now: datetime) -> JoinLink:
    link = JoinLink(code=secrets.token_hex(8), label=label, made_at=now)
    connection.execute(insert(join_links), {"course_id": course_id, **dict(link)})
    return link


def revoke_link(connection: Connection, course_id: str, code: str) -> bool:
    gone = delete(join_links).where(join_links.c.course_id == course_id, join_links.c.code == code)
    return bool(connection.execute(gone).rowcount)


def admits(connection: Connection, course_id: str, code: str) -> bool:
    given = code.encode(errors="replace")
    return any(secrets.compare_digest(given, link.code.encode()) for link in links_of(connection, course_id))


def course_with_link(connection: Connection, code: str) -> str | None:
    course: str | None = connection.scalar(select(join_links.c.course_id).where(join_links.c.code == code))
    return course
