"""Tables that only restate the log, in a shape that is quick to query."""

from sqlalchemy import Boolean, Column, DateTime, Float, ForeignKeyConstraint, Index, Integer, String, Table, Text

from tutor_core.storage.tables.log import metadata

# One row for each answer to a question, marked or not. Ids are as they were then; the course's lineage has today's.
answers = Table(
    "answers",
    metadata,
    Column("student_id", String(32), primary_key=True),
    Column("turn_number", Integer, primary_key=True),
    Column("course_id", String(255), nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("question", String(200), nullable=False),
    Column("topic", String(200), nullable=False),
    Column("purpose", String(20), nullable=False),
    Column("text", Text, nullable=False, info={"typed": True}),
    Column("verdict", String(20), nullable=False),
    # What the tutor said at the time, where an instructor's correction has changed it.
    Column("original_verdict", String(20)),
    # The first marked try at a fresh question, without help.
    Column("is_own_first_try", Boolean, nullable=False),
    Column("mastery_before", Float, nullable=False),
    Column("mastery_after", Float, nullable=False),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
    Index(None, "course_id", "question"),
)
