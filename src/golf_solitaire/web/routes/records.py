"""Records and history."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from golf_solitaire.club.records import BestRound, Record, best_rounds, records
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store import rounds, summaries
from golf_solitaire.web.identity import TheVisitor
from golf_solitaire.web.views import GameSummary, game_summary

router = APIRouter(prefix="/api", tags=["records"])


class Records(BaseModel):
    records: list[Record] = Field(description="One for each rules, decks and scoring played")
    best_rounds: list[BestRound]


class Games(BaseModel):
    games: list[GameSummary]


@router.get("/records")
def read_records(visitor: TheVisitor) -> Records:
    with visitor.site.database.read() as connection:
        outcomes = summaries.outcomes(connection, visitor.player, visitor.site.now())
        finished = rounds.finished(connection, visitor.player)
    return Records(records=records(outcomes), best_rounds=best_rounds(finished))


@router.get("/history")
def read_history(
    visitor: TheVisitor,
    rules: Rules | None = None,
    decks: Annotated[int | None, Query(ge=1, le=2)] = None,
    scoring: Scoring | None = None,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
) -> Games:
    """Games with a move in them, the last played first. Practice is left out."""
    with visitor.site.database.read() as connection:
        found = summaries.history(
            connection, visitor.player, (rules, decks, scoring), offset, limit
        )
    return Games(games=[game_summary(game, visitor.site.now()) for game in found])


@router.get("/unfinished")
def read_unfinished(visitor: TheVisitor) -> Games:
    """The last twenty games that can be picked up again."""
    with visitor.site.database.read() as connection:
        found = summaries.unfinished(connection, visitor.player, limit=20)
    return Games(games=[game_summary(game, visitor.site.now()) for game in found])
