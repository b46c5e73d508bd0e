"""Instructors, the channel of each turn, previews, and answers as a table of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    def instructor() -> sa.ForeignKey:
        return sa.ForeignKey("instructors.id", ondelete="CASCADE")

    op.create_table(
        "instructors",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("login", sa.String(200), nullable=False),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("added_at", sa.DateTime(timezone=True), nullable=False),
        sa.UniqueConstraint("login", name="uq_instructors_login"),
    )
    op.create_table(
        "teaches",
        sa.Column("instructor_id", sa.String(32), instructor(), primary_key=True),
        sa.Column("course_id", sa.String(255), primary_key=True),
    )
    op.create_table(
        "instructor_tokens",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("instructor_id", sa.String(32), instructor(), nullable=False, index=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.add_column("turns", sa.Column("channel", sa.String(20), nullable=False, server_default="web"))
    op.add_column("students", sa.Column("is_preview", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("snapshots", sa.Column("is_projected", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "answers",
        sa.Column("student_id", sa.String(32), primary_key=True),
        sa.Column("turn_number", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.String(255), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("question", sa.String(200), nullable=False),
        sa.Column("topic", sa.String(200), nullable=False),
        sa.Column("purpose", sa.String(20), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("verdict", sa.String(20), nullable=False),
        sa.Column("is_own_first_try", sa.Boolean, nullable=False),
        sa.Column("mastery_before", sa.Float, nullable=False),
        sa.Column("mastery_after", sa.Float, nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"
        ),
        sa.Index("ix_answers_course_id_question", "course_id", "question"),
    )
