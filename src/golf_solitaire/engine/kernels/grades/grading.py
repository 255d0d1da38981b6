"""Puts the tests of a grade in order, the cheapest first."""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import Ints, is_one_deck
from golf_solitaire.engine.kernels.core.shuffle import WORD, shuffled
from golf_solitaire.engine.kernels.core.views import RANKS
from golf_solitaire.engine.kernels.grades.players import TRIES, casual_clears, sound_play_clears
from golf_solitaire.engine.kernels.jit import portable
from golf_solitaire.engine.kernels.solver.lines import bounds
from golf_solitaire.game.deals import LAYOUTS

EASY, MEDIUM, HARD, UNWINNABLE = range(4)
SPARE_CARDS = 3
_SHAPES = tuple((layout.columns, layout.height) for layout in LAYOUTS.values())


@portable
def grade_of(columns: Ints, heights: Ints, tops: Ints, takes: Ints) -> int:
    if 2 * casual_clears(columns, heights, tops, takes) >= TRIES:
        return EASY
    if not is_one_deck(columns):
        return HARD
    best_score = bounds(columns, heights, tops, takes, 1)[0]
    return _grade_beyond_easy(columns, heights, tops, takes, best_score)


@portable
def _grade_beyond_easy(
    columns: Ints, heights: Ints, tops: Ints, takes: Ints, best_score: int
) -> int:
    if best_score > 0:
        return UNWINNABLE
    return MEDIUM if sound_play_clears(columns, heights, tops, takes) else HARD


@portable
def deals_before(wanted: int, first: Ints, decks: int, takes: Ints) -> int:
    """How many deals are passed over, from the key `first`, before one of the grade is found.

    Telling medium from hard takes a hundred times as long as the other tests, so each is looked for
    only where it is likely: medium where the casual player clears now and then and the best line
    has cards to spare, and hard where neither holds.
    """
    (width, depth), key, passed = _SHAPES[decks - 1], first.copy(), 0
    columns, heights = np.empty((width, depth), np.int64), np.full(width, depth)
    while True:
        ranks = shuffled(key, decks) % RANKS
        for card in range(columns.size):
            columns[card % width, card // width] = ranks[card]
        tops = ranks[columns.size :].copy()
        if _is_of_grade(wanted, columns, heights, tops, takes):
            return passed
        passed, word = passed + 1, 0
        while key[word] == WORD:
            key[word], word = 0, word + 1
        key[word] += 1


@portable
def _is_of_grade(wanted: int, columns: Ints, heights: Ints, tops: Ints, takes: Ints) -> bool:
    clears = casual_clears(columns, heights, tops, takes)
    if 2 * clears >= TRIES or wanted == EASY:
        return 2 * clears >= TRIES and wanted == EASY
    if (clears > 0) != (wanted == MEDIUM):
        return False
    best_score = bounds(columns, heights, tops, takes, 1)[0]
    if (best_score <= -SPARE_CARDS) != (wanted == MEDIUM):
        return False
    return _grade_beyond_easy(columns, heights, tops, takes, best_score) == wanted
