"""Who may open the console, and for which courses."""

from sqlalchemy import Column, DateTime, ForeignKey, String, Table, Text

from tutor_core.storage.tables.log import metadata

instructors = Table(
    "instructors",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    # The name as it is compared at sign-in.
    Column("login", String(200), nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
)

teaches = Table(
    "teaches",
    metadata,
    Column("instructor_id", ForeignKey("instructors.id", ondelete="CASCADE"), primary_key=True),
    Column("course_id", String(255), primary_key=True),
)

# Browser sessions and API tokens.
instructor_tokens = Table(
    "instructor_tokens",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("instructor_id", ForeignKey("instructors.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", DateTime(timezone=True), nullable=False),
)
