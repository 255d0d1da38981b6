"""Counts of players and what they store, for the operator."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select

from golf_solitaire.store.db.tables import games, players
from golf_solitaire.store.player.players import by_secret


class Census(NamedTuple):
    players: int
    games: int
    bytes: int


def count(connection: Connection, *conditions: ColumnElement[bool]) -> Census:
    found, weight = totals(connection, *conditions)
    held = select(func.count()).select_from(games.join(players)).where(*conditions)
    return Census(found, connection.scalar(held) or 0, weight)


def count_one(connection: Connection, player: str) -> Census:
    return count(connection, players.c.id == player)


def totals(connection: Connection, *conditions: ColumnElement[bool]) -> tuple[int, int]:
    """The number of players and their total weight, without reading any game."""
    query = select(func.count(), func.sum(players.c.weight)).where(*conditions)
    found, weight = connection.execute(query).one()
    return found, int(weight or 0)


def heaviest(connection: Connection, most: int) -> Sequence[Row[str, int, int]]:
    """The id, weight and time of last activity of the players who store the most."""
    query = select(players.c.id, players.c.weight, players.c.active_at)
    return connection.execute(query.order_by(players.c.weight.desc()).limit(most)).all()


def find(connection: Connection, clue: str) -> str | None:
    """The player with this id, recovery code or cookie."""
    if found := by_secret(connection, "recovery", clue) or by_secret(connection, "cookie", clue):
        return found.id
    named = select(players.c.id).where(players.c.id == clue)
    return connection.scalar(named) if clue.isascii() and clue.isalnum() else None
