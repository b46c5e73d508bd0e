"""The inbox, saved answers, and each course's pointer to help."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "inbox_items",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.String(255), nullable=False),
        sa.Column("student_id", sa.String(32), nullable=False),
        sa.Column("turn_number", sa.Integer, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("cause", sa.String(200), nullable=False),
        sa.Column("times", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("earlier_text", sa.Text, nullable=False),
        sa.Column("topic", sa.String(200)),
        sa.Column("problem", sa.Text),
        sa.Column("answer_turn", sa.Integer),
        sa.Column("closed_at", sa.DateTime(timezone=True)),
        sa.Column("outcome", sa.String(20)),
        sa.Column("reply_turn", sa.Integer),
        sa.ForeignKeyConstraint(
            ["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"
        ),
        sa.Index("ix_inbox_items_course_id_closed_at_kind_cause_at", "course_id", "closed_at", "kind", "cause", "at"),
        sa.Index("ix_inbox_items_student_id_turn_number", "student_id", "turn_number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "inbox_tallies",
        sa.Column("student_id", sa.String(32), sa.ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.String(20), primary_key=True),
        sa.Column("cause", sa.String(200), primary_key=True),
        sa.Column("tally", sa.Integer, nullable=False),
    )
    op.create_table(
        "saved_answers",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id"), nullable=False, index=True),
        sa.Column("wording", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("times_given", sa.Integer, nullable=False),
    )
    op.create_table(
        "help_pointers",
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id"), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
