"""What has come into a student's chat without their asking."""

from sqlalchemy import Text, bindparam, cast, select

from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import snapshots, turns

# Every open page asks every few seconds, so only the turns that it can have missed are looked at.
_RECENT_TURNS = 20
_LAST = select(snapshots.c.turn_number).where(snapshots.c.student_id == bindparam("student")).scalar_subquery()
_LATEST = (
    select(turns.c.message_id)
    .where(turns.c.student_id == bindparam("student"), turns.c.number > _LAST - _RECENT_TURNS)
    .where(turns.c.channel == "console", cast(turns.c.replies, Text) != "[]")
    .order_by(turns.c.number.desc())
    .limit(1)
)


def latest_interjection(store: Store, student: Student) -> str | None:
    """Its message id."""
    with store.reading() as connection:
        return connection.execute(_LATEST, {"student": student.id}).scalar_one_or_none()
