"""A game's review, in the form that is kept and shown."""

from collections.abc import Callable
from dataclasses import asdict

from pydantic import BaseModel, Field

from golf_solitaire.club.game import Game
from golf_solitaire.engine.review import review, summary
from golf_solitaire.game.position import Move


class Step(BaseModel):
    move: str = Field(description="A move, or resign")
    best: Move = Field(description="The caddie's choice")
    before: float = Field(description="The expected golf score before the move")
    after: float
    cost: float
    luck: float = Field(description="Strokes lost to the card drawn; negative if it helped")
    exact: bool


class Findings(BaseModel):
    summary: str
    score: int
    expected: float | None = Field(description="Null on two decks, like luck and decision_cost")
    luck: float | None
    decision_cost: float | None
    exact: bool
    steps: list[Step]
    best_possible: int | None
    best_line: list[Move]
    best_line_score: int
    lost_at: int | None = Field(description="The move after which no win was left, from 1")


def examine(
    game: Game, *, exact: bool = False, progress: Callable[[float], None] | None = None
) -> Findings:
    found = review(game.start, game.hole.moves, exact=exact, progress=progress)
    return Findings(summary=summary(found), **asdict(found))
