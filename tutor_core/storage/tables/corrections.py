"""Instructors' corrections, and their labels on misread messages."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from tutor_core.storage.tables.log import metadata


def _of_a_turn() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE")


corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("course_id", ForeignKey("courses.id"), nullable=False, index=True),
    Column("kind", String(20), nullable=False),
    # Its id at the time; the course's lineage has today's.
    Column("question", String(200), nullable=False),
    Column("detail", Text, nullable=False),
    # Only an override is about one student's answer.
    Column("student_id", String(32)),
    Column("turn_number", Integer),
    Column("made_by", Text, nullable=False),
    Column("made_at", DateTime(timezone=True), nullable=False),
    Column("undone_by", Text),
    Column("undone_at", DateTime(timezone=True)),
    _of_a_turn(),
    Index(None, "student_id", "turn_number"),
    # The log names corrections, so an erased one's id is not used again.
    sqlite_autoincrement=True,
)

# The students whom a correction, or its undoing, may move. Those still due are the queue of work.
recounts = Table(
    "recounts",
    metadata,
    Column("correction_id", ForeignKey("corrections.id", ondelete="CASCADE"), primary_key=True),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("is_undoing", Boolean, primary_key=True),
    Column("is_due", Boolean, nullable=False, index=True),
    Column("has_moved", Boolean, nullable=False),
)

# The turns whose message was not understood, or only just.
doubts = Table(
    "doubts",
    metadata,
    Column("student_id", String(32), primary_key=True),
    Column("turn_number", Integer, primary_key=True),
    Column("course_id", String(255), nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    _of_a_turn(),
    Index(None, "course_id", "at"),
)

labels = Table(
    "labels",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("student_id", String(32), nullable=False),
    Column("turn_number", Integer, nullable=False),
    Column("text", Text, nullable=False, info={"typed": True}),
    Column("intent", String(40), nullable=False),
    Column("made_by", Text, nullable=False),
    Column("made_at", DateTime(timezone=True), nullable=False),
    _of_a_turn(),
    UniqueConstraint("student_id", "turn_number"),
)
