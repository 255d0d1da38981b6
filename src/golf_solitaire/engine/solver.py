"""The solver, which sees the order of the stock."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from golf_solitaire.engine import beam, sweep
from golf_solitaire.engine.ranks import Ranks, ranks_of
from golf_solitaire.game.deals import decks_of
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

# Budgets for two decks, in states kept for each stock card.
NARROW_BEAM, WIDE_BEAM = 500, 12_000

# The kernels number the columns from 0, and the draw -1.
_MOVES = (*COLUMN_MOVES, DRAW)


@dataclass(frozen=True, slots=True)
class Solution:
    """A line that plays to the end of the game, and the score it reaches.

    `proved` says that no line scores better, and always holds for one deck. On two decks the
    verdict is "unknown" when the search neither found a win nor ruled one out.
    """

    verdict: Verdict
    score: int
    proved: bool
    moves: tuple[Move, ...]


def solve(position: Position) -> Solution:
    """The best line from `position`. Where a draw and a play are equally good, it plays."""
    ranks = ranks_of(position)
    if decks_of(position.columns) == 1:
        moves = tuple(_MOVES[move] for move in sweep.best_line(ranks))
        score = position.play(moves).score
        return Solution("winnable" if score <= 0 else "unwinnable", score, True, moves)
    narrow = _search(position, ranks, NARROW_BEAM)
    if narrow.proved:
        return narrow
    # A wider beam can lose a line that a narrower one kept, and `proves_winnable` promised that.
    wide = _search(position, ranks, WIDE_BEAM)
    return wide if wide.score <= narrow.score else narrow


def best_score(position: Position) -> int:
    """The exact best score of a one-deck position, without the cost of finding its line."""
    ranks = ranks_of(position)
    if decks_of(position.columns) != 1:
        raise GolfError("The best score is exact for one deck only: solve two decks for a line")
    return int(sweep.best_scores(ranks)[0])


def proves_winnable(position: Position) -> bool:
    """A quick check. If it holds, `solve` finds a win; for one deck, also the reverse."""
    ranks = ranks_of(position)
    if decks_of(position.columns) == 1:
        return int(sweep.best_scores(ranks)[0]) <= 0
    return _search(position, ranks, NARROW_BEAM).score <= 0


def _search(position: Position, ranks: Ranks, width: int) -> Solution:
    line, floor = beam.search(ranks, width)
    moves = [_MOVES[move] for move in line]
    end = position.play(moves)
    while not end.is_over:  # The budget ran out in the middle of the last run.
        moves.append(end.legal_moves[0])
        end = end.play(moves[-1])
    score = end.score
    verdict: Verdict = "winnable" if score <= 0 else "unwinnable" if floor > 0 else "unknown"
    return Solution(verdict, score, score <= floor, tuple(moves))
