"""The ways into a course."""

from sqlalchemy import Column, DateTime, ForeignKey, String, Table, Text

from tutor_core.storage.tables.log import metadata

# Revoking a link deletes it.
join_links = Table(
    "join_links",
    metadata,
    Column("code", String(64), primary_key=True),
    Column("course_id", ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
    Column("label", Text, nullable=False),
    Column("made_at", DateTime(timezone=True), nullable=False),
)

# Each signs a browser in as its student. One that expires works once; the others are personal links.
passes = Table(
    "passes",
    metadata,
    Column("secret", String(64), primary_key=True, info={"secret": True}),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", DateTime(timezone=True)),
)

# How the instructor's own lists know a student.
roster = Table(
    "roster",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("email", Text, nullable=False),
    Column("number", Text, nullable=False),
)
