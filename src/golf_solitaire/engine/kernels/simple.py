"""The simple player: always the longest run on offer, with no thought for what comes after."""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.jit import helper, kernel

# What a card adds to the worth of a run: more than the heights of any run can add up to.
CARD_WORTH = 1000
HEIGHT_BITS = 3
RECENT_BITS = 15


@kernel
def fill_scores(columns: Ints, heights: Ints, tops: Ints, takes: Ints, scores: Ints) -> None:
    line, recent = np.empty(columns[0].size + tops.shape[1], np.int64), _no_runs_yet()
    for index in range(len(scores)):
        scores[index] = _play(columns[index], heights, tops[index], takes, recent, line)[0]


@kernel
def line_of(columns: Ints, heights: Ints, tops: Ints, takes: Ints) -> Ints:
    line = np.empty(columns.size + len(tops), np.int64)
    return line[: _play(columns, heights, tops, takes, _no_runs_yet(), line)[1]]


@helper
def _no_runs_yet() -> Ints:
    """Room for the runs that were met last, then the number of searches."""
    return np.zeros((1 << RECENT_BITS) + 1, np.int64)


@helper
def _play(
    columns: Ints, heights: Ints, tops: Ints, takes: Ints, recent: Ints, line: Ints
) -> tuple[int, int]:
    """Fill `line` to the end of the game. Returns the score, and the line's length."""
    left, length = heights.copy(), 0
    run, fits = np.empty(columns.size, np.int64), np.empty(columns.size + 1, np.int64)
    for drawn, top in enumerate(tops):
        if drawn:
            line[length] = DRAW
            length += 1
        fits[0] = takes[top]  # The player is shown one waste card at a time, and never the stock.
        for _ in range(_longest_run(columns, left, takes, run, fits, recent, line[length:])):
            left[line[length]] -= 1
            length += 1
        if not left.sum():
            return drawn + 1 - len(tops), length
    return left.sum(), length


@helper
def _longest_run(
    cards: Ints, left: Ints, takes: Ints, run: Ints, fits: Ints, recent: Ints, best: Ints
) -> int:
    """Fill `best` with the longest run that starts on `fits[0]`, and return its length.

    Of equally long runs, it is the one taken from the tallest columns, then the leftmost.
    """
    recent[-1] += 1
    # `taken` packs how many cards the run has taken from each column.
    length = worth = taken = best_worth = best_length = column = 0
    while column < len(cards) or length:
        if column == len(cards):  # Take the last card back, and try the columns to its right.
            length -= 1
            column = run[length]
            left[column] += 1
            worth -= CARD_WORTH + left[column]
            taken -= 1 << HEIGHT_BITS * column
            column += 1
        elif left[column] and fits[length] >> cards[column, left[column] - 1] & 1:
            worth += CARD_WORTH + left[column]
            taken += 1 << HEIGHT_BITS * column
            left[column] -= 1
            rank = cards[column, left[column]]
            run[length], fits[length + 1] = column, takes[rank]
            length += 1
            if worth > best_worth:
                best_worth, best_length = worth, length
                for index in range(length):
                    best[index] = run[index]
            # On two decks, millions of orders can take the same cards. Go on from only one.
            key = recent[-1] << 34 | taken << 4 | rank
            slot = key * 0x2545F4914F6CDD1D >> 64 - RECENT_BITS & (1 << RECENT_BITS) - 1
            column = len(cards) if recent[slot] == key else 0
            recent[slot] = key
        else:
            column += 1
    return best_length
