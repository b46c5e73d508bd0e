"""Each course's fitted student models."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    def course() -> sa.Column[str]:
        return sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)

    op.create_table(
        "fits",
        course(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("made_by", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("based_on", sa.Integer, nullable=False),
        sa.Column("report", sa.Text, nullable=False),
        sa.Column("learned", sa.Text),
    )
    op.create_table(
        "live_fits",
        course(),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("fitting_at", sa.DateTime(timezone=True)),
        sa.Column("failure", sa.Text, nullable=False),
    )
