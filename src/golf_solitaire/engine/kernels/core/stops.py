"""Lists the places where a run can stop.

A *board* is one integer. From its lowest bits up, it holds the top of the waste, each column's
height, a key that its maker chooses, and the number of cards in the columns.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.jit import kernel, leaf, portable

TOP_BITS, HEIGHT_BITS, KEY_BITS = 4, 3, 21
TOP, HEIGHTS = (1 << TOP_BITS) - 1, 1 << HEIGHT_BITS
MOST_COLUMNS = 9
KEY_SHIFT = TOP_BITS + MOST_COLUMNS * HEIGHT_BITS
CARDS_SHIFT = KEY_SHIFT + KEY_BITS
# As the top of the waste, this takes nothing.
COVERED = TOP

# Columns are looked up three at a time.
_GROUP_BITS = 3 * HEIGHT_BITS
_GROUP = 1 << _GROUP_BITS
_RECENT_BITS = 11
# For each set of columns, written as bits, the rightmost.
LAST_COLUMN = np.array([max(0, bits.bit_length() - 1) for bits in range(2**9)], np.uint8)


class Runs(NamedTuple):
    plays: Ints  # [column * HEIGHTS + height]: what playing it adds to a board with no top
    fits: NDArray[np.uint8]  # [top, group, its heights]: a bit for each column that can be played
    stack: Ints
    recent: Ints  # boards that the latest search has met, then the number of searches


@kernel
def runs_of(cards: Ints, takes: Ints, keys: Ints) -> Runs:
    """`keys[column, row]` is what that card adds to the key."""
    width, depth = cards.shape
    fits, alone = np.zeros((COVERED + 1, 3, _GROUP), np.uint8), np.zeros((9, HEIGHTS), np.uint8)
    for top in range(len(takes)):
        for column in range(width):
            for row in range(depth):
                alone[column, row + 1] = (takes[top] >> cards[column, row] & 1) << column % 3
        for group in range(3):
            for heights in range(_GROUP):
                left, middle = alone[3 * group, heights & 7], alone[3 * group + 1, heights >> 3 & 7]
                fits[top, group, heights] = left | middle | alone[3 * group + 2, heights >> 6]
    stack, recent = np.empty(9 * cards.size, np.int64), np.zeros((1 << _RECENT_BITS) + 1, np.int64)
    plays = np.zeros(width * HEIGHTS, np.int64)
    for column in range(width):
        for row in range(depth):
            card = 1 << TOP_BITS + HEIGHT_BITS * column | keys[column, row] << KEY_SHIFT
            plays[column * HEIGHTS + row + 1] = cards[column, row] - card - (1 << CARDS_SHIFT)
    return Runs(plays, fits, stack, recent)


@portable
def by_tallness(cards: Ints) -> Ints:
    """Keys that make the least board that of the longest run, taken from the tallest columns."""
    keys = np.empty_like(cards)
    for row in range(cards.shape[1]):
        keys[:, row] = row
    return keys


@portable
def board_of(runs: Runs, heights: Ints) -> int:
    """With nothing on top."""
    board = 0
    for column in range(len(heights)):
        for height in range(1, heights[column] + 1):
            board -= runs.plays[column * HEIGHTS + height] & ~TOP
    return board


@portable
def board_after(runs: Runs, heights: Ints, move: int) -> int:
    """The board that a legal move leads to. For a draw, that is before the card is turned."""
    if move == DRAW:
        return board_of(runs, heights) | COVERED
    return int(board_of(runs, heights) + runs.plays[move * HEIGHTS + heights[move]])


@leaf
def height_of(board: int, column: int) -> int:
    return board >> TOP_BITS + HEIGHT_BITS * column & HEIGHTS - 1


@leaf
def key_of(board: int) -> int:
    return board >> KEY_SHIFT & (1 << KEY_BITS) - 1


@leaf
def played(runs: Runs, board: int, column: int) -> int:
    return (board & ~TOP) + int(runs.plays[np.uint64(column * HEIGHTS + height_of(board, column))])


@leaf
def playable(runs: Runs, board: int) -> int:
    """A bit for each column whose card goes on the board's top."""
    fits, top, heights = runs.fits, board & TOP, board >> TOP_BITS
    left, middle = fits[top, 0, heights & _GROUP - 1], fits[top, 1, heights >> 9 & _GROUP - 1]
    return int(np.int64(left | middle << 3 | fits[top, 2, heights >> 18 & _GROUP - 1] << 6))


@leaf
def list_stops(runs: Runs, board: int, stops: Ints, count: int, limit: int) -> int:
    """Add `board` and those that runs lead to from it, leftmost first, to `count` stops.

    Returns the new count. Neighbouring ranks can offer millions of runs, so it ends at `limit`.
    """
    stack, recent = runs.stack, runs.recent
    recent[1 << _RECENT_BITS] += 1
    search, waiting = recent[1 << _RECENT_BITS] << KEY_SHIFT, 0
    while True:
        stops[np.uint64(count)] = board
        count += 1
        if count >= limit:
            return count
        choices = playable(runs, board)
        while choices:
            column = LAST_COLUMN[np.uint64(choices)]
            choices ^= 1 << column
            after = played(runs, board, column)
            # Many orders take the same cards. Go on from only one.
            met = after & (1 << KEY_SHIFT) - 1 | search
            slot = _slot_of(after)
            stack[np.uint64(waiting)] = after
            waiting += recent[slot] != met
            recent[slot] = met
        if not waiting:
            return count
        waiting -= 1
        board = stack[np.uint64(waiting)]


@leaf
def least_stop(runs: Runs, board: int, stops: Ints) -> tuple[int, int]:
    """The first stop with the fewest cards and then the least key, and how many were tried."""
    least, count = board, list_stops(runs, board, stops, 0, len(stops))
    for stop in stops[:count]:
        least = stop if stop >> KEY_SHIFT < least >> KEY_SHIFT else least
    return least, count


@leaf
def list_stops_together(
    runs: Runs,
    queue: Ints,
    waiting: int,
    stops: Ints,
    sources: NDArray[np.uint32],
    count: int,
    limit: int,
) -> int:
    """List the stops of many runs at once, breadth first. Returns the new count.

    The queue holds a board, and its source above a bit for each column still to be played on it.
    No step branches, or waits for the one before, as those of `list_stops` must.
    """
    done, recent = 0, runs.recent
    recent[:-1] = 0
    while done < waiting and count < limit and waiting + 2 < len(queue):
        board, task = queue[np.uint64(done), 0], queue[np.uint64(done), 1]
        column = LAST_COLUMN[task & 511]
        after, source, task = played(runs, board, column), task >> 9, task ^ 1 << column
        met = after & (1 << KEY_SHIFT) - 1 | ~source << KEY_SHIFT
        is_new, recent[_slot_of(met)] = recent[_slot_of(met)] != met, met
        stops[np.uint64(count)], sources[np.uint64(count)] = after, source
        queue[np.uint64(waiting), 0], queue[np.uint64(waiting), 1] = board, task
        waiting += task & 511 != 0
        choices = playable(runs, after)
        queue[np.uint64(waiting), 0], queue[np.uint64(waiting), 1] = after, source << 9 | choices
        waiting += is_new & (choices != 0)
        done, count = done + 1, count + is_new
    return count


@leaf
def _slot_of(number: int) -> int:
    return number * 0x2545F4914F6CDD1D >> 64 - _RECENT_BITS & (1 << _RECENT_BITS) - 1
