"""Chooses the search that suits a position: the sweep for one deck, and beams for two."""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import Ints, is_one_deck
from golf_solitaire.engine.kernels.jit import portable
from golf_solitaire.engine.kernels.solver import beam, sweep

# Budgets for two decks, in states kept for each stock card.
NARROW_BEAM, WIDE_BEAM = 1000, 16_000


@portable
def best_line(
    columns: Ints, heights: Ints, tops: Ints, takes: Ints, beams: int, any_win: bool
) -> tuple[int, int, Ints]:
    """A score, a floor under all scores, and a line. Two decks try one or two beams."""
    line = np.empty(columns.size + len(tops), np.int64)
    if is_one_deck(columns):
        score, length = sweep.best_line(columns, heights, tops, takes, line)
        return score, score, line[:length]
    widths = np.array((NARROW_BEAM, WIDE_BEAM))[:beams]
    score, floor, length = beam.search(columns, heights, tops, takes, widths, any_win, line)
    return score, floor, line[:length]


@portable
def bounds(columns: Ints, heights: Ints, tops: Ints, takes: Ints, beams: int) -> tuple[int, int]:
    """As `best_line`, without the cost of finding one deck's line."""
    if not is_one_deck(columns):
        return best_line(columns, heights, tops, takes, beams, False)[:2]
    scores = np.empty(1, np.int64)
    sweep.fill_scores(np.expand_dims(columns, 0), heights, np.expand_dims(tops, 0), takes, scores)
    return scores[0], scores[0]
