"""Students whom a host site vouches for."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    def course() -> sa.ForeignKey:
        return sa.ForeignKey("courses.id", ondelete="CASCADE")

    op.create_table(
        "host_origins",
        sa.Column("course_id", sa.String(255), course(), primary_key=True),
        sa.Column("origin", sa.String(300), primary_key=True),
    )
    op.create_table(
        "host_secrets",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("course_id", sa.String(255), course(), nullable=False, index=True),
        sa.Column("site", sa.String(100), nullable=False),
        sa.Column("secret", sa.String(200), nullable=False),
        sa.Column("token_key", sa.String(64), nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "host_subjects",
        sa.Column("student_id", sa.String(32), sa.ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("course_id", sa.String(255), course(), nullable=False),
        sa.Column("site", sa.String(100), nullable=False),
        sa.Column("subject", sa.String(255), nullable=False),
        sa.UniqueConstraint("course_id", "site", "subject", name="uq_host_subjects_course_id_site_subject"),
    )
