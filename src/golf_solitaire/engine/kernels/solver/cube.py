"""A 256-bit value for the solver's sweep, with `&`, `|` and the functions below.

It is a plain LLVM vector of four 64-bit lanes, which becomes whatever instructions the processor
has. Arrays of 64-bit words hold the values, and are indexed by value.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Cube: TypeAlias = Any  # It exists only inside kernels.

LANES = 4
CUBE_BYTES, CUBE_BITS = 8 * LANES, 64 * LANES


class CubeType(types.Type):
    def __init__(self) -> None:
        super().__init__("Cube")


CUBE = CubeType()
_VECTOR = ir.VectorType(ir.IntType(64), LANES)
_LANE_NUMBERS = ir.VectorType(ir.IntType(32), LANES)


@register_model(CubeType)
class _CubeModel(models.PrimitiveModel):
    def __init__(self, manager: Any, cube: CubeType) -> None:
        super().__init__(manager, cube, _VECTOR)  # type: ignore[no-untyped-call]


class _VolatileLoad(ir.LoadInstr):  # type: ignore[misc]
    def descr(self, text: list[str]) -> None:
        super().descr(text)
        text[-1] = text[-1].replace("load", "load volatile", 1)


def _operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Callers omit the definition's first argument, which Numba supplies."""
    return cast(Callable[..., Any], intrinsic(definition))


def _address(
    context: Any, builder: Any, array_type: Any, array: Any, index: Any, unit: int = CUBE_BYTES
) -> Any:
    array = context.make_array(array_type)(context, builder, array)
    offset = builder.mul(index, index.type(unit))
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, offset, builder.mul(array.nitems, array.itemsize))
    start = builder.bitcast(array.data, cgutils.voidptr_t)
    return builder.bitcast(builder.gep(start, [offset]), _VECTOR.as_pointer())


def _splat(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), word, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _LANE_NUMBERS(None))


@_operation
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, *args), align=8)

    return CUBE(array, types.int64), emit


@_operation
def look_up(_: Any, array: Any, offset: Any) -> Any:
    """The cube `offset` bytes into an array. LLVM would hoist a plain load, only to spill it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cube = builder.load(_address(context, builder, array, args[0], args[1], unit=1), align=8)
        cube.__class__ = _VolatileLoad
        return cube

    return CUBE(array, types.int64), emit


@_operation
def store(_: Any, array: Any, index: Any, cube: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=8)

    return types.void(array, types.int64, CUBE), emit


@_operation
def filled(_: Any, word: Any) -> Any:
    return CUBE(types.int64), lambda context, builder, signature, args: _splat(builder, *args)


@_operation
def occupied(_: Any, cube: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.is_not_null(builder, builder.bitcast(*args, ir.IntType(CUBE_BITS)))

    return types.boolean(CUBE), emit


@_operation
def mirrored(_: Any, cube: Any) -> Any:
    """All the bits in reverse order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        reverse = cgutils.get_or_insert_function(builder.module, kind, "llvm.bitreverse.v4i64")
        lanes = builder.call(reverse, args)
        return builder.shuffle_vector(lanes, lanes, _LANE_NUMBERS([3, 2, 1, 0]))

    return CUBE(CUBE), emit


@_operation
def scratch(_: Any, example: Any) -> Any:
    """Room for eight values like `example`, which become registers if their indexes are fixed."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = context.get_data_type(signature.args[0])
        room = cgutils.alloca_once(builder, ir.ArrayType(kind, 8))
        return builder.bitcast(room, kind.as_pointer())

    return types.CPointer(example)(example), emit


def _lowering(*lanes: int) -> Callable[..., Any]:
    """Picks from a cube's lanes, 0 to 3, and from the same shifted right by `bits`, 4 to 7."""

    def lower(_: Any, cube: Any, bits: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            shifted = builder.lshr(args[0], _splat(builder, args[1]))
            return builder.shuffle_vector(args[0], shifted, _LANE_NUMBERS(list(lanes)))

        return CUBE(CUBE, types.int64), emit

    return _operation(lower)


# Each takes a card from one inner column, at every bit. `grid.py` says where the heights lie.
lower_a, lower_b, lower_c = _lowering(4, 5, 6, 7), _lowering(1, 4, 3, 6), _lowering(2, 3, 4, 5)


def _define_operator(function: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    type_callable(function)(lambda _: lambda one, other: CUBE if one == other == CUBE else None)
    lower_builtin(function, CUBE, CUBE)(lambda _, builder, __, args: instruction(builder, *args))


_define_operator(operator.and_, ir.IRBuilder.and_)
_define_operator(operator.or_, ir.IRBuilder.or_)
