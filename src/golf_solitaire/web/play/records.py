"""Records and history."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from golf_solitaire.club.history.records import (
    BestRound,
    Record,
    best_rounds,
    in_progress,
    records,
    unfinished,
)
from golf_solitaire.club.play.game import Summary
from golf_solitaire.engine.grades import Grade
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store.player.games import history
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.views import GameSummary, game_summary

router = APIRouter(prefix="/api", tags=["records"], route_class=LimitedRoute)


class Records(BaseModel):
    records: list[Record] = Field(description="One for each rules, decks and scoring played")
    best_rounds: list[BestRound]
    in_progress: int = Field(description="Paused games, which count once they are over")


class Games(BaseModel):
    games: list[GameSummary]


@router.get("/records")
def read_records(visitor: TheVisitor, grade: Grade | None = None) -> Records:
    return visitor.scan_history(partial(_records, grade))


@router.get("/history")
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


@router.get("/unfinished")
def read_unfinished(visitor: TheVisitor) -> Games:
    """The last twenty games that can be picked up again."""
    return _listed(visitor, visitor.scan_history(lambda saved: unfinished(saved.open_games())[:20]))


def _records(grade: Grade | None, saved: StoredGames) -> Records:
    games = saved.summaries()
    return Records(
        records=records(games, grade),
        best_rounds=best_rounds(saved.scorecards()),
        in_progress=in_progress(games),
    )


def _listed(visitor: Visitor, games: list[Summary]) -> Games:
    now = visitor.site.now()
    return Games(games=[game_summary(game, now) for game in visitor.saved.in_context(games)])
