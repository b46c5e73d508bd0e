"""Students' accounts in chat apps, and what is on its way from and to them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    def student() -> sa.ForeignKey:
        return sa.ForeignKey("students.id", ondelete="CASCADE")

    def queued() -> list[sa.Column[Any]]:
        return [
            sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
            sa.Column("app", sa.String(20), nullable=False),
            sa.Column("account", sa.String(64), nullable=False),
            sa.Column("student_id", sa.String(32), student(), index=True),
            sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        ]

    op.create_table(
        "chat_accounts",
        sa.Column("student_id", sa.String(32), student(), primary_key=True),
        sa.Column("app", sa.String(20), primary_key=True),
        sa.Column("account", sa.String(64), nullable=False),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.Column("is_origin", sa.Boolean, nullable=False),
        sa.Index("ix_chat_accounts_app_account", "app", "account"),
    )
    op.create_table(
        "chat_arrivals",
        *queued(),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("event", sa.String(64), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("button", sa.String(100)),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("message_id", sa.String(100)),
        sa.Index("ix_chat_arrivals_app_account", "app", "account"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "chat_outbox",
        *queued(),
        sa.Column("turn_number", sa.Integer),
        sa.Column("notice", sa.JSON),
        sa.Column("posts_sent", sa.Integer, nullable=False, server_default="0"),
        sa.Column("is_held", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Index("ix_chat_outbox_app_is_held_account", "app", "is_held", "account"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "chat_marks",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False, index=True),
    )
    op.create_table(
        "chat_leases",
        sa.Column("app", sa.String(20), primary_key=True),
        sa.Column("holder", sa.String(32), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
