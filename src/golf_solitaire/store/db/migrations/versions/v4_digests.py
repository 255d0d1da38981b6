"""Digests, the time of an erasure, stuck holes that stay stuck once left, and former members."""

import json
import time
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

from golf_solitaire.club.play.hole import Hole
from golf_solitaire.game.deals import lay_out
from golf_solitaire.game.rules import Rules

revision = "4"
down_revision = "3"


def upgrade() -> None:
    # The latest that an earlier erasure can have been, so that nothing erased comes back.
    now = str(time.time_ns() // 10**6)
    for table, name, kind, default in (
        ("erased", "erased_at", sa.BigInteger(), now),
        ("players", "digest", sa.BigInteger(), "0"),
        ("games", "closed", sa.Boolean(), sa.false()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.execute("UPDATE games SET closed = TRUE WHERE status IN ('won', 'resigned')")

    op.create_table(
        "league_former_members",
        sa.Column("id", sa.Text, primary_key=True),
        *(
            sa.Column(name, sa.Text, sa.ForeignKey(whole, ondelete="CASCADE"), nullable=False)
            for name, whole in (("league_id", "leagues.id"), ("player_id", "players.id"))
        ),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.Column("left_at", sa.BigInteger, nullable=False),
        sa.Index("league_former_members_by_league", "league_id"),
        sa.Index("league_former_members_by_player", "player_id"),
    )

    connection = op.get_bind()
    for player in connection.scalars(sa.text("SELECT id FROM players")).all():
        _find_stuck_holes(connection, player)
        change = sa.text("UPDATE players SET digest = :digest WHERE id = :player")
        connection.execute(change, {"player": player, "digest": _digest(connection, player)})


def _find_stuck_holes(connection: sa.Connection, player: str) -> None:
    """Leaving one appended a resignation, which was read as its ending and its date."""
    query = sa.text(
        "SELECT id, rules, cards, started_at, log FROM games "
        "WHERE player_id = :player AND status = 'resigned'"
    )
    change = sa.text(
        "UPDATE games SET status = 'stuck', acted_at = :at WHERE player_id = :player AND id = :id"
    )
    for game in connection.execute(query, {"player": player}).all():
        entries = (entry.split("@") for entry in game.log.split())
        play = [entry for entry in entries if entry[0] not in ("resign", "review")]
        start = lay_out(game.cards.split(), Rules(game.rules))
        if Hole(start, (action for action, _ in play)).position.is_over:
            at = game.started_at + int(play[-1][1])
            connection.execute(change, {"player": player, "id": game.id, "at": at})


def _digest(connection: sa.Connection, player: str) -> int:
    texts = []
    for table, columns in (
        ("games", "id, started_at, cards, log, lines, CAST(aided AS INTEGER), grade"),
        ("rounds", "id, deals, CAST(abandoned AS INTEGER)"),
        ("drills", "CAST(progress AS TEXT)"),
    ):
        query = sa.text(f"SELECT {columns} FROM {table} WHERE player_id = :player")
        rows = connection.execute(query, {"player": player})
        texts += [_drills(*row) if table == "drills" else " ".join(map(str, row)) for row in rows]
    return sum(int(sha256(text.encode()).hexdigest(), 16) for text in texts) % 2**48


def _drills(progress: str) -> str:
    return " ".join("{position} {answered_at} {step}".format(**one) for one in json.loads(progress))
