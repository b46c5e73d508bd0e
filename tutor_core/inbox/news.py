"""What has come into a student's chat without their asking."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Text, bindparam, cast, select

from tutor_core.projections.messages import id_at
from tutor_core.storage.store import Store
from tutor_core.storage.tables import messages, snapshots, turns
from tutor_core.storage.tables.conversations import NOT_WEB

# Every open page keeps asking, so only the turns that it can have missed are looked at.
_RECENT_TURNS = 20
# A turn is dated before it commits, and perhaps by another server's clock.
_FRESH_FOR = timedelta(seconds=10)
_HAS_REPLIES = cast(turns.c.replies, Text) != "[]"
_THEIR_LATEST = (
    select(turns.c.message_id)
    .where(turns.c.student_id == snapshots.c.student_id, turns.c.number > snapshots.c.turn_number - _RECENT_TURNS)
    .where(turns.c.channel == "console", _HAS_REPLIES)
    .order_by(turns.c.number.desc())
    .limit(1)
)
_LATEST = select(snapshots.c.student_id, _THEIR_LATEST.scalar_subquery()).where(
    snapshots.c.student_id.in_(bindparam("students", expanding=True))
)
_RECENT = (
    select(*messages.c["student_id", "turn_number"])
    .where(NOT_WEB, messages.c.channel == "console", messages.c.id > bindparam("since"))
    .subquery()
)
_FRESH = (
    select(turns.c.student_id, turns.c.message_id)
    .join(_RECENT, (_RECENT.c.student_id == turns.c.student_id) & (_RECENT.c.turn_number == turns.c.number))
    .where(_HAS_REPLIES)
    .order_by(turns.c.number)
)


def fresh_interjections(store: Store, now: datetime) -> dict[str, str]:
    """The latest message's id, for each student who has had one in the last few seconds."""
    with store.glancing() as connection:
        return dict(connection.execute(_FRESH, {"since": id_at(now - _FRESH_FOR)}).all())


def latest_interjections(store: Store, student_ids: Sequence[str]) -> dict[str, str | None]:
    with store.glancing() as connection:
        return dict(connection.execute(_LATEST, {"students": student_ids}).all())
