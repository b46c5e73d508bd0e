"""A row for each turn to search and filter by, and SQLite's full-text index of it."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ADD = "INSERT INTO message_search (rowid, words) SELECT new.id, new.words WHERE new.words != '';"
_REMOVE = """INSERT INTO message_search (message_search, rowid, words)
    SELECT 'delete', old.id, old.words WHERE old.words != '';"""
_FULL_TEXT = (
    # The words come ready split, so only a space separates them.
    """CREATE VIRTUAL TABLE message_search USING fts5(words, content='', columnsize=0,
    tokenize="unicode61 remove_diacritics 0 categories 'L* M* N* P* S* C*'")""",
    f"CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN {_ADD} END",
    f"CREATE TRIGGER message_erased AFTER DELETE ON messages BEGIN {_REMOVE} END",
    f"CREATE TRIGGER message_changed AFTER UPDATE OF id, words ON messages BEGIN {_REMOVE} {_ADD} END",
)


def upgrade() -> None:
    op.create_table(
        "messages",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False),
        sa.Column("course_id", sa.String(255), nullable=False),
        sa.Column("topic", sa.String(200)),
        sa.Column("channel", sa.String(20), nullable=False),
        sa.Column("flags", sa.Text),
        sa.Column("student_id", sa.String(32), nullable=False),
        sa.Column("turn_number", sa.Integer, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("mastery", sa.JSON),
        sa.ForeignKeyConstraint(
            ["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"
        ),
        sa.UniqueConstraint("student_id", "turn_number"),
    )
    flagged, not_web = sa.text("flags IS NOT NULL"), sa.text("channel != 'web'")
    op.create_index(None, "messages", ["course_id", "id", "flags"], sqlite_where=flagged, postgresql_where=flagged)
    op.create_index(None, "messages", ["channel", "id"], sqlite_where=not_web, postgresql_where=not_web)
    op.create_index(None, "messages", ["topic", "id", "course_id", "channel", "flags"])
    if op.get_bind().dialect.name == "sqlite":
        for statement in _FULL_TEXT:
            op.execute(statement)
