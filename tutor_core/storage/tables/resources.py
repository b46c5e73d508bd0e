"""What the resource recommender learns from, and what it has learned."""

from sqlalchemy import (
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from tutor_core.storage.tables.log import metadata

# The materials that students chose, previews aside. It restates the log, with the ids of the time.
choices = Table(
    "choices",
    metadata,
    Column("student_id", String(32), primary_key=True),
    Column("turn_number", Integer, primary_key=True),
    Column("course_id", String(255), nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("topic", String(200), nullable=False),
    Column("material", String(200), nullable=False),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
    Index(None, "course_id", "at"),
)

# A course's live policy. No student is a node of its graph.
resource_policies = Table(
    "resource_policies",
    metadata,
    Column("course_id", String(255), ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("name", String(60), nullable=False),
    # Their names as JSON, in the order of the embeddings' rows.
    Column("nodes", Text, nullable=False),
    # As safetensors.
    Column("weights", LargeBinary, nullable=False),
)
