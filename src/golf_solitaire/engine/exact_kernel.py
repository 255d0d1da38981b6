"""The inner loop of the exact odds. `exact.py` lays out what it works on.

A *row* belongs to one vector of column heights and has a *cell* for each multiset of unseen ranks.
A cell holds a cost in 16-bit fixed point: what best play can expect from there, lower being better.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from golf_solitaire.engine.jit import kernel

# Cells worked on at once. LLVM splits a vector into whatever registers the processor has.
LANES = 64
# The most that `tally` can add up: one deck's largest stock, and the highest cost of each card.
LARGEST_STOCK = 17
HIGHEST_COST = 0xFFFF // LARGEST_STOCK * 16


class Game(NamedTuple):
    """What a sweep reads and never changes."""

    cards: NDArray[np.int64]  # [column, depth]: the rank of each card
    heights: NDArray[np.int64]  # [column]
    strides: NDArray[np.int64]  # [column]: playing from it leads this many rows back
    takes: NDArray[np.bool_]  # [top, rank]
    unseen: NDArray[np.int64]  # [kind]: each rank in the stock, once
    offsets: NDArray[np.int64]  # [kind]: drawing it leads this many cells back
    copies: NDArray[np.uint8]  # [block of cells, kind, lane]: how many of it the stock holds
    shares: NDArray[np.float32]  # [cell]: 1 / the size of the stock
    cleared: NDArray[np.uint16]  # [cell]: the cost of having cleared the columns
    stuck: NDArray[np.uint16]  # [cards left]: the cost of ending with that many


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
    copies = game.copies
    width, kinds, length = len(game.heights), len(unseen), len(shares)

    heights = np.empty(width, np.int64)
    slots = np.empty(width, np.int64)
    playing = np.empty(len(takes), np.int64)  # [top]: the row of the best play on it
    wanted = np.empty(len(takes), np.bool_)
    after_draw = np.empty(kinds, np.int64)
    sources = np.empty(width, np.int64)
    targets = np.empty(width, np.int64)
    probe = np.searchsorted(probes.rows, first)

    for row in range(first, stop):
        # 1. Which cards can be on top here: any that is drawn, and the last played from a column.
        wanted[:] = False
        for kind in range(kinds):
            wanted[unseen[kind]] = True
        for column in range(width):
            stride = game.strides[column]
            heights[column] = row // stride % (game.heights[column] + 1)
            slots[column] = rows.ring_starts[column] + row % stride
            if heights[column] < game.heights[column]:
                wanted[game.cards[column, heights[column]]] = True
        asked = probe
        while asked < len(probes.rows) and probes.rows[asked] == row:
            wanted[probes.tops[asked]] = True
            asked += 1

        # 2. The best play on each. Where there is none, drawing stands in for it.
        playing[:] = drawing
        for column in range(width):
            if heights[column] == 0:
                continue
            rank, played = game.cards[column, heights[column] - 1], rings[slots[column]]
            for top in range(len(takes)):
                if not (takes[top, rank] and wanted[top]):
                    continue
                if playing[top] == drawing:
                    playing[top] = played
                    continue
                so_far, merged = playing[top], rows.merged[top]
                for cell in range(0, length, LANES):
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

        # 3. The cost of drawing is the mean, over the unseen cards, of the better of drawing again
        # and playing on that card. The first block holds the empty stock and nothing else.
        for cell in range(0, length, LANES):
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
                draw = mean(high, low, load(shares, cell))
            store(cells, drawing + cell, draw)
            for output in range(outputs):
                best = lesser(draw, load(cells, sources[output] + cell))
                store(cells, targets[output] + cell, best)

        while probe < asked:
            cell, top = probes.cells[probe], probes.tops[probe]
            probes.costs[probe] = min(cells[drawing + cell], cells[playing[top] + cell])
            probe += 1


# Numba cannot vectorise the loops above by itself, because a row reads its own earlier cells.
# The rest of this file gives it a vector type and the six operations that they need.


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


_COSTS, _SUMS, _REALS = (
    ir.VectorType(element, LANES) for element in (ir.IntType(16), ir.IntType(32), ir.FloatType())
)


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """A pointer to the vector that starts at `array[index]`."""
    array = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    vector = context.get_value_type(Lanes(array_type.dtype))
    return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, *args), align=1)

    return Lanes(array.dtype)(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=1)

    return types.void(array, types.intp, Lanes(array.dtype)), emit


@intrinsic
def repeat(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        blank = context.get_value_type(signature.return_type)(None)
        first = builder.insert_element(blank, args[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, blank, _SUMS(None))

    return Lanes(value)(value), emit


@intrinsic
def lesser(_: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_unsigned("<", *args), *args)

    return one(one, other), emit


@intrinsic
def tally(_: Any, high: Any, low: Any, costs: Any, copies: Any) -> Any:
    """Add `costs * copies` to a total that is kept in two parts, as `16 * high + low`.

    Each part fits in 16 bits, and a register holds twice as many of those as of 32.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = builder.lshr(args[2], _COSTS(4)), builder.and_(args[2], _COSTS(15))
        weights = builder.zext(args[3], _COSTS)
        totals = [builder.add(args[i], builder.mul(parts[i], weights)) for i in range(2)]
        return context.make_tuple(builder, signature.return_type, totals)

    return types.UniTuple(high, 2)(high, low, costs, copies), emit


@intrinsic
def mean(_: Any, high: Any, low: Any, shares: Any) -> Any:
    """`(16 * high + low) * shares`, to the nearest cost."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        upper, lower = (builder.zext(part, _SUMS) for part in args[:2])
        total = builder.sitofp(builder.add(builder.shl(upper, _SUMS(4)), lower), _REALS)
        rounded = builder.fadd(builder.fmul(total, args[2]), _REALS(0.5))
        return builder.trunc(builder.fptosi(rounded, _SUMS), _COSTS)

    return high(high, low, shares), emit
