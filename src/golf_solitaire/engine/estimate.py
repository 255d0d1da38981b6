"""Estimated odds: play a position out on many shuffles of the unseen cards, and take the mean.

With one deck the play-outs follow the quick model. Two decks have too many height vectors for it,
so there they take the longest run, from the tallest columns.
"""

import math
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine import tables
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.jit import kernel
from golf_solitaire.engine.quick_model import QuickModel, quick_model
from golf_solitaire.game.cards import RANK_OF, Card
from golf_solitaire.game.deals import decks_of
from golf_solitaire.game.position import DRAW, Columns, Move, Visible

SHUFFLES = 2048
# Neighbouring ranks can offer millions of runs. These bound the plays that are tried on one waste
# card, and over all the shuffles for one move, which may therefore get fewer of them.
PLAYS_PER_RUN = 500
PLAYS_PER_MOVE = 600_000

# More than the heights of any run add up to, so that length decides before tallness.
_LENGTH_WEIGHT = 1_000
# For each set of columns, written as bits, the leftmost.
_FIRST_COLUMN = np.array([(bits & -bits).bit_length() - 1 for bits in range(2**9)])


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error of the value

    def differs_from(self, other: "Estimate", errors: float) -> bool:
        """Whether the two are more than that many standard errors apart."""
        return abs(self.value - other.value) > errors * math.hypot(self.error, other.error)


class Estimator:
    """Estimates for one position and for those that plays, but no draw, lead to."""

    def __init__(self, root: Visible, goal: Goal) -> None:
        self._goal = goal
        self._cards = tables.cards_table(root.columns)
        self._takes = tables.takes_bits(root.rules)
        self._unseen = sorted(root.unseen)
        self._ranks = np.array([RANK_OF[card] for card in self._unseen], np.int64)
        if decks_of(root.columns) == 1:
            self._model = quick_model(root, goal)
        else:
            strides = tables.strides_of(tables.heights_of(root.columns))
            self._model = QuickModel(strides, *np.empty((2, 0, 0), np.uint16))
        # Every move meets the same shuffles, so that luck cancels when moves are compared.
        random = np.random.RandomState(zlib.crc32("".join(self._unseen).encode()))
        self._orders = random.random_sample((SHUFFLES, len(self._ranks))).argsort()
        if self._unseen:
            self._orders = self._drawing_first(np.arange(len(self._orders)) % len(self._unseen))

    def favourite(self, position: Visible) -> Move | None:
        """The quick model's own choice. There is none on two decks."""
        offsets, drawing, playing = self._model
        if not len(drawing):
            return None
        cell = tables.heights_of(position.columns) @ offsets[: len(position.columns)]
        costs = {
            move: int(drawing[-1, cell] if move == DRAW else playing[int(move) - 1, cell])
            for move in position.legal_moves
        }
        return min(costs, key=costs.__getitem__)

    def after(self, position: Visible, move: Move) -> Estimate:
        """What a legal move is worth."""
        if move == DRAW:
            return self._play_out(position.columns, tables.COVERED, self._orders)
        columns = list(position.columns)
        *rest, card = columns[int(move) - 1]
        columns[int(move) - 1] = tuple(rest)
        return self._play_out(tuple(columns), RANK_OF[card], self._orders)

    def after_drawing(self, position: Visible, card: Card) -> Estimate:
        """What drawing is worth when it turns up this card."""
        orders = self._drawing_first(np.full(len(self._orders), self._unseen.index(card)))
        return self._play_out(position.columns, tables.COVERED, orders)

    def _drawing_first(self, firsts: NDArray[np.int64]) -> NDArray[np.intp]:
        """The shuffles, each with the given card swapped to the front."""
        orders = np.where(self._orders == firsts[:, None], self._orders[:, :1], self._orders)
        orders[:, 0] = firsts
        return orders

    def _play_out(self, columns: Columns, top: int, orders: NDArray[np.intp]) -> Estimate:
        heights, stocks = tables.heights_of(columns), self._ranks[orders]
        scores = np.empty(len(stocks), np.int64)
        games = _play_games(self._cards, heights, self._takes, self._model, top, stocks, scores)
        results = scores[:games] if self._goal is Goal.SCORE else scores[:games] <= 0
        return Estimate(float(results.mean()), float(results.std() / math.sqrt(games)))


@kernel
def _play_games(
    cards: NDArray[np.int64],
    start: NDArray[np.int64],
    takes: NDArray[np.uint16],
    model: QuickModel,
    first_top: int,
    stocks: NDArray[np.int64],
    scores: NDArray[np.int64],
) -> int:
    """Play a game on each stock and record its score. Returns how many the budget allowed."""
    width, draws = len(start), stocks.shape[1]
    offsets, costs = model.offsets, model.drawing
    # [column, height, top]: the column's own bit, if at that height it can be played on that top.
    fits = np.zeros((width, cards.shape[1] + 1, len(takes)), np.uint16)
    for column in range(width):
        for depth in range(start[column]):
            for top in range(len(takes)):
                fits[column, depth + 1, top] = (takes[top] >> cards[column, depth] & 1) << column
    heights, best_heights = start.copy(), start.copy()
    run = np.empty(start.sum(), np.int64)
    untried = np.empty_like(run)
    plays = 0

    for game in range(len(stocks)):
        cell = 0
        for column in range(width):
            heights[column] = start[column]
            cell += start[column] * offsets[column]
        top, left = first_top, draws
        while True:
            # Search the runs depth first, for the best place to stop.
            best, best_cell = (np.int64(costs[left, cell]) if len(costs) else 0), cell
            depth = weight = 0
            enough = plays + PLAYS_PER_RUN
            while True:
                choices = 0
                if plays < enough:
                    for column in range(width):
                        choices |= fits[column, heights[column], top]
                while depth and not choices:
                    depth -= 1
                    column = run[depth]
                    choices = untried[depth]
                    heights[column] += 1
                    cell += offsets[column]
                    weight -= _LENGTH_WEIGHT + heights[column]
                if not choices:
                    break
                column = _FIRST_COLUMN[choices]
                run[depth], untried[depth] = column, choices & (choices - 1)
                depth += 1
                plays += 1
                weight += _LENGTH_WEIGHT + heights[column]
                heights[column] -= 1
                cell -= offsets[column]
                top = cards[column, heights[column]]
                cost = np.int64(costs[left, cell]) if len(costs) else -weight
                if cost < best:
                    best, best_cell = cost, cell
                    for column in range(width):
                        best_heights[column] = heights[column]
            if best_cell != cell:
                cell = best_cell
                for column in range(width):
                    heights[column] = best_heights[column]
            if cell == 0 or left == 0:
                break
            top = stocks[game, draws - left]
            left -= 1
        scores[game] = heights.sum() if cell else -left
        if plays > PLAYS_PER_MOVE:
            return game + 1
    return len(stocks)
