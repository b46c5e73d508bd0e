"""What several servers must share, and PostgreSQL's full-text index."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

# The words come ready split. An index entry has a limit, so each is known by its first 40 characters.
_FULL_TEXT = r"""CREATE INDEX message_search ON messages USING gin
    (array_to_tsvector(string_to_array(btrim(regexp_replace(words, '([^ ]{40})[^ ]+', '\1', 'g')), ' ')))"""


def upgrade() -> None:
    op.add_column("snapshots", sa.Column("slots", sa.Text))
    op.add_column("courses", sa.Column("revision", sa.String(16), nullable=False, server_default=""))
    op.add_column("courses", sa.Column("upload", sa.BigInteger))
    op.create_table(
        "course_archives",
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.BigInteger, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("piece", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "lapsing",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False, index=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False, index=True),
    )
    op.create_table(
        "retrainings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_FULL_TEXT)
