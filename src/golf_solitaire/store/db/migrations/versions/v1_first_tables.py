"""Players, their secrets, rounds, games and reviews."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _owned() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "players",
        *_required(sa.Text, "id"),
        *_required(sa.BigInteger, "created_at"),
        *_required(sa.JSON, "settings"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "secrets",
        *_required(sa.Text, "hash", "player_id", "kind"),
        sa.PrimaryKeyConstraint("hash"),
        _owned(),
    )
    op.create_index("secrets_by_player", "secrets", ["player_id"])
    op.create_table(
        "rounds",
        *_required(sa.Text, "player_id", "id", "rules", "scoring", "deals"),
        *_required(sa.Integer, "decks"),
        *_required(sa.BigInteger, "started_at"),
        *_required(sa.Boolean, "winnable_only", "abandoned"),
        sa.PrimaryKeyConstraint("player_id", "id"),
        _owned(),
    )
    op.create_table(
        "games",
        *_required(sa.Text, "player_id", "id", "kind", "deal", "rules", "scoring", "status"),
        *_required(sa.Integer, "decks", "utc_offset", "best", "version"),
        *_required(sa.Integer, "score", "tally", "longest_run"),
        *_required(sa.BigInteger, "started_at", "acted_at", "recency"),
        *_required(sa.Boolean, "by_number", "begun", "helped"),
        sa.Column("day", sa.Date),
        sa.Column("round_id", sa.Text),
        sa.Column("hole_number", sa.Integer),
        # The long columns come last, where SQLite need not read them for a summary.
        sa.Column("hint", sa.Text),
        *_required(sa.Text, "cards", "lines", "log"),
        sa.PrimaryKeyConstraint("player_id", "id"),
        _owned(),
    )
    op.create_index("games_by_recency", "games", ["player_id", "recency"])
    op.create_index("games_by_round", "games", ["player_id", "round_id"])
    op.create_table(
        "reviews",
        *_required(sa.Text, "player_id", "game_id", "moves"),
        *_required(sa.JSON, "findings"),
        sa.Column("job", sa.Text),
        sa.Column("progress", sa.Float),
        sa.Column("heard_at", sa.BigInteger),
        sa.Column("failure", sa.Text),
        sa.PrimaryKeyConstraint("player_id", "game_id"),
        sa.ForeignKeyConstraint(
            ["player_id", "game_id"], ["games.player_id", "games.id"], ondelete="CASCADE"
        ),
    )
