"""Questions about many games, answered from their summary columns without replaying any."""

from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from golf_solitaire.club.game import Instant, Kind, Summary
from golf_solitaire.club.hole import Status
from golf_solitaire.club.records import LEFT_AFTER, Outcome
from golf_solitaire.club.settings import Terms
from golf_solitaire.store.games import AnyTerms, on_terms, terms_of
from golf_solitaire.store.tables import games

IS_OPEN = games.c.status.in_([status.value for status in Status if status.is_open])

_TERMS = games.c.rules, games.c.decks, games.c.scoring
_COLUMNS = *_TERMS, *(games.c[name] for name in Summary._fields if name != "terms")
_COUNTED_KINDS = Kind.CASUAL, Kind.DAILY, Kind.ROUND
_LATEST_FIRST = games.c.recency.desc()


def history(
    connection: Connection, player: str, terms: AnyTerms, offset: int, limit: int
) -> list[Summary]:
    """Games with a move in them, the last played first. Practice is left out."""
    query = _of(player, games.c.begun, games.c.kind != Kind.PRACTICE.value, *on_terms(games, terms))
    order = games.c.acted_at.desc(), _LATEST_FIRST
    return _run(connection, query.order_by(*order).offset(offset).limit(limit))


def unfinished(connection: Connection, player: str, limit: int) -> list[Summary]:
    """Games to come back to: open and begun, or the hole that a round is waiting on."""
    query = _of(player, IS_OPEN, games.c.begun | games.c.round_id.is_not(None))
    return _run(connection, query.order_by(_LATEST_FIRST).limit(limit))


def open_games(
    connection: Connection,
    player: str,
    kind: Kind,
    terms: Terms | None = None,
    deal: int | None = None,
    day: date | None = None,
) -> list[Summary]:
    """The last few open games of a kind, under any scoring."""
    query = _of(player, IS_OPEN, games.c.kind == kind.value)
    if terms:
        query = query.where(*on_terms(games, (terms.rules, terms.decks, None)))
    if deal:
        query = query.where(games.c.deal == str(deal))
    if day:
        query = query.where(games.c.day == day)
    return _run(connection, query.order_by(_LATEST_FIRST).limit(20))


def dailies(connection: Connection, player: str) -> list[Summary]:
    return _run(connection, _of(player, games.c.kind == Kind.DAILY.value))


def holes(connection: Connection, player: str, round_id: str) -> list[Summary]:
    return _run(connection, _of(player, games.c.round_id == round_id).order_by(games.c.hole_number))


def outcomes(connection: Connection, player: str, now: Instant) -> list[Outcome]:
    """The games that count in the records: all that were begun and are not still in play."""
    in_play = [
        game.id
        for kind in _COUNTED_KINDS
        for game in _run(
            connection, _of(player, games.c.kind == kind.value).order_by(_LATEST_FIRST).limit(1)
        )
        if game.status is Status.PLAYING and now - game.acted_at < LEFT_AFTER
    ]
    alike = *_TERMS, games.c.tally, games.c.status, games.c.helped
    query = (
        select(*alike, func.count().label("games"), func.max(games.c.longest_run).label("run"))
        .where(games.c.player_id == player, games.c.begun, games.c.id.not_in(in_play))
        .where(games.c.kind != Kind.PRACTICE.value)
        .group_by(*alike)
    )
    return [
        Outcome(terms_of(row), row.tally, row.status == Status.WON, row.helped, row.games, row.run)
        for row in connection.execute(query)
    ]


def _of(player: str, *conditions: ColumnElement[bool]) -> Select[Any]:
    return select(*_COLUMNS).where(games.c.player_id == player, *conditions)


def _run(connection: Connection, query: Select[Any]) -> list[Summary]:
    return [_summary(row) for row in connection.execute(query)]


def _summary(row: Row[Any]) -> Summary:
    fields: dict[str, Any] = dict(zip(row._fields[len(_TERMS) :], row[len(_TERMS) :], strict=True))
    fields |= {"kind": Kind(row.kind), "deal": int(row.deal), "status": Status(row.status)}
    return Summary(terms=terms_of(row), **fields)
