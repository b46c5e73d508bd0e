"""Courses, students, turns, events, snapshots and plots."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _student(primary_key: bool = False) -> sa.Column[str]:
    owner = sa.ForeignKey("students.id", ondelete="CASCADE")
    return sa.Column("student_id", sa.String(32), owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "courses",
        sa.Column("id", sa.String(255), primary_key=True),
        sa.Column("join_code", sa.String(64), nullable=False),
        sa.Column("access_key", sa.String(64), nullable=False),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table("credentials", sa.Column("digest", sa.String(64), primary_key=True), _student())
    op.create_index("ix_credentials_student_id", "credentials", ["student_id"])
    op.create_table(
        "turns",
        _student(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("message_id", sa.String(100), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("pressed", sa.Boolean, nullable=False),
        sa.Column("intent", sa.String(40), nullable=False),
        sa.Column("confidence", sa.Float, nullable=False),
        sa.Column("replies", sa.JSON, nullable=False),
        sa.Column("moves", sa.JSON, nullable=False),
        sa.UniqueConstraint("student_id", "message_id"),
    )
    op.create_table(
        "events",
        sa.Column("student_id", sa.String(32), primary_key=True),
        sa.Column("turn_number", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("course_version", sa.String(40), nullable=False),
        sa.Column("model_version", sa.String(40), nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"
        ),
    )
    op.create_table(
        "snapshots",
        _student(primary_key=True),
        sa.Column("turn_number", sa.Integer, nullable=False),
        sa.Column("learner", sa.Text, nullable=False),
    )
    op.create_table(
        "plots", sa.Column("id", sa.String(32), primary_key=True), sa.Column("plot", sa.Text, nullable=False)
    )
