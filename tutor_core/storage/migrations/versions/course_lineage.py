"""The ids that each course has had."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("courses", sa.Column("lineage", sa.Text))
