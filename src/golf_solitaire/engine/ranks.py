"""Positions as arrays of ranks, for the kernels of the solver and the simple player."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.deals import Layout
from golf_solitaire.game.position import Move, Position
from golf_solitaire.game.rules import TAKES
from golf_solitaire.game.validation import layout_of

Ints: TypeAlias = NDArray[np.int64]

# In place of a rank: the top of an empty waste, which takes every card.
EMPTY_WASTE = len(RANKS)
# In place of a column, which kernels number from 0.
DRAW, RESIGN = -1, -2

TAKES_BITS = {
    rules: np.array([sum(1 << rank for rank in taken) for taken in (*table, range(len(RANKS)))])
    for rules, table in TAKES.items()
}


class Ranks(NamedTuple):
    """Any number of positions that share their shape and their rules."""

    columns: Ints  # [position, column, row]
    heights: Ints  # [column]
    tops: Ints  # [position, cards drawn]: the waste card, then the stock.
    takes: Ints  # [top]: bit r is set if rank r may be played on it.


def numbered(moves: Iterable[Move]) -> Ints:
    """Moves as kernels number them."""
    return np.array([int(move) - 1 if move.isdigit() else DRAW for move in moves], np.int64)


def move_named(number: int) -> Move:
    return "d" if number == DRAW else str(number + 1)


def ranks_of(position: Position, layout: Layout | None = None) -> Ranks:
    """One position, with all its layout's columns. Unless that is given, it is validated."""
    width, height, _ = layout or layout_of(position)
    columns = [*position.columns, *[()] * (width - len(position.columns))]
    rows = [[RANK_OF[card] for card in column] + [0] * (height - len(column)) for column in columns]
    waste = EMPTY_WASTE if position.waste is None else RANK_OF[position.waste]
    return Ranks(
        columns=np.array([rows]),
        heights=np.array([len(column) for column in columns]),
        tops=np.array([[waste, *(RANK_OF[card] for card in position.stock)]]),
        takes=TAKES_BITS[position.rules],
    )
