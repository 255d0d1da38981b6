"""Many games at once, read from their summary columns without replaying any."""

from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Connection, Select, select

from golf_solitaire.club.play.game import Kind, Summary
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store.db.database import batches
from golf_solitaire.store.db.tables import games
from golf_solitaire.store.player.games import SUMMARY, summary_of

# Rules, decks, scoring and grade, where None stands for any.
AnyTerms: TypeAlias = tuple[Rules | None, int | None, Scoring | None, str | None]

_TERMS = games.c.rules, games.c.decks, games.c.scoring
_LATEST_FIRST = games.c.recency.desc()


def everything(connection: Connection, player: str) -> list[Summary]:
    return _run(connection, _of(player))


def history(
    connection: Connection, player: str, terms: AnyTerms, offset: int, limit: int
) -> list[Summary]:
    """A page of the listed games, the last played first."""
    on_terms = [
        column == value
        for column, value in zip((*_TERMS, games.c.grade), terms, strict=True)
        if value
    ]
    query = _of(player, games.c.listed, *on_terms).order_by(games.c.acted_at.desc(), _LATEST_FIRST)
    return _run(connection, query.offset(offset).limit(limit))


def open_games(connection: Connection, player: str) -> list[Summary]:
    """The last touched first."""
    is_open = ~games.c.closed & games.c.fork_of.is_(None)
    return _run(connection, _of(player, is_open).order_by(_LATEST_FIRST))


def of_kind(connection: Connection, player: str, kind: Kind) -> list[Summary]:
    """The last touched first."""
    return _run(connection, _of(player, games.c.kind == kind.value).order_by(_LATEST_FIRST))


def holes(connection: Connection, player: str, family: str) -> list[Summary]:
    return _run(connection, _of(player, games.c.family == family))


def of_deals(connection: Connection, player: str, deals: Collection[int]) -> Sequence[Summary]:
    return [
        game
        for batch in batches([str(deal) for deal in deals])
        for game in _run(connection, _of(player, games.c.deal.in_(batch)))
    ]


def _of(player: str, *conditions: ColumnElement[bool]) -> Select[Any]:
    return select(*SUMMARY).where(games.c.player_id == player, *conditions)


def _run(connection: Connection, query: Select[Any]) -> list[Summary]:
    return [summary_of(row) for row in connection.execute(query)]
