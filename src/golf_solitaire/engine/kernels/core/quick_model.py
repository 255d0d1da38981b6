"""The quick model: best play if every draw came, with replacement, from the cards now unseen.

That leaves only the heights and the number of draws as state, so it is solved in milliseconds.
It ranks plays well, but its own values are far too gloomy to be shown as odds.
The grade "medium" is defined by it: to guide the caddie otherwise, give the caddie its own model.
"""

from typing import Any, NamedTuple

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.stops import LAST_COLUMN, Runs, runs_of
from golf_solitaire.engine.kernels.core.vectors import (
    LANES,
    boards_by_cell,
    lesser_where,
    load,
    mean,
    number_cells,
    repeat,
    store,
    tally,
)
from golf_solitaire.engine.kernels.core.views import Costs, Views, final_costs, kinds_of
from golf_solitaire.engine.kernels.jit import kernel, leaf, portable


class Blocks(NamedTuple):
    """What can be played where. A block is LANES cells, and ranks and columns are bits."""

    offers: Costs  # [block, column, lane]: the rank that it offers
    accepts: Costs  # [block, column, lane]: the ranks that go on the card that it gave up last
    # [block, top]: the columns that can be played on it somewhere in the block. The tops are the
    # unseen ranks, then the card that each column gave up last.
    choices: Costs


@portable
def quick_model(views: Views, to_win: bool) -> tuple[Runs, Costs]:
    """Solve the model for the first view.

    Returns runs whose key is a board's cell, and [draws left, cell]: the cost of drawing from it.
    """
    offsets, length = number_cells(views.heights[0])
    ranks, copies = kinds_of(views)
    cleared, stuck = final_costs(views, to_win)
    drawing, keys = np.empty((len(cleared), length), np.uint16), np.empty_like(views.cards)
    blocks = _blocks_of(
        views.cards, views.heights[0], views.takes, offsets, ranks, stuck, drawing[0]
    )
    playing = np.zeros((len(offsets), length + offsets.sum()), np.uint16)
    for left, cost in enumerate(cleared):
        if left:
            _draw(
                blocks,
                offsets,
                views.takes,
                ranks,
                copies,
                playing,
                drawing[left - 1],
                drawing[left],
            )
        drawing[left, 0] = cost
    for column, offset in enumerate(offsets):
        keys[column] = offset
    return runs_of(views.cards, views.takes, keys), drawing


@kernel
def _blocks_of(
    cards: Ints, limits: Ints, takes: Ints, offsets: Ints, unseen: Ints, stuck: Costs, costs: Costs
) -> Blocks:
    """Also fills `costs` with those of having no draw left."""
    width, kinds, count = len(limits), len(unseen), len(costs) // LANES
    boards = boards_by_cell(limits, offsets, len(costs))
    for cell, board in enumerate(boards):
        costs[cell] = stuck[board >> 32]

    offers, accepts = (
        np.empty((count, width, LANES), np.uint16),
        np.empty((count, width, LANES), np.uint16),
    )
    choices, anywhere = np.zeros((count, kinds + width), np.uint16), np.empty(width, np.int64)
    ranks = np.zeros(
        (width, 8), np.int64
    )  # [column, height]: what it accepts, above what it offers
    for column in range(width):
        for row in range(limits[column]):
            ranks[column, row + 1] |= 1 << cards[column, row]
            ranks[column, row] |= takes[cards[column, row]] << 16
    for block in range(count):
        for column in range(width):
            union = 0
            for lane in range(LANES):
                both = ranks[
                    column,
                    boards[np.uint64(block * LANES + lane)] >> np.uint64(3 * column) & np.uint64(7),
                ]
                offers[block, column, lane], accepts[block, column, lane] = both, both >> 16
                union |= both
            anywhere[column] = union
        for top in range(kinds + width):
            taken = takes[unseen[top]] if top < kinds else anywhere[top - kinds] >> 16
            for column in range(width):
                choices[block, top] |= (anywhere[column] & taken != 0) << column
    return Blocks(offers, accepts, choices)


@kernel
def _draw(
    blocks: Blocks,
    offsets: Ints,
    takes: Ints,
    unseen: Ints,
    copies: Ints,
    playing: Costs,
    after: Costs,
    costs: Costs,
) -> None:
    """Fill `costs` from `after`, those with one draw fewer. `playing` is by column and cell."""
    (offers, accepts, choices), width, kinds = blocks, len(offsets), len(unseen)
    size, share = repeat(np.uint16(copies.sum())), repeat(np.float32(1 / copies.sum()))
    for block in range(len(choices)):
        cell = block * LANES
        draw = load(after, cell)
        high = low = repeat(np.uint16(0))
        for kind in range(kinds):
            taken = repeat(np.uint16(takes[unseen[kind]]))
            best = _best(draw, taken, choices[block, kind], offers, playing, cell)
            high, low = tally(high, low, best, repeat(np.uint16(copies[kind])))
        store(costs, cell, mean(high, low, size, share))
        for column in range(width):
            taken = load(accepts, cell * width + column * LANES)
            best = _best(draw, taken, choices[block, kinds + column], offers, playing, cell)
            store(playing, column * playing.shape[1] + cell + offsets[column], best)


@leaf
def _best(draw: Any, taken: Any, columns: int, offers: Costs, playing: Costs, cell: int) -> Any:
    """For a block of cells, the least of drawing and of each play whose rank is `taken`."""
    best, (width, length) = draw, playing.shape
    while columns:
        column = LAST_COLUMN[np.uint64(columns)]
        columns ^= 1 << column
        offer = load(offers, cell * width + column * LANES)
        best = lesser_where(best, load(playing, column * length + cell), offer, taken)
    return best
