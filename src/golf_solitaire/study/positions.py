"""Positions that a study is given in place of deal numbers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from golf_solitaire.game.deals import Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.notation import format_board
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import layout_of


@dataclass(frozen=True)
class Positions(Sequence[int]):
    """Their indices, which stand in for deal numbers. A slice takes its positions to a worker."""

    positions: tuple[Position, ...]
    indices: range

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return Positions(self.positions[key], self.indices[key])
        return self.indices[key]

    def at(self, index: int) -> Position:
        return self.positions[self.indices.index(index)]

    def hash_at(self, index: int) -> str:
        """Tells a position from any other that a CSV file could hold at the same index."""
        return hashlib.sha256(format_board(self.at(index)).encode()).hexdigest()[:16]


def shared_layout(positions: Sequence[Any], named: Layout | None) -> Layout:
    """A layout that holds them all: `named`, or else that of one of them."""
    layouts = set()
    for index, position in enumerate(positions):
        try:
            layouts.add(layout_of(position))
        except GolfError as error:
            raise GolfError(f"Position {index}: {error}") from None
    for layout in [named] if named else sorted(layouts):
        if all(each.decks == layout.decks for each in layouts) and all(
            map(layout.holds, positions)
        ):
            return layout
    found = " and ".join(map(str, sorted(layouts | {named} if named else layouts)))
    raise GolfError(f"A study has one layout, not {found}")


def shared_rules(positions: Sequence[Position]) -> Rules:
    first, *others = sorted({Rules(position.rules) for position in positions})
    if others:
        raise GolfError(f"These positions have both {first} and {others[0]} rules: give `rules`")
    return first
