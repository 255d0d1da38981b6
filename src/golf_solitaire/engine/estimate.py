"""Estimated odds: play a position out on many shuffles of the unseen cards, and take the mean.

With one deck the play-outs follow the *quick model*, which pretends that every draw comes from all
of today's unseen cards. It ranks plays well, but its own values are far too gloomy to show anyone.
Two decks have too many height vectors for it, so there the play-outs take the longest run.
"""

import math
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine import tables
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.jit import kernel
from golf_solitaire.game.cards import RANK_OF, Card
from golf_solitaire.game.deals import LAYOUTS, decks_of
from golf_solitaire.game.position import DRAW, Columns, Move, Visible

# Shuffles for each move, by the number of decks.
SHUFFLES = {1: 2048, 2: 1024}
# Boards built of a few neighbouring ranks offer millions of runs. These two limits bound the plays
# tried on one waste card, and in all the play-outs of one move; dealt boards stay well inside them.
PLAYS_PER_RUN = 1_000
PLAYS_PER_MOVE = 600_000

_DRAWS = LAYOUTS[1].stock + 1
# More than the heights of any run add up to, so that length decides before tallness.
_LENGTH_WEIGHT = 1_000


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error of the value


class Estimator:
    """Estimates for one position and for those that plays, but no draw, lead to."""

    def __init__(self, root: Visible, goal: Goal) -> None:
        self._goal = goal
        self._decks = decks_of(root.columns)
        self._cards = tables.cards_table(root.columns)
        self._takes = tables.takes_table(root.rules)
        heights = tables.heights_of(root.columns)
        self._strides = tables.strides_of(heights)
        self._unseen = sorted(root.unseen)
        self._ranks = np.array([RANK_OF[card] for card in self._unseen], np.int64)
        self._model = self._quick_model(heights)
        # Every move meets the same shuffles, so that luck cancels when moves are compared.
        random = np.random.RandomState(zlib.crc32("".join(self._unseen).encode()))
        self._orders = random.random_sample((SHUFFLES[self._decks], len(self._ranks))).argsort()
        if self._unseen:
            self._orders = self._drawing_first(np.arange(len(self._orders)) % len(self._unseen))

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

    def _quick_model(self, heights: NDArray[np.int64]) -> NDArray[np.float32]:
        if self._decks > 1:
            return np.empty((0, _DRAWS + 1), np.float32)
        model = np.empty((math.prod(heights + 1), _DRAWS + 1), np.float32)
        copies = np.bincount(self._ranks, minlength=tables.TOPS)
        chances = (copies / max(1, len(self._ranks))).astype(np.float32)
        _fill_model(
            self._cards,
            heights,
            self._strides,
            self._takes,
            chances,
            len(self._ranks),
            self._goal is Goal.WIN,
            model,
        )
        return model

    def _play_out(self, columns: Columns, top: int, orders: NDArray[np.intp]) -> Estimate:
        heights, scores = tables.heights_of(columns), np.empty(len(orders), np.int64)
        stocks = self._ranks[orders]
        games = _play_games(
            self._cards, heights, self._strides, self._takes, self._model, top, stocks, scores
        )
        results = scores[:games] if self._goal is Goal.SCORE else scores[:games] <= 0
        return Estimate(float(results.mean()), float(results.std() / math.sqrt(games)))


@kernel
def _fill_model(
    cards: NDArray[np.int64],
    limits: NDArray[np.int64],
    strides: NDArray[np.int64],
    takes: NDArray[np.bool_],
    chances: NDArray[np.float32],
    draws: int,
    to_win: bool,
    model: NDArray[np.float32],
) -> None:
    """Set `model[height vector, draws left]` to the cost of playing no more before drawing."""
    width = len(limits)
    heights = np.zeros(width, np.int64)
    # As in the exact sweep, a column's ring holds the costs just after playing from it.
    rings = np.empty((strides.sum(), _DRAWS), np.float32)
    ring_starts = np.cumsum(strides) - strides
    slots = ring_starts.copy()
    playing = np.empty((len(takes), _DRAWS), np.float32)
    useful = np.empty(len(takes), np.int64)

    for row in range(len(model)):
        for top in range(len(takes)):
            for left in range(_DRAWS):
                playing[top, left] = np.inf
        count = 0
        for top in range(len(takes)):
            fits = False
            for column in range(width):
                if heights[column] and takes[top, cards[column, heights[column] - 1]]:
                    fits = True
                    for left in range(_DRAWS):
                        playing[top, left] = min(playing[top, left], rings[slots[column], left])
            if fits and chances[top]:
                useful[count] = top
                count += 1

        cost = np.float32(0 if to_win else heights.sum())
        for left in range(_DRAWS + 1):
            if row == 0:
                cost = np.float32(-1 if to_win else -left)
            model[row, left] = cost
            if left < draws:
                gain = np.float32(0)
                for index in range(count):
                    top = useful[index]
                    gain += chances[top] * (cost - min(cost, playing[top, left]))
                cost -= gain

        for column in range(width):
            if heights[column] < limits[column]:
                top = cards[column, heights[column]]
                for left in range(_DRAWS):
                    rings[slots[column], left] = min(model[row, left], playing[top, left])
            slots[column] += 1
            if slots[column] == ring_starts[column] + strides[column]:
                slots[column] = ring_starts[column]
        for column in range(width):
            heights[column] += 1
            if heights[column] <= limits[column]:
                break
            heights[column] = 0


@kernel
def _play_games(
    cards: NDArray[np.int64],
    start: NDArray[np.int64],
    strides: NDArray[np.int64],
    takes: NDArray[np.bool_],
    model: NDArray[np.float32],
    first_top: int,
    stocks: NDArray[np.int64],
    scores: NDArray[np.int64],
) -> int:
    """Play a game on each stock and record its score. Returns how many the budget allowed."""
    width, draws = len(start), stocks.shape[1]
    heights, best_heights = start.copy(), start.copy()
    run = np.empty(start.sum() + 1, np.int64)
    tops = np.empty_like(run)
    plays = 0

    for game in range(len(stocks)):
        for column in range(width):
            heights[column] = start[column]
        row = (start * strides).sum()
        left = draws
        tops[0] = first_top
        while True:
            # Search the runs depth first, for the best place to stop.
            best, best_row = (model[row, left] if len(model) else 0.0), row
            depth = column = weight = 0
            enough = plays + PLAYS_PER_RUN
            while column < width or depth:
                if column == width:
                    depth -= 1
                    column = run[depth]
                    heights[column] += 1
                    row += strides[column]
                    weight -= _LENGTH_WEIGHT + heights[column]
                    column += 1
                elif (
                    heights[column]
                    and takes[tops[depth], cards[column, heights[column] - 1]]
                    and plays < enough
                ):
                    plays += 1
                    weight += _LENGTH_WEIGHT + heights[column]
                    heights[column] -= 1
                    row -= strides[column]
                    run[depth] = column
                    depth += 1
                    tops[depth] = cards[column, heights[column]]
                    column = 0
                    cost = model[row, left] if len(model) else -weight
                    if cost < best:
                        best, best_row = cost, row
                        for index in range(width):
                            best_heights[index] = heights[index]
                else:
                    column += 1
            if best_row != row:
                row = best_row
                for column in range(width):
                    heights[column] = best_heights[column]
            if row == 0 or left == 0:
                break
            tops[0] = stocks[game, draws - left]
            left -= 1
        scores[game] = heights.sum() if row else -left
        if plays > PLAYS_PER_MOVE:
            return game + 1
    return len(stocks)
