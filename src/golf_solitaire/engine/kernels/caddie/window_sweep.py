"""The inner loop of the window. `window.py` describes the model and chooses the cards.

A *cell* is one set of column heights. The first few columns vary within a *row* of cells, which
is computed a block of LANES at a time. The other columns have one height throughout a row.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.vectors import (
    LANES,
    boards_by_cell,
    lesser,
    lesser_where,
    load,
    mean_with,
    number_cells,
    plus,
    repeat,
    store,
    tally,
    unless_over,
)
from golf_solitaire.engine.kernels.core.views import RANKS, Costs
from golf_solitaire.engine.kernels.jit import kernel, leaf

# Costs stay at or under this, so that `tally` can add up the 43 cards of the largest stock.
HIGHEST = 24_000
NO_PLAY = 0x7FFF
# A longer row wastes fewer cells on `number_cells`, but outgrows the processor's cache.
ROW_CELLS = 50_000
# Where the vector for "no rank" starts, in a table that has one vector for each rank.
_NO_RANK = RANKS * LANES


class Window(NamedTuple):
    cards: Ints  # [column, row]: the rank of each card
    depths: Ints  # [column]: how many cards it has, at least 1
    takes: Ints  # [top]: a bit for each rank that may be played on it
    copies: Costs  # [rank]: how many the stock holds
    # Each draw is one of `copies` or else, with this weight beside theirs, the end of the game.
    end_weight: float
    end_cost: int  # of ending with any card left
    prices: Ints  # [column, height]: what those cards add to that cost


class Row(NamedTuple):
    """What all rows have in common. Its columns are those that vary within a row."""

    offsets: Ints  # [column]: playing from it leads this many cells back
    heights: Costs  # [block, column, lane]: the height, as a bit
    spans: NDArray[np.uint8]  # [block, column]: its least and greatest height in the block
    prices: Costs  # [cell]: of its cards in these columns
    offers: Ints  # [any column, height]: where the vector of its free card's rank starts
    taken: Ints  # [top]: likewise for the two ranks that go on it


@kernel
def sweep(window: Window) -> Ints:
    """The cost after playing each column's free card, and then the cost of drawing.

    `played` holds, for each column, the cost of the best way on when its card has just been
    played. A column that varies between rows needs only the row one stride back, so it has a ring
    of that many rows.
    """
    depths, row = window.depths, _row_of(window)
    width, inner, length = len(depths), len(row.offsets), len(row.prices)
    starts, strides, size, rows = np.empty(width, np.int64), np.ones(width, np.int64), 0, 1
    for column in range(width):
        starts[column], strides[column] = size, rows
        if column < inner:
            size += length + (row.offsets[column] // LANES + 1) * LANES
        else:
            size, rows = size + rows * length, rows * (depths[column] + 1)

    # Vectors are read much faster when they start on a cache line.
    memory, table = np.empty(size + (2 * RANKS + 4) * LANES, np.uint16), (RANKS + 1) * LANES
    memory = memory[-np.int64(memory.ctypes.data) // memory.itemsize % LANES :]
    by_rank, by_top = memory[:table], memory[table : 2 * table]
    drawing, played = memory[2 * table :], memory[2 * table + LANES :]
    memory[: 2 * table] = NO_PLAY

    heights, places = np.zeros(width, np.int64), starts.copy()
    for index in range(rows):
        for column in range(inner, width):
            heights[column] = index // strides[column] % (depths[column] + 1)
            places[column] = starts[column] + index % strides[column] * length
        _sweep_row(window, row, heights, places, played, by_rank, by_top, drawing)

    costs, last = np.empty(width + 1, np.int64), 0
    for column in range(inner):
        last += depths[column] * row.offsets[column]
    for column in range(width):
        costs[column] = played[places[column] + last]
    costs[width] = drawing[last % LANES]
    return costs


@kernel
def _row_of(window: Window) -> Row:
    depths, inner, cells = window.depths, 0, 1
    while inner < len(depths) and cells * (depths[inner] + 1) <= ROW_CELLS:
        inner, cells = inner + 1, cells * (depths[inner] + 1)
    offsets, length = number_cells(depths[:inner])
    boards = boards_by_cell(depths[:inner], offsets, length)
    row = Row(
        offsets,
        np.empty((length // LANES, inner, LANES), np.uint16),
        np.empty((length // LANES, inner, 2), np.uint8),
        np.zeros(length, np.uint16),
        np.full((len(depths), window.cards.shape[1] + 2), _NO_RANK, np.int64),
        np.full((RANKS, 2), _NO_RANK, np.int64),
    )
    for block in range(length // LANES):
        for column in range(inner):
            least, greatest = 7, 0
            for lane in range(LANES):
                cell = np.uint64(block * LANES + lane)
                height = int(np.int64(boards[cell])) >> 3 * column & 7
                row.prices[cell] += window.prices[column, height]
                row.heights[block, column, lane] = 1 << height
                least, greatest = min(least, height), max(greatest, height)
            row.spans[block, column, 0], row.spans[block, column, 1] = least, greatest
    for column, depth in enumerate(depths):
        for height in range(depth):
            row.offers[column, height + 1] = window.cards[column, height] * LANES
    for top in range(RANKS):
        for rank in range(RANKS):
            if window.takes[top] >> rank & 1:
                row.taken[top, 0], row.taken[top, 1] = rank * LANES, row.taken[top, 0]
    return row


@kernel
def _sweep_row(
    window: Window,
    row: Row,
    heights: Ints,
    places: Ints,
    played: Costs,
    by_rank: Costs,
    by_top: Costs,
    drawing: Costs,
) -> None:
    """Compute one row. `places` says where each column's part of `played` starts for it."""
    offsets, bits, spans, prices, offers, taken = row
    inner, width, outer_cost = np.uint64(len(offsets)), np.uint64(len(heights)), window.end_cost
    for column in range(inner, width):
        outer_cost += window.prices[column, heights[column]]
    for block in range(len(spans)):
        cell, first = block * LANES, block * len(offsets) * LANES

        # 1. The cost of the best play of each rank.
        for rank in range(RANKS):
            store(by_rank, rank * LANES, repeat(np.uint16(NO_PLAY)))
        for column in range(inner):
            play = load(played, places[column] + cell)
            here = load(bits, first + np.int64(column) * LANES)
            for height in range(spans[block, column, 0] or 1, spans[block, column, 1] + 1):
                at, bit = offers[column, np.uint64(height)], repeat(np.uint16(1 << height))
                store(by_rank, at, lesser_where(load(by_rank, at), play, here, bit))
        for column in range(inner, width):
            if heights[column]:
                at = offers[column, np.uint64(heights[column])]
                store(by_rank, at, lesser(load(by_rank, at), load(played, places[column] + cell)))

        # 2. The cost of the best play on each top, and of drawing. The first block of the first
        # row holds only the cleared window, which costs nothing.
        rest = outer_cost if block or heights.any() else 0
        ending = plus(load(prices, cell), repeat(np.uint16(rest)))
        for top in range(len(taken)):
            play = lesser(load(by_rank, taken[top, 0]), load(by_rank, taken[top, 1]))
            store(by_top, top * LANES, play)
        draw = _draw(by_top, window.copies, ending, window.end_weight)
        store(drawing, 0, draw)

        # 3. For the card that each column gave up last, the better of playing on it and drawing.
        for column in range(inner):
            best, here = draw, load(bits, first + np.int64(column) * LANES)
            for height in range(spans[block, column, 0], spans[block, column, 1] + 1):
                play = load(by_top, offers[column, np.uint64(height + 1)])
                best = lesser_where(best, play, here, repeat(np.uint16(1 << height)))
            store(played, places[column] + cell + offsets[column], best)
        for column in range(inner, width):
            if heights[column] < window.depths[column]:
                play = load(by_top, offers[column, np.uint64(heights[column] + 1)])
                store(played, places[column] + cell, lesser(draw, play))


@leaf
def _draw(by_top: Costs, copies: Costs, ending: Any, weight: float) -> Any:
    """The cost of drawing until the game ends, or a card comes whose play beats drawing on.

    Which plays those are depends on the answer. So this first accepts every play that beats the
    ending, and then only those that beat the first result: two steps of policy iteration.
    """
    draw = ending
    for _ in range(2):
        high = low = count = repeat(np.uint16(0))
        for top in range(len(copies)):
            play = load(by_top, top * LANES)
            accepted = unless_over(repeat(copies[top]), play, draw)
            (high, low), count = tally(high, low, play, accepted), plus(count, accepted)
        draw = mean_with(high, low, count, ending, repeat(np.float32(weight)))
    return draw
