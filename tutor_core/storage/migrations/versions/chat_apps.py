"""Students' accounts in chat apps, and the outbox."""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
