"""Removes what could not be answered or delivered for too long, as when an app was switched off."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select

from tutor_core.storage.store import Store
from tutor_core.storage.tables import courses, students
from tutor_core.storage.tables.chat_apps import chat_arrivals, chat_marks, chat_outbox

LONGEST_WAIT = timedelta(days=30)


def forget_stale_chats(store: Store, now: datetime) -> None:
    """A course's retention period holds here too, where it is shorter."""
    with store.transaction() as connection:
        connection.execute(delete(chat_marks).where(chat_marks.c.expires_at <= now))
        periods = connection.execute(select(*courses.c["id", "retention_days"]).where(courses.c.retention_days > 0))
        for course, days in [(None, LONGEST_WAIT.days), *periods]:
            for table in (chat_arrivals, chat_outbox):
                stale = delete(table).where(table.c.at < now - timedelta(days=days))
                theirs = table.c.student_id.in_(select(students.c.id).where(students.c.course_id == course))
                connection.execute(stale.where(theirs) if course else stale)
