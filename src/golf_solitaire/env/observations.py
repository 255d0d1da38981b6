"""What a policy is shown: the columns, the waste card, and the stock's count of each rank."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from golf_solitaire.game.cards import RANK_OF, RANKS, SUITS
from golf_solitaire.game.deals import LAYOUTS, Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position, Visible, in_any_order
from golf_solitaire.game.validation import layout_of

Observation: TypeAlias = NDArray[np.int8]

# A card is shown as its rank, from 1 for an ace to 13, and 0 is no card.
CODES = {None: 0} | {card: rank + 1 for card, rank in RANK_OF.items()}


def observe(seen: Visible | Position) -> Observation:
    """Each column from its playable card inwards, the waste card, and the stock's count by rank.

    A card is its rank, from 1 for an ace to 13, and 0 is no card. Raises GolfError for a house
    layout, since its cards would not fit the cells.
    """
    position = in_any_order(seen)
    if (layout := layout_of(position)) not in LAYOUTS.values():
        raise GolfError(
            f"An observation is of one deck laid out {LAYOUTS[1]}, or of two decks, not {layout}"
        )
    return np.array(cells_of(position, layout), np.int8)


def waste_cell(layout: Layout) -> int:
    """Where the waste card is. The stock's count of a card is that card's code further on."""
    return layout.columns * layout.height


def cells_of(position: Position, layout: Layout) -> bytearray:
    waste = waste_cell(layout)
    cells = bytearray(waste + 1 + len(RANKS))
    for index, column in enumerate(position.columns):
        for cell, card in enumerate(reversed(column), index * layout.height):
            cells[cell] = CODES[card]
    cells[waste] = CODES[position.waste]
    for card in position.stock:
        cells[waste + CODES[card]] += 1
    return cells


def observation_space(layout: Layout) -> gymnasium.Space[Any]:
    cards = [len(RANKS)] * (waste_cell(layout) + 1)
    counts = [len(SUITS) * layout.decks] * len(RANKS)
    return gymnasium.spaces.Box(0, np.array(cards + counts, np.int8), dtype=np.int8)
