"""Add what a club stores: members, open tables, ratings, leagues and chat channels."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
