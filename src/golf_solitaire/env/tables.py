"""The moves of `Position` for many games at once, compiled by Numba, which checks no bounds."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from golf_solitaire.env.observations import waste_cell
from golf_solitaire.game.cards import RANKS
from golf_solitaire.game.deals import Layout
from golf_solitaire.game.rules import TAKES, Rules

Bytes: TypeAlias = NDArray[np.int8]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]


class Tables(NamedTuple):
    """Each array has a row for each game."""

    cells: Bytes  # The observations.
    stocks: Bytes  # A stock is drawn from its end.
    stock_left: Ints
    scores: Ints
    masks: Bytes
    is_over: Flags

    @classmethod
    def empty(cls, layout: Layout, games: int) -> "Tables":
        return cls(
            cells=np.zeros((games, waste_cell(layout) + 1 + len(RANKS)), np.int8),
            stocks=np.zeros((games, layout.stock), np.int8),
            stock_left=np.zeros(games, np.int64),
            scores=np.zeros(games, np.int64),
            masks=np.zeros((games, layout.columns + 1), np.int8),
            is_over=np.zeros(games, bool),
        )


class Moves(NamedTuple):
    lay_out: Callable[[Tables, Ints, Bytes], None]
    play: Callable[[Tables, Ints, Flags], None]


@cache
def compiled(rules: Rules, layout: Layout) -> Moves:
    """The layout is a constant of the compiled code, so that its short loops are unrolled."""
    (width, height, stock), waste, ranks = layout, waste_cell(layout), len(RANKS)
    # [waste card]: a bit is set for the code of each card that may be played on it.
    takes = np.array([0, *(sum(2 << rank for rank in taken) for taken in TAKES[rules])])

    def lay_out(tables: Tables, games: Ints, cards: Bytes) -> None:
        """Start these games again, each from a row of cards in dealing order. Then call `play`."""
        cells, stocks, stock_left, scores, _, is_over = tables
        for deal, game in enumerate(games):
            # The cards are dealt row by row, so a column's playable card is the last that it gets.
            for column in range(width):
                for row in range(height):
                    cells[game, (column + 1) * height - 1 - row] = cards[deal, row * width + column]
            cells[game, waste] = cards[deal, waste]
            for rank in range(ranks):
                cells[game, waste + 1 + rank] = 0
            for place in range(stock):
                stocks[game, place] = card = cards[deal, waste + stock - place]
                cells[game, waste + card] += 1
            stock_left[game], scores[game], is_over[game] = stock, waste, False

    def play(tables: Tables, actions: Ints, was_legal: Flags) -> None:
        """Make the actions that are legal, and renew every mask."""
        cells, stocks, stock_left, scores, masks, is_over = tables
        for game in range(len(actions)):
            action = actions[game]
            was_legal[game] = 0 <= action <= width and masks[game, action] and not is_over[game]
            if was_legal[game] and action:
                first = (action - 1) * height
                cells[game, waste] = cells[game, first]
                for row in range(height - 1):
                    cells[game, first + row] = cells[game, first + row + 1]
                cells[game, first + height - 1] = 0
                scores[game] = scores[game] - 1 or -stock_left[game]
            elif was_legal[game]:
                stock_left[game] -= 1
                cells[game, waste] = card = stocks[game, stock_left[game]]
                cells[game, waste + card] -= 1
            fitting, can_play = takes[cells[game, waste]], 0
            for column in range(width):
                masks[game, column + 1] = fits = fitting >> cells[game, column * height] & 1
                can_play |= fits
            can_draw = (stock_left[game] > 0) & (scores[game] > 0)
            is_over[game] = not (can_play | can_draw)
            masks[game, 0] = can_draw | is_over[game]  # As in a single environment.

    return Moves(njit()(lay_out), njit()(play))
