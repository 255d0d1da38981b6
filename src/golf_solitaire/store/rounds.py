"""Storing and finding rounds."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Row, Select, func, select, update

from golf_solitaire.club.records import BestRound
from golf_solitaire.club.rounds import HOLES, Round, Scorecard
from golf_solitaire.store import summaries
from golf_solitaire.store.database import insert_if_new
from golf_solitaire.store.games import on_terms, terms_of
from golf_solitaire.store.tables import games, rounds

_ITS_HOLES = (games.c.player_id == rounds.c.player_id) & (games.c.round_id == rounds.c.id)


def add_all(connection: Connection, player: str, new: Iterable[Round]) -> None:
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
        }
        for one in new
    ]
    if rows:
        connection.execute(insert_if_new(connection, rounds), rows)


def abandon(connection: Connection, player: str, round_id: str) -> None:
    this = rounds.c.player_id == player, rounds.c.id == round_id
    connection.execute(update(rounds).where(*this).values(abandoned=True))


def scorecard(connection: Connection, player: str, round_id: str) -> Scorecard | None:
    row = connection.execute(_of(player).where(rounds.c.id == round_id)).first()
    return Scorecard(_round(row), summaries.holes(connection, player, round_id)) if row else None


def everything(connection: Connection, player: str) -> list[Round]:
    query = _of(player).order_by(rounds.c.started_at, rounds.c.id)
    return [_round(row) for row in connection.execute(query)]


def in_progress(connection: Connection, player: str) -> list[Round]:
    """Rounds that are neither finished nor abandoned, the last touched first."""
    query = (
        _with_holes(player)
        .where(~rounds.c.abandoned)
        .having(func.count().filter(~summaries.IS_OPEN) < HOLES)
        .order_by(func.max(games.c.recency).desc())
    )
    return [_round(row) for row in connection.execute(query)]


def finished(connection: Connection, player: str, like: Round | None = None) -> list[BestRound]:
    """Finished rounds with their totals, the oldest first: all, or those that compare with one."""
    query = (
        _with_holes(player)
        .add_columns(func.sum(games.c.tally).label("total"))
        .where(~summaries.IS_OPEN)
        .having(func.count() == HOLES)
        .order_by(rounds.c.started_at, rounds.c.id)
    )
    if like:
        query = query.where(
            *on_terms(rounds, like.terms), rounds.c.winnable_only == like.winnable_only
        )
    return [
        BestRound(row.id, *terms_of(row), row.winnable_only, row.total)
        for row in connection.execute(query)
    ]


def _of(player: str) -> Select[Any]:
    return select(rounds).where(rounds.c.player_id == player)


def _with_holes(player: str) -> Select[Any]:
    return _of(player).join(games, _ITS_HOLES).group_by(rounds.c.player_id, rounds.c.id)


def _round(row: Row[Any]) -> Round:
    deals = tuple(map(int, row.deals.split()))
    return Round(row.id, terms_of(row), row.winnable_only, deals, row.started_at, row.abandoned)
