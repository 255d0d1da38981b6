"""What the caddie can see, put into arrays for its kernels."""

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.position import Columns
from golf_solitaire.game.rules import TAKES, Rules

# The top of the waste is a rank or, once the player has chosen to draw, this, which takes nothing.
COVERED = len(RANKS)
TOPS = COVERED + 1


def takes_table(rules: Rules) -> NDArray[np.bool_]:
    """[top, rank]: whether the rank may be played on that top."""
    ranks = range(len(RANKS))
    return np.array([[rank in taken for rank in ranks] for taken in (*TAKES[rules], ())])


def cards_table(columns: Columns) -> NDArray[np.int64]:
    """[column, depth]: the rank of each card."""
    cards = np.zeros((len(columns), max(map(len, columns))), np.int64)
    for ranks, column in zip(cards, columns, strict=True):
        ranks[: len(column)] = [RANK_OF[card] for card in column]
    return cards


def heights_of(columns: Columns) -> NDArray[np.int64]:
    return np.array([len(column) for column in columns], np.int64)


def strides_of(limits: NDArray[np.int64]) -> NDArray[np.int64]:
    """Place values that number every vector from all zeros up to `limits`, the first fastest."""
    return np.cumprod(limits + 1) // (limits + 1)
