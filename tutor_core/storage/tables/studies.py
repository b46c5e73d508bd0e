"""Studies, and the students in them."""

from sqlalchemy import Column, DateTime, Float, ForeignKey, Integer, String, Table, Text

from tutor_core.storage.tables.log import metadata

studies = Table(
    "studies",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("course_id", ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("design", Text, nullable=False),
)

participants = Table(
    "participants",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("study_id", ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
    # In the order of assignment.
    Column("position", Integer, nullable=False),
    Column("arm", String(40), nullable=False),
    Column("pre", Float),
    Column("post", Float),
)
