"""Cards, moves and rules as kernels number them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.jit import portable
from golf_solitaire.game.cards import DECK, RANKS
from golf_solitaire.game.rules import TAKES

Ints: TypeAlias = NDArray[np.int64]

CARDS = len(DECK)
# In place of a rank: the top of an empty waste, which takes every card.
EMPTY_WASTE = len(RANKS)
# In place of a column, which kernels number from 0.
DRAW, RESIGN = -1, -2

TAKES_BITS = {
    rules: np.array([sum(1 << rank for rank in taken) for taken in (*table, range(len(RANKS)))])
    for rules, table in TAKES.items()
}


@portable
def is_one_deck(columns: Ints) -> bool:
    """`columns` has the shape of its whole layout."""
    return columns.size < CARDS
