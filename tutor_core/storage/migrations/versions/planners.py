"""Each course's trained planners, and its instructor's choice among them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    columns: dict[str, list[sa.Column[Any]]] = {
        "planners": [
            sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
            sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
            sa.Column("record", sa.Text, nullable=False),
            sa.Column("weights", sa.LargeBinary, nullable=False),
        ],
        "planner_settings": [
            sa.Column("revision", sa.Integer, nullable=False),
            sa.Column("wish", sa.String(20), nullable=False),
            sa.Column("explores", sa.Boolean, nullable=False),
        ],
    }
    for table, own in columns.items():
        of_a_course = sa.ForeignKey("courses.id", ondelete="CASCADE")
        op.create_table(table, sa.Column("course_id", sa.String(255), of_a_course, primary_key=True), *own)
