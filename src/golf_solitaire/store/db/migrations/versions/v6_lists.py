"""Keep each player's lists, and which player a device left when it entered a recovery code."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "lists",
        sa.Column("player_id", sa.Text, owner, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    version = sa.Column("lists_version", sa.BigInteger, nullable=False, server_default="0")
    op.add_column("players", version)
    op.add_column("players", sa.Column("left_for", sa.Text))
    op.create_index("players_by_left_for", "players", ["left_for"])
