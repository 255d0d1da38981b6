"""Lays out an exact sweep: its rows and cells, its memory, and the states that are asked about.

A state is the column heights and the multiset of unseen ranks, billions of them at the deal.
One sweep visits the height vectors in order, keeping only the rows that are still to be read.
"""

from typing import NamedTuple

import numpy as np

from golf_solitaire.engine.kernels.caddie.exact_kernel import Game, Probes, Rows, sweep
from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.core.vectors import (
    LANES,
    LARGEST_STOCK,
    MOST_LANES,
    number_cells,
)
from golf_solitaire.engine.kernels.core.views import (
    ONE_DECK_COLUMNS,
    RANKS,
    Costs,
    Values,
    Views,
    final_costs,
    kinds_of,
    legal_moves,
    no_values,
    rising,
    value_of,
)
from golf_solitaire.engine.kernels.jit import kernel, portable

# A sweep of this many cells is quick and small enough to run without being asked for.
QUICK_CELLS = 50_000_000
# So is one deck with this few states, although tall columns and a short stock leave most cells
# unused, which can triple the work.
QUICK_STATES = 10_000_000
# Threads share the rings of this many columns, the last ones, and each has its own for the rest.
SHARED_COLUMNS = 2
# The top of the waste is a rank or, once the player has chosen to draw, this, which takes nothing.
COVERED = RANKS
TOPS = COVERED + 1


class Plan(NamedTuple):
    """The shape of the sweep for everything that can follow the first of some views."""

    order: Ints  # [place]: the column that goes there
    strides: Ints  # [place]: playing from it leads this many rows back
    rows: int
    ranks: Ints  # [kind]
    copies: Ints  # [kind]
    offsets: Ints  # [kind]: drawing it leads this many cells back
    length: int  # of a row


@portable
def plan_of(views: Views) -> Plan:
    # The last column's ring is the largest, and is smallest when that column is the tallest.
    order = rising(views.heights[0])
    strides, rows = np.empty(len(order), np.int64), 1
    for place in range(len(order)):
        strides[place] = rows
        rows *= views.heights[0, order[place]] + 1
    ranks, copies = kinds_of(views)
    offsets, length = number_cells(copies)
    return Plan(order, strides, rows, ranks, copies, offsets, length)


@portable
def is_quick(views: Views) -> bool:
    if views.unseen[0].sum() > LARGEST_STOCK:
        return False
    rows, copies = (views.heights[0] + 1).prod(), kinds_of(views)[1]
    if rows * (copies + 1).prod() <= QUICK_STATES and len(views.cards) == ONE_DECK_COLUMNS:
        return True
    # Both runners must choose the same method, whatever their vectors.
    return bool(rows * number_cells(copies, MOST_LANES)[1] <= QUICK_CELLS)


@portable
def quick_values(views: Views, to_win: bool) -> Values:
    """The whole sweep at once, on this thread."""
    plan = plan_of(views)
    probes, asked = probes_of(views, plan)
    cells, names = allocate(plan, 1)
    sweep(game_of(views, plan, to_win), rows_of(plan, cells, names, 0), probes, 0, plan.rows)
    return values_of(views, probes, asked, to_win)


@portable
def game_of(views: Views, plan: Plan, to_win: bool) -> Game:
    width, kinds, length = len(plan.order), len(plan.ranks), plan.length
    cleared, stuck = final_costs(views, to_win)
    game = Game(
        np.empty_like(views.cards),
        np.empty(width, np.int64),
        plan.strides,
        views.takes.copy(),
        # Farthest first: a row's newest cells, which may still be on their way out, are read last.
        plan.ranks[::-1].copy(),
        plan.offsets[::-1].copy(),
        np.zeros((length // LANES, kinds, LANES), np.uint8),
        np.zeros(length, np.uint16),
        np.zeros(length, np.float32),
        np.zeros(length, np.uint16),
        stuck,
        np.full(plan.rows, -1, np.int8),
        np.empty((len(cleared), length // LANES), np.int32),
        np.zeros(len(cleared), np.int64),
    )
    game.takes[COVERED] = 0
    for place, column in enumerate(plan.order):
        game.heights[place] = views.heights[0, column]
        for row in range(game.heights[place]):
            game.cards[place, row] = views.cards[column, row]
    _describe_stocks(game, views.unseen[0], cleared)
    _find_largest_stocks(game, views.takes[views.tops[0]])
    return game


@kernel
def _find_largest_stocks(game: Game, takes_now: int) -> None:
    """Bound the stock with which play can reach each row, as if any card could be drawn again."""
    largest, heights, takes_drawn = game.largest, game.heights.copy(), 0
    for rank in game.unseen:
        takes_drawn |= game.takes[rank]
    # [row]: the ranks that can be played there without drawing from its largest stock.
    at_once = np.zeros(len(largest), np.uint16)
    largest[-1], at_once[-1] = len(game.counts) - 1, takes_now
    for row in range(len(largest) - 1, 0, -1):
        if largest[row] >= 0:
            later = takes_drawn
            for column, height in enumerate(heights):
                if height < game.heights[column]:
                    later |= game.takes[game.cards[column, height]]
            for column, height in enumerate(heights):
                rank, after = game.cards[column, height - 1], row - game.strides[column]
                if not (height and (at_once[row] | later) >> rank & 1):
                    continue
                stock = largest[row] - 1 + (at_once[row] >> rank & 1)
                if stock > largest[after]:
                    largest[after], at_once[after] = stock, 0
                if stock == largest[after]:
                    at_once[after] |= game.takes[rank]
        column = 0
        while not heights[column]:
            heights[column], column = game.heights[column], column + 1
        heights[column] -= 1


@kernel
def _describe_stocks(game: Game, unseen: Ints, cleared: Costs) -> None:
    """Fill in what the game says of each cell, counting through the multisets."""
    held = np.zeros(len(game.unseen), np.int64)
    smallest = np.full(game.blocks.shape[1], len(cleared))  # [block]: its smallest stock
    cell = size = 0
    while True:
        smallest[cell // LANES] = min(smallest[cell // LANES], size)
        for kind in range(len(held)):
            game.copies[cell // LANES, kind, cell % LANES] = held[kind]
        game.sizes[cell], game.shares[cell] = size, 1 / max(size, 1)
        game.cleared[cell] = cleared[size]
        kind = 0
        while kind < len(held) and held[kind] == unseen[game.unseen[kind]]:
            cell, size, held[kind] = cell - held[kind] * game.offsets[kind], size - held[kind], 0
            kind += 1
        if kind == len(held):
            break
        cell, size, held[kind] = cell + game.offsets[kind], size + 1, held[kind] + 1
    for block, least in enumerate(smallest):
        for size in range(least, len(cleared)):
            game.blocks[size, game.counts[size]] = block * LANES
            game.counts[size] += 1


@portable
def probes_of(views: Views, plan: Plan) -> tuple[Probes, Ints]:
    """Where each legal move leads, and for each such probe the step and the move."""
    most = len(views.tops) * (len(plan.order) + 1)
    rows, cells, tops = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most, np.int64)
    asked, count = np.empty((most, 2), np.int64), 0
    strides = np.empty_like(plan.strides)
    for place, column in enumerate(plan.order):
        strides[column] = plan.strides[place]
    for step in range(len(views.tops) - 1, -1, -1):
        row = cell = 0
        for column, stride in enumerate(strides):
            row += views.heights[step, column] * stride
        for kind, rank in enumerate(plan.ranks):
            cell += views.unseen[step, rank] * plan.offsets[kind]
        for move in legal_moves(views, step):
            led_to, top = row, COVERED
            if move != DRAW:
                led_to -= strides[move]
                top = views.cards[move, views.heights[step, move] - 1]
            at = count
            while at and rows[at - 1] > led_to:  # They come nearly in order.
                rows[at], cells[at], tops[at] = rows[at - 1], cells[at - 1], tops[at - 1]
                asked[at, 0], asked[at, 1] = asked[at - 1, 0], asked[at - 1, 1]
                at -= 1
            rows[at], cells[at], tops[at], asked[at, 0], asked[at, 1] = (
                led_to,
                cell,
                top,
                step,
                move,
            )
            count += 1
    return Probes(rows[:count], cells, tops, np.zeros(count, np.uint16)), asked


@portable
def values_of(views: Views, probes: Probes, asked: Ints, to_win: bool) -> Values:
    values = no_values(views)
    for probe, cost in enumerate(probes.costs):
        values[asked[probe, 0], asked[probe, 1]] = value_of(cost, views, to_win)
    return values


@portable
def rows_held(plan: Plan, threads: int) -> int:
    """How many rows the sweep keeps in memory."""
    shared = plan.strides[-SHARED_COLUMNS:].sum()
    own = plan.strides[:-SHARED_COLUMNS].sum() + len(plan.strides) + TOPS + 1
    return int(1 + shared + threads * own)


@portable
def allocate(plan: Plan, threads: int) -> tuple[Costs, Ints]:
    """The memory, and the names of its rows."""
    held = rows_held(plan, threads)
    cells = np.empty(held * plan.length + LANES, np.uint16)
    # Rows start on a cache line. The first is left out: reads for a rank that has run out, which
    # count for nothing, can fall up to a row early.
    aligned = -int(np.int64(cells.ctypes.data)) // cells.itemsize % LANES
    return cells, np.arange(aligned + plan.length, aligned + held * plan.length, plan.length)


@portable
def rows_of(plan: Plan, cells: Costs, names: Ints, thread: int) -> Rows:
    """One thread's share of what was allocated."""
    width = len(plan.strides)
    starts, shared, own = np.empty(width, np.int64), 0, rows_held(plan, thread) - 1
    for place, stride in enumerate(plan.strides):
        if place < width - SHARED_COLUMNS:
            starts[place], own = own, own + stride
        else:
            starts[place], shared = shared, shared + stride
    merged, drawing = own + width, own + width + TOPS
    return Rows(cells, names, starts, names[own:merged], names[merged:drawing], names[drawing])
