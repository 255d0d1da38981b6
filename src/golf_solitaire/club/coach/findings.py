"""A game's review, in the form that is kept and shown."""

import math
from collections.abc import Callable
from dataclasses import asdict

from pydantic import BaseModel, Field

from golf_solitaire.club.play.game import Game
from golf_solitaire.club.play.hole import RESIGN
from golf_solitaire.club.refusals import Note
from golf_solitaire.engine.review import review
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
    score: int
    expected: float
    luck: float
    decision_cost: float
    exact: bool
    steps: list[Step]
    best_possible: int | None
    best_line: list[Move]
    best_line_score: int
    lost_at: int | None = Field(description="The move after which no win was left, from 1")
    outlook: float | None = Field(
        default=None,
        description="Of a game still in play: the score to expect from here, which the three "
        "parts add up to",
    )


def examine(
    game: Game, *, exact: bool = False, progress: Callable[[float], None] | None = None
) -> Findings:
    """The review of the game's moves, as if it ended where they do."""
    return Findings(**asdict(review(game.start, game.hole.moves, exact=exact, progress=progress)))


def so_far(findings: Findings, moves: int) -> Findings:
    """The review of a game still in play, which has neither stopped nor lost by stopping."""
    changed: dict[str, object] = {"lost_at": None} if (findings.lost_at or 0) > moves else {}
    if findings.steps and findings.steps[-1].move == RESIGN:
        *steps, stop = findings.steps
        cost = sum(step.cost for step in steps)
        changed |= {"steps": steps, "decision_cost": cost, "outlook": stop.before}
    return findings.model_copy(update=changed)


def verdict(findings: Findings, in_play: bool) -> Note:
    """The review in brief. Luck takes up the rounding, so that the parts add up."""
    total, expected, cost = (
        math.floor(10 * part + 0.5)
        for part in (
            findings.score if findings.outlook is None else findings.outlook,
            findings.expected,
            findings.decision_cost,
        )
    )
    parts = {"score": total, "expected": expected, "luck": total - expected - cost, "cost": cost}
    strokes = {name: tenths / 10 for name, tenths in parts.items()}
    return Note("split_so_far" if in_play else "split", strokes | {"exact": findings.exact})
