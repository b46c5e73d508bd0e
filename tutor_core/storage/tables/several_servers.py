"""What one server could keep to itself, and several must share."""

from sqlalchemy import BigInteger, Column, DateTime, ForeignKey, Integer, LargeBinary, String, Table

from tutor_core.storage.tables.log import metadata

# The latest version of each uploaded course, as a zip file in pieces. On SQLite it is only in the home.
course_archives = Table(
    "course_archives",
    metadata,
    Column("course_id", ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("version", BigInteger, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("piece", LargeBinary, nullable=False),
)

# Hashes of things that count for a while, such as attempts to sign in.
lapsing = Table(
    "lapsing",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("digest", String(64), nullable=False, index=True),
    Column("expires_at", DateTime(timezone=True), nullable=False, index=True),
)

# Each time that an instructor asked for a retraining, which every server then does.
retrainings = Table(
    "retrainings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("asked_at", DateTime(timezone=True), nullable=False),
)
