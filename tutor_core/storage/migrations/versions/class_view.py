"""The class view's running totals: mastery by topic and over time, first tries, and wrong answers."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    def student() -> sa.Column[str]:
        return sa.Column(
            "student_id", sa.String(32), sa.ForeignKey("students.id", ondelete="CASCADE"), primary_key=True
        )

    def turn() -> list[sa.schema.SchemaItem]:
        return [
            sa.Column("student_id", sa.String(32), primary_key=True),
            sa.Column("turn_number", sa.Integer, primary_key=True),
            sa.ForeignKeyConstraint(
                ["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"
            ),
        ]

    op.create_table(
        "mastery_rows",
        student(),
        sa.Column("layout", sa.String(16), nullable=False),
        sa.Column("cells", sa.Text, nullable=False),
        sa.Column("strays", sa.Text, nullable=False),
    )
    op.create_table(
        "milestones",
        *turn(),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("mastered", sa.Integer, nullable=False),
    )
    op.create_table(
        "tallies",
        student(),
        sa.Column("question", sa.String(200), primary_key=True),
        sa.Column("course_id", sa.String(255), nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("rights", sa.Integer, nullable=False),
        sa.Column("first_right", sa.Integer, nullable=False),
        sa.Column("key_mark", sa.String(16), nullable=False),
        sa.Index("ix_tallies_totals", "course_id", "question", "key_mark", "tries", "rights", "first_right"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "wrong_answers",
        *turn(),
        sa.Column("listed", sa.JSON, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
