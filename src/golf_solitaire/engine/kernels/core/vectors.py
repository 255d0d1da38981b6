"""Vectors of 16-bit costs for the caddie's kernels, and the numbering that lets them be used.

Those kernels fill arrays in which a cell depends on earlier cells, and Numba will not vectorise
such a loop by itself. The vectors here are plain LLVM ones, which run on any processor.
"""

import os
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.jit import helper, portable

# A vector has LANES lanes or, if it is short, SHORT. The module is built for a generic processor,
# whose narrow registers would run out with MOST_LANES. No answer depends on the number.
MOST_LANES, SHORT = 64, 16
LANES = MOST_LANES // 2 if os.environ.get("NUMBA_CPU_NAME") == "generic" else MOST_LANES
CACHE_LINE = 64
# The most that `tally` can add up: one deck's largest stock, and the highest cost of each card.
LARGEST_STOCK = 17
HIGHEST_COST = 0xFFFF // LARGEST_STOCK * 16


@portable
def number_cells(limits: Ints, lanes: int = LANES) -> tuple[Ints, int]:
    """Give a cell to each vector of counts from zero up to `limits`.

    Returns an offset for each count, such that a vector's cell is the sum of count × offset, and
    a length in whole blocks of `lanes` that holds every cell.

    No offset is below `lanes`, so no cell depends on another in its block, and the first block has
    only the zero vector. Mixed radix gives that to all but the first few counts. Those are skewed:
    each also moves the cell on by the span of all their digits, which leaves a few cells unused.
    """
    offsets, place, span, last = np.empty(len(limits), np.int64), 1, 0, 0
    for index in range(len(limits)):
        offsets[index] = place
        place *= limits[index] + 1
        if not span and place >= lanes:
            span = place
    span = max(span, lanes)
    for index in range(len(limits)):
        if offsets[index] < span:
            offsets[index] += span
        last += limits[index] * offsets[index]
    return offsets, (last // lanes + 1) * lanes


@helper
def boards_by_cell(limits: Ints, offsets: Ints, length: int) -> NDArray[np.uint64]:
    """For each cell of `number_cells`: its counts, in three bits each, and from bit 32 their sum.

    A cell that is not used has 0.
    """
    cells, boards = np.zeros(length, np.uint32), np.zeros(length, np.uint64)
    known = 1
    for column in range(len(limits)):  # Counting through a column repeats all the cells so far.
        step = np.uint64(1 << 3 * column | 1 << 32)
        for index in range(known * limits[column]):
            cell = cells[np.uint64(index)]
            cells[np.uint64(known + index)] = cell + offsets[column]
            boards[np.uint64(cell + offsets[column])] = boards[cell] + step
        known *= limits[column] + 1
    return boards


class Lanes(types.Type):
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        vector = ir.VectorType(element, lanes.count)
        super().__init__(manager, lanes, vector)  # type: ignore[no-untyped-call]


def _shuffled(builder: Any, one: Any, other: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(cgutils.int32_t, len(lanes))(lanes))


def _least(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", one, other), one, other)


def _total(builder: Any, upper: Any, wrapped: Any) -> tuple[Any, Any]:
    """A tally's total in 32 bits, and the sum of the last four bits of its costs."""
    sums = ir.VectorType(cgutils.int32_t, upper.type.count)
    lower = builder.sub(wrapped, builder.shl(upper, upper.type(4)))
    total = builder.add(builder.shl(builder.zext(upper, sums), sums(4)), builder.zext(lower, sums))
    return total, lower


def _nearest(builder: Any, reals: Any, costs: Any) -> Any:
    """Round to `costs`. Past 2**23 a float has no fraction, so its last bits are a whole number."""
    rounded = builder.fadd(reals, reals.type(2.0**23))
    wide = ir.VectorType(cgutils.int32_t, costs.count)
    return builder.trunc(builder.bitcast(rounded, wide), costs)


def _operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation by the code to emit for it. Callers omit the first argument."""
    return cast(Callable[..., Any], intrinsic(definition))


def _address(
    context: Any, builder: Any, array_type: Any, array: Any, index: Any, count: int
) -> Any:
    """A pointer to the vector of `count` lanes that starts at `array[index]`."""
    array = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(count - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    vector = context.get_value_type(Lanes(array_type.dtype, count))
    return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())


def _loading(count: int) -> Callable[..., Any]:
    def load(_: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load(_address(context, builder, array, args[0], args[1], count), align=1)

        return Lanes(array.dtype, count)(array, types.intp), emit

    return _operation(load)


def _repeating(count: int) -> Callable[..., Any]:
    def repeat(_: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            blank = context.get_value_type(signature.return_type)(None)
            first = builder.insert_element(blank, args[0], cgutils.int32_t(0))
            return _shuffled(builder, first, blank, [0] * count)

        return Lanes(value, count)(value), emit

    return _operation(repeat)


load, load_short = _loading(LANES), _loading(SHORT)
repeat, repeat_short = _repeating(LANES), _repeating(SHORT)


@_operation
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, array, args[0], args[1], lanes.count)
        builder.store(args[2], address, align=1)

    return types.void(array, types.intp, lanes), emit


@_operation
def store_transposed(_: Any, array: Any, index: Any, stride: Any, eight: Any) -> Any:
    """Put lane `i` of each of eight short vectors side by side, at `index + i * stride`."""

    def interleaved(builder: Any, one: Any, other: Any, first: int) -> Any:
        # Within each group of eight lanes, which every processor does in one instruction.
        lanes = [group + first + pair for group in (0, 8) for pair in range(4)]
        return _shuffled(builder, one, other, [lane + n for lane in lanes for n in (0, SHORT)])

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vectors = cgutils.unpack_tuple(builder, args[3])
        for _ in range(3):
            pairs = zip(vectors[:4], vectors[4:], strict=True)
            vectors = [interleaved(builder, a, b, first) for a, b in pairs for first in (0, 4)]
        for lane in range(SHORT):
            vector, group = vectors[lane % 8], lane // 8 * 8
            half = _shuffled(builder, vector, vector, list(range(group, group + 8)))
            place = builder.add(args[1], builder.mul(args[2], args[2].type(lane)))
            builder.store(half, _address(context, builder, array, args[0], place, 8), align=1)

    return types.void(array, types.intp, types.intp, eight), emit


@_operation
def plus(_: Any, one: Any, other: Any) -> Any:
    return one(one, other), lambda context, builder, signature, args: builder.add(*args)


@_operation
def lesser(_: Any, one: Any, other: Any) -> Any:
    return one(one, other), lambda context, builder, signature, args: _least(builder, *args)


@_operation
def lesser_where(_: Any, one: Any, other: Any, bits: Any, mask: Any) -> Any:
    """`lesser(one, other)` in the lanes where `bits & mask` is set, and `one` in the rest."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        costs = args[0].type
        left_out = builder.icmp_unsigned("==", builder.and_(*args[2:]), costs(0))
        return _least(builder, args[0], builder.or_(args[1], builder.sext(left_out, costs)))

    return one(one, other, bits, mask), emit


@_operation
def unless_over(_: Any, lanes: Any, costs: Any, limit: Any) -> Any:
    """`lanes`, but 0 where `costs` are over `limit`. Those two must be under 2**15."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_signed(">", *args[1:]), args[0].type(0), args[0])

    return lanes(lanes, costs, limit), emit


@_operation
def tally(_: Any, high: Any, low: Any, costs: Any, copies: Any) -> Any:
    """Add `costs * copies` to a total that is kept in two parts.

    `high` adds up all but the last four bits, and `low` wraps around. Each fits in 16 bits, and a
    register holds twice as many of those as of 32.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = builder.lshr(args[2], args[2].type(4)), args[2]
        weights = builder.zext(args[3], args[2].type)
        totals = [builder.add(args[i], builder.mul(parts[i], weights)) for i in range(2)]
        return context.make_tuple(builder, signature.return_type, totals)

    return types.UniTuple(high, 2)(high, low, costs, copies), emit


@_operation
def mean(_: Any, high: Any, low: Any, sizes: Any, shares: Any) -> Any:
    """The mean of a tally of `sizes` costs, where `shares` is 1 / `sizes`.

    It is the nearest cost, but never rounds to 0 or to HIGHEST_COST: those stand for proofs.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        upper, wrapped, count, share = args
        costs, reals, (total, lower) = upper.type, share.type, _total(builder, upper, wrapped)
        nearest = _nearest(builder, builder.fmul(builder.sitofp(total, reals), share), costs)
        shortfall = builder.sub(builder.mul(count, costs(HIGHEST_COST // 16)), upper)
        ceiling = builder.sub(costs(HIGHEST_COST), _least(builder, shortfall, costs(1)))
        floor = _least(builder, builder.or_(upper, lower), costs(1))
        raised = builder.select(builder.icmp_unsigned(">", nearest, floor), nearest, floor)
        return _least(builder, raised, ceiling)

    return high(high, low, sizes, shares), emit


@_operation
def mean_with(_: Any, high: Any, low: Any, sizes: Any, extra: Any, weight: Any) -> Any:
    """The mean of a tally of `sizes` costs and of one `extra` cost, which has this `weight`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        upper, wrapped, count, cost, share = args
        total, _ = _total(builder, upper, wrapped)
        total, count, cost = (
            builder.sitofp(each, share.type)
            for each in (total, builder.zext(count, total.type), builder.zext(cost, total.type))
        )
        total = builder.fadd(total, builder.fmul(cost, share))
        return _nearest(builder, builder.fdiv(total, builder.fadd(count, share)), upper.type)

    return high(high, low, sizes, extra, weight), emit


@_operation
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching a vector of costs that will be needed soon."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = _address(context, builder, array, args[0], args[1], LANES)
        start = builder.bitcast(vector, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch")
        to_read, into_level_two, as_data = map(cgutils.int32_t, (0, 2, 1))
        for byte in range(0, 2 * LANES, CACHE_LINE):
            line = builder.gep(start, [cgutils.int32_t(byte)])
            builder.call(hint, [line, to_read, into_level_two, as_data])

    return types.void(array, types.intp), emit
