"""The two players that grades are defined by.

Stored games carry their grade, so how these play must never change.
"""

import numpy as np

from golf_solitaire.engine.kernels.core.chance import roll
from golf_solitaire.engine.kernels.core.quick_model import quick_model
from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.stops import (
    CARDS_SHIFT,
    KEY_SHIFT,
    TOP,
    Runs,
    board_of,
    by_tallness,
    height_of,
    key_of,
    least_stop,
    list_stops,
    playable,
    played,
    runs_of,
)
from golf_solitaire.engine.kernels.core.views import Costs, views_of
from golf_solitaire.engine.kernels.jit import kernel, leaf, portable

TRIES, SLIP_ONE_IN = 32, 5
# The most places for a run to stop that each player looks at.
CASUAL_STOPS, SOUND_STOPS = 200, 20_000


@portable
def casual_clears(columns: Ints, heights: Ints, tops: Ints, takes: Ints) -> int:
    """How often a casual player clears, until it has in half of TRIES games, or no longer can.

    It takes the longest run, from the tallest columns, but one card in five is any that fits.
    """
    runs = runs_of(columns, takes, by_tallness(columns))
    return _count_clears(runs, board_of(runs, heights), columns, tops)


@kernel
def _count_clears(runs: Runs, start: int, columns: Ints, tops: Ints) -> int:
    random = 0
    for column in range(len(columns)):
        for row in range(height_of(start, column)):
            random = roll(random + columns[column, row], 1)[0]
    stops, fitting = np.empty(CASUAL_STOPS, np.int64), np.empty(len(columns), np.int64)
    cleared = stuck = 0
    while 2 * cleared < TRIES and 2 * stuck <= TRIES:
        board = start
        for top in tops:
            board = board & ~TOP | top
            while playable(runs, board):
                choices, count = playable(runs, board), 0
                for column in range(len(columns)):
                    fitting[count] = played(runs, board, column)
                    count += choices >> column & 1
                random, pick = roll(random, SLIP_ONE_IN * count)
                board = fitting[pick] if pick < count else _longest(runs, fitting[:count], stops)
        cleared += board >> CARDS_SHIFT == 0
        stuck += board >> CARDS_SHIFT != 0
    return cleared


@leaf
def _longest(runs: Runs, boards: Ints, stops: Ints) -> int:
    """The first of the boards from which the run goes furthest."""
    best: int = boards[0]
    least = 1 << 62
    for board in boards[: len(boards) if len(boards) > 1 else 0]:
        end = least_stop(runs, board, stops)[0] >> KEY_SHIFT
        if end < least:
            best, least = board, end
    return best


@portable
def sound_play_clears(columns: Ints, heights: Ints, tops: Ints, takes: Ints) -> bool:
    """Whether one deck is cleared by following the quick model, which aims to win.

    The model is solved once, knowing which cards the stock holds but not their order.
    """
    views = views_of(columns, heights, tops, takes, tops[:0])
    runs, costs = quick_model(views, True)
    return _follows_to_a_clear(runs, board_of(runs, heights), costs, tops)


@kernel
def _follows_to_a_clear(runs: Runs, board: int, costs: Costs, tops: Ints) -> bool:
    stops = np.empty(SOUND_STOPS, np.int64)
    for drawn, top in enumerate(tops):
        ahead, board = costs[len(tops) - 1 - drawn], board & ~TOP | top
        for stop in stops[: list_stops(runs, board, stops, 0, len(stops))]:
            if not stop >> CARDS_SHIFT:
                return True
            board = stop if ahead[key_of(stop)] < ahead[key_of(board)] else board
    return False
