"""Hints, from the solver, who sees the stock, or from the caddie, who does not."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from golf_solitaire.club.play.hole import HINTS_PER_GAME, Hole, Status
from golf_solitaire.club.settings import Adviser
from golf_solitaire.engine.caddie import odds
from golf_solitaire.engine.solver import best_score, find_win
from golf_solitaire.game.deals import decks_of
from golf_solitaire.game.position import DRAW, Move, Position, Visible

# On two decks: the line that the deal came with, and one for each hint.
MAX_LINES = 1 + HINTS_PER_GAME


class Choice(BaseModel):
    move: Move
    score: float = Field(description="The expected final score")
    win: float = Field(description="The chance of clearing the columns, from 0 to 1")
    certain: bool = Field(default=False, description="Whether `win` is proved to be 0 or 1")


class Hint(BaseModel):
    move: Move
    adviser: Literal[Adviser, "rules"]
    code: str = Field(description="play, draw, only_move, or why to draw although a card fits")
    args: dict[str, Any] = Field(description="The column and the rank to play")
    winnable: bool | None = Field(
        default=None, description="Whether a win is left; null if not known"
    )
    undo_to_win: int | None = Field(default=None, description="Moves to undo to get a win back")
    choices: list[Choice] = Field(default=[], description="The caddie's odds, its own choice first")
    exact: bool = Field(default=True, description="False when the odds are estimates")
    at_least: bool = Field(default=False, description="Always false: no odds are only a bound")


class _Plan(NamedTuple):
    score: int
    move: Move


def only_move(hole: Hole) -> Hint | None:
    """Where there is no choice, naming the move tells nothing, and is free."""
    moves = hole.position.legal_moves
    if hole.status is not Status.PLAYING or len(moves) > 1:
        return None
    return Hint(move=moves[0], adviser="rules", code="only_move", args={})


def solver_hint(hole: Hole, lines: tuple[str, ...]) -> tuple[Hint, tuple[str, ...]]:
    """The best move with the stock known, and the lines to keep for later hints."""
    position = hole.position
    if decks_of(position.columns) == 1:
        # Plays come before the draw, so a draw is hinted only when it is strictly better.
        plans = [_Plan(best_score(position.play(move)), move) for move in position.legal_moves]
        plan = min(plans, key=lambda plan: plan.score)
        # A lost game stays lost, so the positions that could be won come first.
        could_win = bisect_left(hole.positions, True, key=lambda earlier: best_score(earlier) > 0)
        plays_lose = all(other.score > 0 for other in plans if other.move != DRAW)
        why = "draw_to_win" if plays_lose and plan.score <= 0 else "draw_to_score"
        return _explain(hole, plan, True, could_win, why), lines

    known = _plans_along(hole.positions[0], lines)
    proved = False
    if position not in known or known[position].score > 0:
        found = find_win(position)
        proved = found.verdict != "unknown"
        if position not in known or found.score < known[position].score:
            lines = (*lines[: MAX_LINES - 1], " ".join((*hole.moves, *found.moves)))
            known = _plans_along(hole.positions[0], lines)
    wins = [
        n for n, seen in enumerate(hole.positions, 1) if seen in known and known[seen].score <= 0
    ]
    return _explain(hole, known[position], proved, max(wins, default=0), "draw_on_line"), lines


def caddie_hint(visible: Visible) -> Hint:
    """The move with the best expected score, and the odds of every choice."""
    found = odds(visible)
    moves = sorted(found.score, key=lambda move: (move != found.best, found.score[move]))
    choices = [
        Choice(move=move, score=found.score[move], win=found.win[move], certain=found.certain[move])
        for move in moves
    ]
    instruction = _instruction(visible, found.best, "draw_on_average")
    return Hint(**instruction, adviser="caddie", choices=choices, exact=found.exact)


def _plans_along(start: Position, lines: Sequence[str]) -> dict[Position, _Plan]:
    """For each position on the lines, the best score that they reach from it and how."""
    plans: dict[Position, _Plan] = {}
    for line in lines:
        position, score = start, start.play(line).score
        for move in line.split():
            if position not in plans or score < plans[position].score:
                plans[position] = _Plan(score, move)
            position = position.play(move)
    return plans


def _explain(hole: Hole, plan: _Plan, proved: bool, could_win: int, why_draw: str) -> Hint:
    """The hint for a plan. The first `could_win` positions of the hole still had a win."""
    instruction = _instruction(hole.position.visible, plan.move, why_draw)
    if plan.score <= 0:
        return Hint(**instruction, adviser="solver", winnable=True)
    return Hint(
        **instruction,
        adviser="solver",
        winnable=False if proved else None,
        undo_to_win=len(hole.positions) - could_win if could_win else None,
    )


def _instruction(visible: Visible, move: Move, why_draw: str) -> dict[str, Any]:
    if move == DRAW:
        code = why_draw if len(visible.legal_moves) > 1 else "draw"
        return {"move": move, "code": code, "args": {}}
    rank = visible.columns[int(move) - 1][-1][0]
    return {"move": move, "code": "play", "args": {"column": int(move), "rank": rank}}
