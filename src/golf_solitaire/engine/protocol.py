"""How questions are encoded as numbers for `kernels/exports.py`, and its answers decoded."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.deals import Layout
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position
from golf_solitaire.game.rules import Rules

# Long work calls this with the share that it has done. It may raise to stop the work.
Progress: TypeAlias = Callable[[float], None]
# The most numbers that a question or an answer can hold.
ROOM = 2048

RESIGN = "resign"
_NUMBER_OF = {move: number for number, move in enumerate((RESIGN, DRAW, *COLUMN_MOVES), -2)}
_MOVE_OF = {float(number): move for move, number in _NUMBER_OF.items()}
_RULES = tuple(Rules)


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


def move_numbers(moves: Sequence[Move]) -> list[int]:
    """How many there are, then each."""
    return [len(moves), *map(_NUMBER_OF.__getitem__, moves)]


def deal_words(number: int) -> tuple[int, int, int]:
    """A deal's number as 32-bit words, the lowest first."""
    return number & 0xFFFF_FFFF, number >> 32 & 0xFFFF_FFFF, number >> 64
