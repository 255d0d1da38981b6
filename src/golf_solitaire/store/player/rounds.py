"""Storing and finding rounds."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, delete, select

from golf_solitaire.club.play.rounds import Round
from golf_solitaire.store.db.database import batches, rows_for, upsert
from golf_solitaire.store.db.tables import rounds
from golf_solitaire.store.player.games import round_of, terms_row

_OF_PLAYER = select(rounds).where(rounds.c.player_id == bindparam("player"))
_NAMED = _OF_PLAYER.where(rounds.c.id.in_(bindparam("ids", expanding=True)))


def load(connection: Connection, player: str, ids: Collection[str]) -> list[Round]:
    return list(map(round_of, rows_for(connection, _NAMED, player, ids)))


def everything(connection: Connection, player: str) -> list[Round]:
    query = _OF_PLAYER.order_by(rounds.c.started_at, rounds.c.id)
    return [round_of(row) for row in connection.execute(query, {"player": player})]


def put(connection: Connection, player: str, changed: Sequence[Round]) -> None:
    rows = []
    for one in changed:
        deals = " ".join(map(str, one.deals))
        rows.append(vars(one) | terms_row(one.terms) | {"player_id": player, "deals": deals})
    if rows:
        connection.execute(upsert(connection.dialect.name, rounds), rows)


def drop(connection: Connection, player: str, ids: Sequence[str]) -> None:
    for batch in batches(ids):
        connection.execute(delete(rounds).filter_by(player_id=player).where(rounds.c.id.in_(batch)))
