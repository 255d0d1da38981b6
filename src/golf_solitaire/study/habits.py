"""Players who choose by rule of thumb where to stop and draw, over many deals at once."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.native.ranges import Openings
from golf_solitaire.game.cards import RANKS
from golf_solitaire.players import HARD_CARD, UNREACHED_CARD

NO_CARD = len(RANKS)
ONE_HOT = np.eye(NO_CARD + 1, dtype=np.int64)[:, :NO_CARD]
HEIGHT_BITS = 3


class Stops(NamedTuple):
    """Every place where a run can stop, in every game, with all that its player can see."""

    columns: Ints  # [game, column, height]: the rank that is free at that height, or NO_CARD
    takes: NDArray[np.bool_]  # [top, rank]
    unseen: Ints  # [game, rank]: how many the stock holds
    game: Ints  # [stop]
    heights: Ints  # [stop, column]
    top: Ints  # [stop]: the waste card
    left: Ints  # [stop, rank]: how many the columns hold

    def ranks(self, depth: int = 0) -> Ints:
        """[stop, column]: the free card, or the one so far behind it."""
        columns = np.arange(self.heights.shape[1])
        return self.columns[self.game[:, None], columns, np.maximum(self.heights - depth, 0)]

    @property
    def fitting(self) -> NDArray[np.bool_]:
        """[stop, column]: whether it can be played."""
        return self.takes[self.top[:, None], self.ranks()]

    def takers(self, counts: Ints) -> Ints:
        """For each rank, how many of these cards it can be played on."""
        return counts @ self.takes[:NO_CARD, :NO_CARD]


# Costs for each stop. The lowest is chosen, and each cost settles the ties of the one before.
Habit: TypeAlias = Callable[[Stops], Sequence[NDArray[Any]]]


def cards(stops: Stops) -> Any:
    return stops.heights.sum(axis=1)


def tallness(stops: Stops) -> Any:
    return (stops.heights * (stops.heights + 1)).sum(axis=1)


def hard_cards(stops: Stops) -> Any:
    """Those left that go on one rank only."""
    return stops.left @ (stops.takers(np.ones(NO_CARD, np.int64)) == 1)


def unreached_cards(stops: Stops) -> Any:
    """Those left that go on no card of the stock."""
    return (stops.left * (stops.takers(stops.unseen) == 0)[stops.game]).sum(axis=1)


def variety(stops: Stops) -> Any:
    """How many different ranks are free."""
    return np.bitwise_count(np.bitwise_or.reduce(1 << stops.ranks(), axis=1) & ~(1 << NO_CARD))


def tips(stops: Stops) -> Sequence[Ints]:
    """`players.tips`."""
    extra = HARD_CARD * hard_cards(stops) + UNREACHED_CARD * unreached_cards(stops)
    return cards(stops) + extra - variety(stops), tallness(stops)


def scores(positions: Openings, habit: Habit) -> Ints:
    """Of equal stops it takes from the left, and on the last card it takes the longest run."""
    games, draws = np.arange(len(positions.tops)), positions.tops.shape[1] - 1
    now = Stops(
        np.insert(positions.columns, 0, NO_CARD, axis=2),
        (positions.takes[:, None] >> np.arange(NO_CARD + 1) & 1).astype(bool),
        ONE_HOT[positions.tops].sum(axis=1),
        games,
        np.tile(positions.heights, (len(games), 1)),
        positions.tops[:, 0],
        ONE_HOT[positions.columns].sum(axis=(1, 2)),
    )
    spare = np.zeros(len(games), np.int64)
    for drawn, top in enumerate(positions.tops.T):
        spare[cards(now) > 0] = draws - drawn
        now = now._replace(top=top, unseen=now.unseen - ONE_HOT[top])
        stops = _stops(now)
        costs = habit(stops) if drawn < draws else [cards(stops)]
        order = np.lexsort([_packed(stops.heights), *costs[::-1], stops.game])
        best = order[np.searchsorted(stops.game[order], games)]
        now = now._replace(heights=stops.heights[best], left=stops.left[best])
    return np.where(cards(now), cards(now), -spare)


def _stops(start: Stops) -> Stops:
    """Runs grow a card at a time. Of those that took the same cards, one goes on."""
    found = [start]
    while len((last := found[-1]).game):
        stop, column = last.fitting.nonzero()
        game, heights, top = last.game[stop], last.heights[stop], last.ranks()[stop, column]
        heights[np.arange(len(stop)), column] -= 1
        _, one = np.unique(game << 34 | _packed(heights) << 4 | top, return_index=True)
        left = last.left[stop[one]] - ONE_HOT[top[one]]
        found.append(Stops(*start[:3], game[one], heights[one], top[one], left))
    return Stops(*start[:3], *map(np.concatenate, list(zip(*found, strict=True))[3:]))


def _packed(heights: Ints) -> Any:
    return heights @ (1 << HEIGHT_BITS * np.arange(heights.shape[1])[::-1])
