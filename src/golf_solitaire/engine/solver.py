"""The solver, which sees the order of the stock."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from golf_solitaire.engine import beam
from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.deals import decks_of
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position
from golf_solitaire.game.rules import TAKES
from golf_solitaire.game.validation import validate

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

NARROW_BEAM, WIDE_BEAM = 300, 4000
EMPTY_WASTE = len(RANKS)
TAKES_BITS = {
    rules: np.array([sum(1 << rank for rank in ranks) for ranks in (*table, range(len(RANKS)))])
    for rules, table in TAKES.items()
}


@dataclass(frozen=True, slots=True)
class Solution:
    """The best line found. `moves` plays to the end of the game and scores `score`."""

    verdict: Verdict
    score: int
    proved: bool
    moves: tuple[Move, ...]


def solve(position: Position) -> Solution:
    validate(position)
    if decks_of(position.columns) == 1:
        return _search(position, 280_000)
    return min(_search(position, WIDE_BEAM), _search(position, NARROW_BEAM), key=lambda s: s.score)


def best_score(position: Position) -> int:
    return solve(position).score


def proves_winnable(position: Position) -> bool:
    validate(position)
    return _search(position, NARROW_BEAM).score <= 0


def _search(position: Position, width: int) -> Solution:
    columns = np.zeros((len(position.columns), 7), np.int64)
    for row, column in zip(columns, position.columns, strict=True):
        row[: len(column)] = [RANK_OF[card] for card in column]
    heights = np.array([len(column) for column in position.columns], np.int64)
    waste = EMPTY_WASTE if position.waste is None else RANK_OF[position.waste]
    tops = np.array([waste, *(RANK_OF[card] for card in position.stock)])
    line, floor = beam.search(columns, heights, tops, TAKES_BITS[position.rules], width)
    moves = tuple(DRAW if move == beam.DRAW else COLUMN_MOVES[move] for move in line)
    score = position.play(moves).score
    verdict: Verdict = "winnable" if score <= 0 else "unwinnable" if floor > 0 else "unknown"
    return Solution(verdict, score, floor >= score, moves)
