"""Hints, from the solver, who sees the stock, or from the caddie, who does not."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field

from golf_solitaire.club.hole import Hole
from golf_solitaire.club.settings import Adviser
from golf_solitaire.engine.caddie import odds
from golf_solitaire.engine.solver import best_score, find_win
from golf_solitaire.game.cards import RANK_NAMES, RANK_OF
from golf_solitaire.game.deals import decks_of
from golf_solitaire.game.position import DRAW, Columns, Move, Position, Visible


class Choice(BaseModel):
    move: Move
    score: float = Field(description="The expected final score")
    win: float = Field(description="The chance of clearing the columns, from 0 to 1")


class Hint(BaseModel):
    move: Move
    adviser: Adviser
    text: str
    winnable: bool | None = Field(
        default=None, description="Whether a win is left; null if not known"
    )
    undo_to_win: int | None = Field(default=None, description="Moves to undo to get a win back")
    choices: list[Choice] = Field(default=[], description="The caddie's odds, its own choice first")
    exact: bool = Field(default=True, description="False when the odds are estimates")


class _Plan(NamedTuple):
    score: int
    move: Move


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
        gain = "loses the win" if plays_lose and plan.score <= 0 else "ends in a worse score"
        return _explain(hole, plan, True, could_win, f"playing now {gain}"), lines

    known = _plans_along(hole.positions[0], lines)
    proved = False
    if position not in known or known[position].score > 0:
        found = find_win(position)
        proved = found.verdict != "unknown"
        if position not in known or found.score < known[position].score:
            lines = (*lines, " ".join((*hole.moves, *found.moves)))
            known = _plans_along(hole.positions[0], lines)
    wins = [
        n for n, seen in enumerate(hole.positions, 1) if seen in known and known[seen].score <= 0
    ]
    why = "the best line found starts with a draw"
    return _explain(hole, known[position], proved, max(wins, default=0), why), lines


def caddie_hint(visible: Visible) -> Hint:
    """The move with the best expected score, and the odds of every choice."""
    found = odds(visible)
    moves = sorted(found.score, key=lambda move: (move != found.best, found.score[move]))
    choices = [Choice(move=move, score=found.score[move], win=found.win[move]) for move in moves]
    text = _instruction(visible.columns, found.best)
    if found.best == DRAW and len(moves) > 1:
        text = "Draw, although a card fits: on average it is worth more later."
    return Hint(move=found.best, adviser="caddie", text=text, choices=choices, exact=found.exact)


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
    """Put a plan into words. The first `could_win` positions of the hole still had a win."""
    text = _instruction(hole.position.columns, plan.move)
    if plan.move == DRAW and len(hole.position.legal_moves) > 1:
        text = f"Draw, although a card fits: {why_draw}."
    if plan.score <= 0:
        return Hint(move=plan.move, adviser="solver", text=text, winnable=True)
    verdict = "No win is left." if proved else "The solver found no win from here."
    return Hint(
        move=plan.move,
        adviser="solver",
        text=f"{verdict} {text}",
        winnable=False if proved else None,
        undo_to_win=len(hole.positions) - could_win if could_win else None,
    )


def _instruction(columns: Columns, move: Move) -> str:
    if move == DRAW:
        return "Draw a card."
    return f"Play the {RANK_NAMES[RANK_OF[columns[int(move) - 1][-1]]]} from column {move}."
