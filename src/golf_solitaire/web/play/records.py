"""Records, history and the daily calendar."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from golf_solitaire.club.history import records as totals
from golf_solitaire.club.play.daily import UtcOffset
from golf_solitaire.club.play.game import Summary
from golf_solitaire.engine.grades import Grade
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store.player.games import history
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.views import Calendar, GameSummary, calendar, game_summary

router = APIRouter(prefix="/api", route_class=LimitedRoute)


class Records(BaseModel):
    records: list[totals.Record] = Field(description="One for each rules, decks and scoring played")
    best_rounds: list[totals.BestRound]
    in_progress: int = Field(description="Paused games, which count once they are over")


class Games(BaseModel):
    games: list[GameSummary]


@router.get("/records", tags=["records"])
def read_records(visitor: TheVisitor, grade: Grade | None = None) -> Records:
    return visitor.scan_history(partial(_records, grade))


@router.get("/history", tags=["records"])
def read_history(
    visitor: TheVisitor,
    rules: Rules | None = None,
    decks: Annotated[int | None, Query(ge=1, le=2)] = None,
    scoring: Scoring | None = None,
    grade: Grade | None = None,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
) -> Games:
    """Games with a move in them and scored holes, the last played first, without practice."""
    terms = {"rules": rules, "decks": decks, "scoring": scoring, "grade": grade}
    with visitor.site.database.read() as connection:
        found = history(connection, visitor.player, slice(offset, offset + limit), **terms)
    return _listed(visitor, found)


@router.get("/unfinished", tags=["records"])
def read_unfinished(visitor: TheVisitor) -> Games:
    """The last twenty games that can be picked up again."""
    return _listed(
        visitor, visitor.scan_history(lambda saved: totals.unfinished(saved.open_games())[:20])
    )


@router.get("/daily", tags=["daily"])
def read_calendar(
    visitor: TheVisitor,
    utc_offset: UtcOffset = 0,
    month: Annotated[str | None, Query(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$")] = None,
) -> Calendar:
    now = visitor.site.now()
    return visitor.scan_history(
        lambda saved: calendar(saved.in_context(saved.dailies()), now, utc_offset, month)
    )


def _records(grade: Grade | None, saved: StoredGames) -> Records:
    games = saved.summaries()
    return Records(
        records=totals.records(games, grade),
        best_rounds=totals.best_rounds(saved.scorecards()),
        in_progress=totals.in_progress(games),
    )


def _listed(visitor: Visitor, games: list[Summary]) -> Games:
    now = visitor.site.now()
    return Games(games=[game_summary(game, now) for game in visitor.saved.in_context(games)])
