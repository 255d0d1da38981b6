"""The simple player: always the longest run on offer, with no thought for what comes after."""

import numpy as np

from golf_solitaire.engine.jit import kernel
from golf_solitaire.engine.ranks import Ints, Ranks

# What a card adds to the worth of a run: more than the heights of any run can add up to.
CARD_WORTH = 1000


def scores(positions: Ranks) -> Ints:
    """What the simple player scores from each position."""
    heights = np.tile(positions.heights, (len(positions.columns), 1))
    drawn = np.zeros(len(heights), np.int64)
    for count, tops in enumerate(positions.tops.T):
        drawn[heights.any(axis=1)] = count
        # The player is shown one waste card at a time, and never the stock.
        _play_longest_runs(positions.columns, heights, positions.takes[tops], positions.takes)
    cards_left: Ints = heights.sum(axis=1)
    return np.where(cards_left, cards_left, drawn + 1 - positions.tops.shape[1])


@kernel
def _play_longest_runs(columns: Ints, heights: Ints, waste_takes: Ints, takes: Ints) -> None:
    """Lower each row of `heights` by its longest run.

    Of equally long runs, play the one taken from the tallest columns, then the leftmost.
    """
    _, width, depth = columns.shape
    run = np.empty(width * depth, np.int64)
    best_run = np.empty(width * depth, np.int64)
    for position in range(len(columns)):
        cards, left = columns[position], heights[position]
        fits = waste_takes[position]
        length = worth = best_length = best_worth = column = 0
        while column < width or length:
            if column == width:  # Take the last card back, and try the columns to its right.
                length -= 1
                column = run[length]
                left[column] += 1
                worth -= CARD_WORTH + left[column]
                column += 1
                if length:
                    fits = takes[cards[run[length - 1], left[run[length - 1]]]]
                else:
                    fits = waste_takes[position]
            elif left[column] and fits >> cards[column, left[column] - 1] & 1:
                worth += CARD_WORTH + left[column]
                left[column] -= 1
                run[length], fits = column, takes[cards[column, left[column]]]
                length, column = length + 1, 0
                if worth > best_worth:
                    best_length, best_worth = length, worth
                    for index in range(length):
                        best_run[index] = run[index]
            else:
                column += 1
        for index in range(best_length):
            left[best_run[index]] -= 1
