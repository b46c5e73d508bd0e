"""Join links that can be revoked, personal links, the roster, and uploaded courses."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    def student() -> sa.ForeignKey:
        return sa.ForeignKey("students.id", ondelete="CASCADE")

    op.create_table(
        "join_links",
        sa.Column("code", sa.String(64), primary_key=True),
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.execute("INSERT INTO join_links SELECT join_code, id, 'Class link', CURRENT_TIMESTAMP FROM courses")
    op.drop_column("courses", "join_code")
    op.add_column("courses", sa.Column("is_uploaded", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "passes",
        sa.Column("secret", sa.String(64), primary_key=True),
        sa.Column("student_id", sa.String(32), student(), nullable=False, index=True),
        sa.Column("expires_at", sa.DateTime(timezone=True)),
    )
    op.create_table(
        "roster",
        sa.Column("student_id", sa.String(32), student(), primary_key=True),
        sa.Column("email", sa.Text, nullable=False),
        sa.Column("number", sa.Text, nullable=False),
    )
