"""Sweeps the shortlist backward, exactly over the multisets that the stock can be.

A level has a *row* for each board, and a row has a *cell* for each multiset of that level's size.
Choosing where to stop is the least of a few rows, cell by cell. Drawing is the mean of scattered
cells, the same in every row. So a few rows at a time are transposed, and both are done in vectors.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.caddie.shortlist_forward import BATCH_STOPS, ENDINGS, Links
from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.stops import LAST_COLUMN, MOST_COLUMNS
from golf_solitaire.engine.kernels.core.vectors import (
    LANES,
    SHORT,
    lesser,
    load,
    load_short,
    mean,
    repeat_short,
    store,
    store_transposed,
    tally,
)
from golf_solitaire.engine.kernels.core.views import RANKS, Costs
from golf_solitaire.engine.kernels.jit import kernel, leaf

# Each of eight boards may need a row of scratch for each column and for each kind of card. One more
# row takes what the last vector of a row runs over.
SCRATCH_ROWS = 8 * (MOST_COLUMNS + RANKS) + 1
# The scratch follows a level's last row, which may itself be rounded up to SHORT.
SPARE_ROWS = SHORT + SCRATCH_ROWS


class Stocks(NamedTuple):
    """The multisets of the unseen ranks, numbered from 0 within each size."""

    lengths: Ints  # [size]: how many there are, rounded up to SHORT
    # [size, cell * size + card]: the cell that drawing it leaves, in the tile of its kind.
    draws: NDArray[np.int32]
    needed: NDArray[np.bool_]  # [size, kind, block]: whether drawing it leaves a cell of the block


@kernel
def stocks_of(copies: Ints) -> Stocks:
    """The rarest kinds change slowest, so that whole blocks hold them, or do not."""
    kinds, sizes = len(copies), copies.sum() + 1
    steps, total = np.empty(kinds, np.int64), 1
    for kind in range(kinds - 1, -1, -1):
        steps[kind], total = total, total * (copies[kind] + 1)
    held, lengths = np.zeros(kinds, np.int64), np.zeros(sizes, np.int64)
    cells, size = np.empty(total, np.int64), 0
    for stock in range(total):
        cells[stock] = lengths[size]
        lengths[size] += 1
        size += _count_on(held, copies)
    longest = 0
    for size in range(sizes):
        lengths[size] += -lengths[size] % SHORT
        longest = max(longest, lengths[size])

    draws = np.zeros((sizes, longest * sizes), np.int32)
    needed = np.zeros((sizes, kinds, longest // SHORT), np.bool_)
    size = 0
    for stock in range(total):
        card = cells[stock] * size
        for kind in range(kinds):
            for _ in range(held[kind]):
                left = cells[stock - steps[kind]]
                draws[size, card] = (kind * lengths[size - 1] + left) * SHORT
                needed[size, kind, left // SHORT] = True
                card += 1
        size += _count_on(held, copies)
    return Stocks(lengths, draws, needed)


@leaf
def _count_on(held: Ints, copies: Ints) -> int:
    """Step to the next multiset, or from the last to the first. Returns the change in size."""
    change = 0
    for kind in range(len(held) - 1, -1, -1):
        if held[kind] < copies[kind]:
            held[kind] += 1
            return change + 1
        change, held[kind] = change - held[kind], 0
    return change


@kernel
def draw(
    stocks: Stocks,
    size: int,
    links: Links,
    start: int,
    stop: int,
    endings: Costs,
    after: Costs,
    costs: Costs,
) -> None:
    """Fill `costs` with the level of `size` draws, from `after`, the level of one fewer.

    Its boards are those from `start` up to `stop` in `links`.
    `endings` are those of the level after, whose rows for them are filled in here.
    """
    kinds, length, shorter = stocks.needed.shape[1], stocks.lengths[size], stocks.lengths[size - 1]
    for cards in range(len(endings)):
        after[cards * shorter : (cards + 1) * shorter] = endings[cards]
    blocks, counts = np.empty((kinds, shorter // SHORT), np.int64), np.zeros(kinds, np.int64)
    for kind in range(kinds):
        for block in range(shorter // SHORT):
            blocks[kind, counts[kind]] = block * SHORT
            counts[kind] += stocks.needed[size, kind, block]

    tiles, bests = np.empty(kinds * shorter * SHORT, np.uint16), np.empty(kinds * 8, np.int64)
    by_column, listed = np.empty(MOST_COLUMNS, np.int64), np.empty(BATCH_STOPS + 1, np.int32)
    means, draws = np.empty(8 * SHORT, np.uint16), stocks.draws[size]
    for first in range(0, stop - start, SHORT):
        for half in (0, 8):
            free = len(after) - SCRATCH_ROWS * shorter
            for lane in range(8):
                board = min(start + first + half + lane, stop - 1)
                free = _choose(links, board, after, shorter, free, by_column, listed, bests, lane)
            for kind in range(kinds):
                _transpose(
                    after, bests, kind, blocks, counts[kind], tiles, kind * shorter * SHORT + half
                )
        _average(tiles, draws, size, length, means, costs, (ENDINGS + first) * length)


@leaf
def _choose(
    links: Links,
    board: int,
    after: Costs,
    length: int,
    free: int,
    by_column: Ints,
    listed: NDArray[np.int32],
    bests: Ints,
    lane: int,
) -> int:
    """For each kind of card, put in `bests` where the row of a board's best stop starts.

    Two kinds can take a column's card, so each column's stops are merged first, and only once.
    Merged rows are written to the scratch from `free`. Returns where the scratch is then free.
    """
    choices, starts, rows = links
    width = starts.shape[1] - 2
    staying = rows[starts[board, width]] * length
    for column in range(width):
        first, count = starts[board, column], starts[board, column + 1] - starts[board, column]
        by_column[column] = free if count else staying
        for link in range(count):
            listed[link] = rows[np.uint64(first + link)] * length
        free = _merge(after, staying, listed, count, free, length)
    for kind in range(choices.shape[1]):
        columns, best, count = np.int64(choices[board, kind]), staying, 0
        while columns:
            column = LAST_COLUMN[np.uint64(columns)]
            columns ^= 1 << column
            if by_column[column] != staying:
                listed[count] = best
                count, best = count + (best != staying), by_column[column]
        bests[kind * 8 + lane] = free if count else best
        free = _merge(after, best, listed, count, free, length)
    return free


@leaf
def _merge(
    after: Costs, row: int, others: NDArray[np.int32], count: int, free: int, length: int
) -> int:
    """If there are any `others`, write at `free` the least of them and `row`, cell by cell."""
    if not count:
        return free
    for cell in range(0, length, LANES):
        least = load(after, row + cell)
        for index in range(count):
            least = lesser(least, load(after, others[np.uint64(index)] + cell))
        store(after, free + cell, least)
    return free + length


@leaf
def _transpose(
    after: Costs, bests: Ints, kind: int, blocks: Ints, count: int, tiles: Costs, start: int
) -> None:
    def best(lane: int, cell: int) -> Any:
        return load_short(after, bests[np.uint64(kind * 8 + lane)] + cell)

    for block in range(count):
        at = blocks[kind, block]
        low = best(0, at), best(1, at), best(2, at), best(3, at)
        high = best(4, at), best(5, at), best(6, at), best(7, at)
        store_transposed(tiles, start + at * SHORT, SHORT, low + high)


@leaf
def _average(
    tiles: Costs,
    draws: NDArray[np.int32],
    size: int,
    length: int,
    means: Costs,
    costs: Costs,
    start: int,
) -> None:
    """Write SHORT rows from `start`: in each cell, the mean over the cards that can be drawn."""

    def at(cell: int) -> Any:
        return load_short(means, cell * SHORT)

    sizes, share = repeat_short(np.uint16(size)), repeat_short(np.float32(1 / size))
    once, card = repeat_short(np.uint16(1)), 0
    for first in range(0, length, 8):
        for cell in range(8):
            high = low = repeat_short(np.uint16(0))
            for _ in range(size):
                high, low = tally(high, low, load_short(tiles, draws[np.uint64(card)]), once)
                card += 1
            store(means, cell * SHORT, mean(high, low, sizes, share))
        eight = at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)
        store_transposed(costs, start + first, length, eight)
