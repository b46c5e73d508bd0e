"""Instructors' corrections, their labels on misread messages, and an answer's first verdict."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _of_a_turn() -> sa.ForeignKeyConstraint:
    columns = ["student_id", "turn_number"]
    return sa.ForeignKeyConstraint(columns, ["turns.student_id", "turns.number"], ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("answers", sa.Column("original_verdict", sa.String(20)))
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id"), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("question", sa.String(200), nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("student_id", sa.String(32)),
        sa.Column("turn_number", sa.Integer),
        sa.Column("made_by", sa.Text, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("undone_by", sa.Text),
        sa.Column("undone_at", sa.DateTime(timezone=True)),
        _of_a_turn(),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "recounts",
        sa.Column("correction_id", sa.Integer, sa.ForeignKey("corrections.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("student_id", sa.String(32), sa.ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("is_undoing", sa.Boolean, primary_key=True),
        sa.Column("is_due", sa.Boolean, nullable=False),
        sa.Column("has_moved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "doubts",
        sa.Column("student_id", sa.String(32), primary_key=True),
        sa.Column("turn_number", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.String(255), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        _of_a_turn(),
    )
    op.create_table(
        "labels",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("student_id", sa.String(32), nullable=False),
        sa.Column("turn_number", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("intent", sa.String(40), nullable=False),
        sa.Column("made_by", sa.Text, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        _of_a_turn(),
        sa.UniqueConstraint("student_id", "turn_number"),
    )
    for table, *columns in (
        ("corrections", "course_id"),
        ("corrections", "student_id", "turn_number"),
        ("recounts", "student_id"),
        ("recounts", "is_due"),
        ("doubts", "course_id", "at"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)
