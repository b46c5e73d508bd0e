"""Courses, students, and the log of their turns."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

courses = Table(
    "courses",
    metadata,
    Column("id", String(255), primary_key=True),
    Column("access_key", String(64), nullable=False),
    Column("lineage", Text),
    Column("retention_days", Integer),
    Column("is_uploaded", Boolean, nullable=False, server_default=false()),
    # See storage/revisions.py.
    Column("revision", String(16), nullable=False, server_default=""),
    # The version that `course_archives` holds.
    Column("upload", BigInteger),
)

# Deleting a student deletes their tokens, turns, events and snapshot.
students = Table(
    "students",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("course_id", ForeignKey("courses.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("joined_at", DateTime(timezone=True), nullable=False),
    # An instructor trying the course out, who is kept out of every figure.
    Column("is_preview", Boolean, nullable=False, server_default=false()),
)

credentials = Table(
    "credentials",
    metadata,
    Column("digest", String(64), primary_key=True, info={"secret": True}),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), nullable=False, index=True),
)

turns = Table(
    "turns",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("message_id", String(100), nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("text", Text, nullable=False),
    Column("pressed", Boolean, nullable=False),
    Column("intent", String(40), nullable=False),
    Column("confidence", Float, nullable=False),
    Column("replies", JSON, nullable=False),
    Column("moves", JSON, nullable=False),
    Column("channel", String(20), nullable=False, server_default="web"),
    UniqueConstraint("student_id", "message_id"),
)

events = Table(
    "events",
    metadata,
    Column("student_id", String(32), primary_key=True),
    Column("turn_number", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", String(40), nullable=False),
    Column("data", JSON, nullable=False),
    Column("course_version", String(40), nullable=False),
    Column("model_version", String(40), nullable=False),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("turn_number", Integer, nullable=False),
    Column("learner", Text, nullable=False),
    # The last turn whose words the retention period has removed.
    Column("purged_to", Integer, nullable=False, server_default="0"),
    # False while the student has turns that the projections have not seen.
    Column("is_projected", Boolean, nullable=False, server_default=false()),
    # What the tutor has just asked for or proposed, if anything.
    Column("slots", Text),
)

# Numbers drawn from a template, shared by everyone who drew them. Nothing here is personal.
plots = Table(
    "plots",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("plot", Text, nullable=False),
)
