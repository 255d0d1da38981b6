"""Storing and finding rounds."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, delete, select

from golf_solitaire.club.play.rounds import Round
from golf_solitaire.store.db.database import batches, upsert
from golf_solitaire.store.db.tables import rounds
from golf_solitaire.store.player.games import round_of

_OF_PLAYER = select(rounds).where(rounds.c.player_id == bindparam("player"))
_NAMED = _OF_PLAYER.where(rounds.c.id.in_(bindparam("ids", expanding=True)))


def load(connection: Connection, player: str, ids: Collection[str]) -> list[Round]:
    return [
        round_of(row)
        for batch in batches(ids)
        for row in connection.execute(_NAMED, {"player": player, "ids": batch})
    ]


def everything(connection: Connection, player: str) -> list[Round]:
    query = _OF_PLAYER.order_by(rounds.c.started_at, rounds.c.id)
    return [round_of(row) for row in connection.execute(query, {"player": player})]


def put(connection: Connection, player: str, changed: Sequence[Round]) -> None:
    rows = [
        {
            "player_id": player,
            "id": one.id,
            "rules": one.terms.rules.value,
            "decks": one.terms.decks,
            "scoring": one.terms.scoring.value,
            "winnable_only": one.winnable_only,
            "deals": " ".join(map(str, one.deals)),
            "started_at": one.started_at,
            "abandoned": one.abandoned,
            "fork_of": one.fork_of,
            "grade": one.grade,
        }
        for one in changed
    ]
    if rows:
        connection.execute(upsert(connection.dialect.name, rounds), rows)


def drop(connection: Connection, player: str, ids: Sequence[str]) -> None:
    for batch in batches(ids):
        connection.execute(
            delete(rounds).where(rounds.c.player_id == player, rounds.c.id.in_(batch))
        )
