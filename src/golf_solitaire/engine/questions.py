"""How a question is put to `kernels/exports.py`, and which of the two runners answers it.

Both give the same answer. The module is ready at once, so it is the usual one. Native code is up
to twice as fast, but takes half a second to load and many seconds to compile the first time.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib.util import find_spec
from itertools import chain, islice
from typing import ParamSpec, TypeAlias, TypeVar

from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.deals import Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import layout_of, require_standard

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Item = TypeVar("Item")
Progress: TypeAlias = Callable[[float], None]

# Room for a question or an answer, in numbers.
ROOM = 2048

RESIGN = "resign"
_NUMBER_OF = {move: number for number, move in enumerate((RESIGN, DRAW, *COLUMN_MOVES), -2)}
_MOVE_OF = {float(number): move for move, number in _NUMBER_OF.items()}
_RULES = tuple(Rules)

# So many questions are worth native code: at once if they are known to be coming, and otherwise
# when they have also taken this long.
MANY, LOOP_SECONDS = 100, 1.0

_is_native = ContextVar("is_native", default=False)


class Answer:
    """Reads an answer from its start."""

    def __init__(self, numbers: Iterator[float]) -> None:
        self._numbers = numbers

    def number(self) -> float:
        return next(self._numbers)

    def whole(self) -> int:
        return int(next(self._numbers))

    def flag(self) -> bool:
        return next(self._numbers) > 0

    def move(self) -> Move:
        return _MOVE_OF[self.number()]

    def moves(self) -> tuple[Move, ...]:
        return tuple(map(_MOVE_OF.__getitem__, islice(self._numbers, self.whole())))


def position_numbers(position: Position, layout: Layout) -> list[int]:
    """Kernels check no bounds, so `layout` must hold `position`."""
    numbers = [_RULES.index(position.rules), layout.columns, layout.height, 1 + len(position.stock)]
    for column in position.columns:
        numbers += len(column), *map(RANK_OF.__getitem__, column)
    numbers += [0] * (layout.columns - len(position.columns))
    waste = len(RANKS) if position.waste is None else RANK_OF[position.waste]
    return [*numbers, waste, *map(RANK_OF.__getitem__, position.stock)]


def standard_numbers(position: Position) -> list[int]:
    """For the caddie, grades and reviews. Raises GolfError unless they can play `position`."""
    require_standard(layout := layout_of(position))
    return position_numbers(position, layout)


def move_numbers(moves: Sequence[Move]) -> list[int]:
    """How many there are, then each."""
    return [len(moves), *map(_NUMBER_OF.__getitem__, moves)]


def deal_words(number: int) -> tuple[int, int, int]:
    """A deal's number as 32-bit words, the lowest first."""
    return number & 0xFFFF_FFFF, number >> 32 & 0xFFFF_FFFF, number >> 64


def ask(name: str, question: Sequence[int]) -> Answer:
    if _is_native.get():
        from golf_solitaire.engine.native import runner

        return Answer(runner.run(name, question))
    from golf_solitaire.engine import module

    return Answer(module.run(name, question))


def ask_exactly(name: str, question: Sequence[int], progress: Progress | None) -> Answer:
    """Whatever the odds cost. `progress` is called with the share done, and may raise to stop."""
    if ask("is_quick", question).flag():
        return ask(name, question)
    require_numba()
    from golf_solitaire.engine.native import exact

    return Answer(exact.run(name, question, progress))


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


def require_numba() -> None:
    if not has_numba():
        raise GolfError(
            "Exact odds of so large a position need Numba, which is not installed. "
            "It has no build for Alpine, or for Python 3.11 on Windows on ARM; "
            "elsewhere, pip install numba"
        )


@contextmanager
def natively(wanted: bool = True) -> Iterator[None]:
    """Meanwhile, this thread's questions are answered by native code, where there is Numba."""
    token = _is_native.set(_is_native.get() or (wanted and has_numba()))
    try:
        yield
    finally:
        _is_native.reset(token)


@contextmanager
def natively_if_many(items: Iterable[Item]) -> Iterator[Iterable[Item]]:
    """Gives back `items`, for a loop that asks about each."""
    rest = iter(items)
    first = list(islice(rest, MANY))
    with natively(len(first) == MANY):
        yield chain(first, rest)


def native_in_loops(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For what other people's programs call, since only time tells whether they are in a loop."""
    calls, seconds = 0, 0.0

    @wraps(function)
    def counted(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        nonlocal calls, seconds
        began = time.perf_counter()
        with natively(calls >= MANY and seconds >= LOOP_SECONDS):
            result = function(*args, **kwargs)
        calls, seconds = calls + 1, seconds + time.perf_counter() - began
        return result

    return counted
