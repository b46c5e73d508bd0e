"""What conversations are searched and filtered by."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ForeignKeyConstraint,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from tutor_core.storage.tables.log import metadata

_FLAGGED = text("flags IS NOT NULL")
# A query has to repeat this for its index to be used.
NOT_WEB = text("channel != 'web'")

# One row for each turn. In SQLite, triggers keep a full-text index of `words`: see storage/full_text.py.
messages = Table(
    "messages",
    metadata,
    # The turn's time in microseconds, or the next that is free. So the table and its full-text index are both in the
    # order of time, whatever order the turns were projected in.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("course_id", String(255), nullable=False),
    Column("topic", String(200)),
    Column("channel", String(20), nullable=False),
    # Both this and `words` have a space on either side of each item.
    Column("flags", Text),
    Column("student_id", String(32), nullable=False),
    Column("turn_number", Integer, nullable=False),
    Column("words", Text, nullable=False, info={"typed": True}),
    # Before and after, for each topic that the turn gave evidence on.
    Column("mastery", JSON(none_as_null=True)),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
    UniqueConstraint("student_id", "turn_number"),
    Index(None, "course_id", "id", "flags", sqlite_where=_FLAGGED, postgresql_where=_FLAGGED),
    Index(None, "channel", "id", sqlite_where=NOT_WEB, postgresql_where=NOT_WEB),
    Index(None, "topic", "id", "course_id", "channel", "flags"),
)
