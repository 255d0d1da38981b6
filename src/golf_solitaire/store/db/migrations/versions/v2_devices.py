"""Add what syncing needs: sync ids, change numbers, dated settings, forks, quotas and drills.

Stored hints change from English text to a code.
"""

import json
import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_DEFAULTS = {"rules": "classic", "decks": 1, "scoring": "golf", "winnable_only": True}
_DEFAULTS |= {"adviser": "solver", "theme": "system", "shortcuts": True}
_PLAYERS = sa.table(
    "players",
    *map(sa.column, ("id", "epoch", "counter")),
    *(sa.column(name, sa.JSON) for name in ("settings", "chosen_at")),
)
_THEIR_GAMES = "FROM games WHERE player_id = players.id"
_WEIGHT = (
    "400 + length(cards) + 1 + length(log) + CASE WHEN hole_number = 1 THEN 450 ELSE 0 END "
    "+ CASE WHEN lines = '' THEN 0 ELSE length(replace(lines, '\n', '...')) + 3 END"
)
_REASONS_TO_DRAW = {
    "loses the win": "draw_to_win",
    "worse score": "draw_to_score",
    "best line found": "draw_on_line",
    "on average": "draw_on_average",
}


def upgrade() -> None:
    site = op.create_table("site", sa.Column("id", sa.Text, primary_key=True))
    op.bulk_insert(site, [{"id": secrets.token_hex(8)}])
    op.create_table("erased", sa.Column("epoch", sa.Text, primary_key=True))
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "drills",
        sa.Column("player_id", sa.Text, owner, primary_key=True),
        sa.Column("changed", sa.BigInteger, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
    )

    _require("players", "epoch", sa.Text, "")
    _require("players", "counter", sa.BigInteger, "0")
    _require("players", "weight", sa.BigInteger, "0")
    _require("players", "active_at", sa.BigInteger, "0")
    _require("players", "chosen_at", sa.JSON, "{}")
    for table in "rounds", "games":
        op.add_column(table, sa.Column("fork_of", sa.Text))
        op.add_column(table, sa.Column("grade", sa.Text))
    op.add_column("games", sa.Column("exposed_at", sa.BigInteger))
    _require("games", "family", sa.Text, "")
    _require("games", "changed", sa.BigInteger, "0")
    _require("games", "aided", sa.Boolean, sa.false())
    _require("games", "listed", sa.Boolean, sa.false())

    op.execute(
        "UPDATE games SET family = coalesce(round_id, id), listed = (kind != 'practice' "
        "AND (begun OR (round_id IS NOT NULL AND status = 'resigned')))"
    )
    connection = op.get_bind()
    for player, settings in connection.execute(sa.select(*_PLAYERS.c["id", "settings"])).all():
        _upgrade_player(connection, player, settings)

    op.execute(
        f"UPDATE players SET weight = coalesce((SELECT sum({_WEIGHT}) {_THEIR_GAMES}), 0), "
        f"active_at = coalesce((SELECT max(acted_at) {_THEIR_GAMES}), created_at)"
    )

    op.drop_index("games_by_round", "games")
    op.create_index("games_by_family", "games", ["player_id", "family"])
    op.create_index("games_by_change", "games", ["player_id", "changed"])
    op.create_index("games_by_deal", "games", ["player_id", "deal"])


def _require(table: str, name: str, kind: Any, default: Any) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))


def _upgrade_player(connection: sa.Connection, player: str, settings: dict[str, Any]) -> None:
    query = "SELECT id, started_at, log, hint FROM games WHERE player_id = :player"
    games = connection.execute(sa.text(f"{query} ORDER BY recency"), {"player": player}).all()
    change = sa.text(
        "UPDATE games SET recency = :number, changed = :number, acted_at = :acted_at, "
        "exposed_at = :exposed_at, hint = :hint WHERE player_id = :player AND id = :id"
    )
    rows = [_summary(game) | {"player": player, "number": n} for n, game in enumerate(games, 1)]
    if rows:
        connection.execute(change, rows)

    # Every setting was stored, chosen or not. Those that differ from the default were chosen.
    chosen = {name: 0 for name, value in settings.items() if value != _DEFAULTS.get(name, False)}
    connection.execute(
        _PLAYERS.update()
        .where(_PLAYERS.c.id == player)
        .values(epoch=secrets.token_hex(8), counter=len(games) + 1, chosen_at=chosen)
    )


def _summary(game: sa.Row[Any]) -> dict[str, object]:
    entries = [entry.partition("@") for entry in game.log.split()]
    times = [(action, game.started_at + int(time)) for action, _, time in entries]
    return {
        "id": game.id,
        "acted_at": max(
            (at for action, at in times if action != "review"), default=game.started_at
        ),
        "exposed_at": next((at for action, at in times if action != "resign"), None),
        "hint": game.hint and _coded(json.loads(game.hint)),
    }


def _coded(hint: dict[str, Any]) -> str:
    text, move = hint.pop("text"), hint["move"]
    if move == "d":
        code = next((code for words, code in _REASONS_TO_DRAW.items() if words in text), "draw")
        return json.dumps(hint | {"code": code, "args": {}})
    rank = text.rpartition("Play the ")[2].split()[0]
    sign = "T" if rank == "10" else rank[0].upper()
    return json.dumps(hint | {"code": "play", "args": {"column": int(move), "rank": sign}})
