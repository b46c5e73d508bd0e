"""The retention period, and studies."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("courses", sa.Column("retention_days", sa.Integer))
    op.add_column("snapshots", sa.Column("purged_to", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "studies",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("design", sa.Text, nullable=False),
    )
    op.create_table(
        "participants",
        sa.Column("student_id", sa.String(32), sa.ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("study_id", sa.String(32), sa.ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("arm", sa.String(40), nullable=False),
        sa.Column("pre", sa.Float),
        sa.Column("post", sa.Float),
    )
