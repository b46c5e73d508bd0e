"""The tables of: privacy_and_studies."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
