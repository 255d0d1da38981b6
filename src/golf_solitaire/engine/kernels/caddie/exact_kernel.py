"""The inner loop of the exact odds. `exact_plan.py` lays out what it works on.

A *row* belongs to one vector of column heights and has a *cell* for each multiset of unseen ranks.
A cell holds a cost in 16-bit fixed point: what best play can expect from there, lower being better.
Over half of the cells need more draws than the stock has lost, and those are left unwritten.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.vectors import (
    LANES,
    lesser,
    load,
    mean,
    prefetch,
    repeat,
    store,
    tally,
)
from golf_solitaire.engine.kernels.jit import kernel

# The rings of this many columns, the last ones, can outgrow the processor's caches.
_FAR_COLUMNS = 3


class Game(NamedTuple):
    """What a sweep reads and never changes."""

    cards: NDArray[np.int64]  # [column, depth]: the rank of each card
    heights: NDArray[np.int64]  # [column]
    strides: NDArray[np.int64]  # [column]: playing from it leads this many rows back
    takes: NDArray[np.int64]  # [top]: a bit for each rank that may be played on it
    unseen: NDArray[np.int64]  # [kind]: each rank in the stock, once
    offsets: NDArray[np.int64]  # [kind]: drawing it leads this many cells back
    copies: NDArray[np.uint8]  # [block of cells, kind, lane]: how many of it the stock holds
    sizes: NDArray[np.uint16]  # [cell]: the size of the stock
    shares: NDArray[np.float32]  # [cell]: 1 / that
    cleared: NDArray[np.uint16]  # [cell]: the cost of having cleared the columns
    stuck: NDArray[np.uint16]  # [cards left]: the cost of ending with that many
    largest: NDArray[np.int8]  # [row]: play reaches it with no larger a stock. Negative for never.
    # [size]: where the blocks start that hold a stock of at most that size, and how many they are.
    blocks: NDArray[np.int32]
    counts: NDArray[np.int64]


class Rows(NamedTuple):
    """One thread's view of the rows in memory. A row is named by the index of its first cell.

    A column's ring holds, for the last `stride` height vectors, the row of costs that applies when
    that column's card has just been played.
    """

    cells: NDArray[np.uint16]
    rings: NDArray[np.int64]
    ring_starts: NDArray[np.int64]  # [column]: where in `rings` its ring begins
    spares: NDArray[np.int64]  # [column]: written, then swapped into the ring
    merged: NDArray[np.int64]  # [top]: for the best of several plays
    drawing: int  # for the cost of drawing


class Probes(NamedTuple):
    """The positions asked about, sorted by row, and the place for their answers."""

    rows: NDArray[np.int64]
    cells: NDArray[np.int64]
    tops: NDArray[np.int64]
    costs: NDArray[np.uint16]


@kernel
def sweep(game: Game, rows: Rows, probes: Probes, first: int, stop: int) -> None:
    """Work out the rows from `first` up to `stop`, given rings filled by the rows before them."""
    cells, rings, spares, drawing = rows.cells, rows.rings, rows.spares, rows.drawing
    takes, unseen, offsets, shares = game.takes, game.unseen, game.offsets, game.shares
    copies, sizes, blocks = game.copies, game.sizes, game.blocks
    width, kinds = len(game.heights), len(unseen)

    slots = np.empty(width, np.int64)
    playing = np.empty(len(takes), np.int64)  # [top]: the row of the best play on it
    takers = np.zeros(len(takes), np.int64)  # [rank]: a bit for each top that takes it
    after_draw = np.empty(kinds, np.int64)
    sources = np.empty(width, np.int64)
    targets = np.empty(width, np.int64)
    coming = np.zeros(_FAR_COLUMNS, np.int64)  # rows that the next one will read
    heights = np.empty(width, np.int64)
    drawn_tops = 0
    for rank in range(len(takes)):
        for top in range(len(takes)):
            takers[rank] |= (takes[top] >> rank & 1) << top
    for rank in unseen:
        drawn_tops |= 1 << rank
    probe = 0
    while probe < len(probes.rows) and probes.rows[probe] < first:
        probe += 1

    for row in range(first, stop):
        if game.largest[row] < 0:
            continue
        largest = np.uint64(game.largest[row])
        count = game.counts[largest]

        # 1. Which cards can be on top here: any that is drawn, and the last played from a column.
        wanted, digits = drawn_tops, np.uint32(row)
        for column in range(width):
            radix = np.uint32(game.heights[column] + 1)
            slots[column] = rows.ring_starts[column] + row - digits * game.strides[column]
            heights[column], digits = digits % radix, digits // radix
            if heights[column] < game.heights[column]:
                wanted |= 1 << game.cards[column, heights[column]]
        asked = probe
        while asked < len(probes.rows) and probes.rows[asked] == row:
            wanted |= 1 << probes.tops[asked]
            asked += 1

        # 2. The best play on each. Where there is none, drawing stands in for it.
        playing[:] = drawing
        for column in range(width):
            if heights[column] == 0:
                continue
            played = rings[slots[column]]
            tops = takers[game.cards[column, heights[column] - 1]] & wanted
            while tops:
                top = trailing_zeros(tops)  # type: ignore[call-arg]
                tops &= tops - 1
                if playing[top] == drawing:
                    playing[top] = played
                    continue
                so_far, merged = playing[top], rows.merged[top]
                for block in range(count):
                    cell = blocks[largest, block]
                    best = lesser(load(cells, so_far + cell), load(cells, played + cell))
                    store(cells, merged + cell, best)
                playing[top] = merged

        for kind in range(kinds):
            after_draw[kind] = playing[unseen[kind]]
        outputs = 0
        for column in range(width):
            if heights[column] < game.heights[column]:
                sources[outputs] = playing[game.cards[column, heights[column]]]
                targets[outputs] = spares[column]
                spares[column], rings[slots[column]] = rings[slots[column]], spares[column]
                outputs += 1
        for far in range(min(_FAR_COLUMNS, width)):
            coming[far] = rings[min(slots[width - 1 - far] + 1, len(rings) - 1)]

        # 3. The cost of drawing is the mean, over the unseen cards, of the better of drawing again
        # and playing on that card. The first block holds the empty stock and nothing else.
        for block in range(count):
            cell = blocks[largest, block]
            for far in range(_FAR_COLUMNS):
                prefetch(cells, coming[far] + cell)
            if row == 0:
                draw = load(game.cleared, cell)
            elif cell == 0:
                draw = repeat(game.stuck[heights.sum()])
            else:
                high = low = repeat(np.uint16(0))
                for kind in range(kinds):
                    drawn = cell - offsets[kind]
                    best = lesser(
                        load(cells, drawing + drawn), load(cells, after_draw[kind] + drawn)
                    )
                    high, low = tally(high, low, best, load(copies, cell * kinds + kind * LANES))
                draw = mean(high, low, load(sizes, cell), load(shares, cell))
            store(cells, drawing + cell, draw)
            for output in range(outputs):
                best = lesser(draw, load(cells, sources[output] + cell))
                store(cells, targets[output] + cell, best)

        while probe < asked:
            cell, top = probes.cells[probe], probes.tops[probe]
            probes.costs[probe] = min(cells[drawing + cell], cells[playing[top] + cell])
            probe += 1
