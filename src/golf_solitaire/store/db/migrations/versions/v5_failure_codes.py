"""Replace the sentences that release 1.0 stored for a failed exact review with a code.

Also drop the cached reviews of two decks. They had no odds, and are made again when asked for.
"""

from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.execute("UPDATE reviews SET failure = 'crashed' WHERE failure LIKE '% %'")
    op.execute(
        "DELETE FROM reviews WHERE (player_id, game_id) IN "
        "(SELECT player_id, id FROM games WHERE decks = 2)"
    )
