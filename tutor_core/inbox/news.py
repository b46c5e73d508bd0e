"""What has come into a student's chat without their asking."""

from collections.abc import Sequence

from sqlalchemy import Text, bindparam, cast, select

from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import snapshots, turns

# Every open page asks every few seconds, so only the turns that it can have missed are looked at.
_RECENT_TURNS = 20
_THEIR_LATEST = (
    select(turns.c.message_id)
    .where(turns.c.student_id == snapshots.c.student_id, turns.c.number > snapshots.c.turn_number - _RECENT_TURNS)
    .where(turns.c.channel == "console", cast(turns.c.replies, Text) != "[]")
    .order_by(turns.c.number.desc())
    .limit(1)
)
_LATEST = select(snapshots.c.student_id, _THEIR_LATEST.scalar_subquery()).where(
    snapshots.c.student_id.in_(bindparam("students", expanding=True))
)


def latest_interjection(store: Store, student: Student) -> str | None:
    """Its message id."""
    return latest_interjections(store, [student.id]).get(student.id)


def latest_interjections(store: Store, student_ids: Sequence[str]) -> dict[str, str | None]:
    with store.glancing() as connection:
        return dict(connection.execute(_LATEST, {"students": student_ids}).all())
