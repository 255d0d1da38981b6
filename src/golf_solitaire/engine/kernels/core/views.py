"""What the caddie can see, as arrays for its kernels, and what each ending costs."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.core.vectors import HIGHEST_COST, LARGEST_STOCK
from golf_solitaire.engine.kernels.jit import portable

# What best play can expect, in 16-bit fixed point. Lower is better, for either goal.
Costs: TypeAlias = NDArray[np.uint16]
# Expected scores or chances by move: the columns, then the draw. A move that is not legal has NaN.
Values: TypeAlias = NDArray[np.float64]

RANKS = 13
ONE_DECK_COLUMNS = 7


class Views(NamedTuple):
    """Positions that follow one another. The stock is only counted, so there is no order to see."""

    cards: Ints  # [column, row]: the rank of each card
    takes: Ints  # [top]: a bit for each rank that may be played on it
    heights: Ints  # [step, column]
    tops: Ints  # [step]
    unseen: Ints  # [step, rank]: how many the stock holds


@portable
def views_of(columns: Ints, heights: Ints, tops: Ints, takes: Ints, moves: Ints) -> Views:
    """A position, and the one after each of `moves`, which must be legal."""
    views = Views(
        columns,
        takes,
        np.empty((len(moves) + 1, len(heights)), np.int64),
        np.empty(len(moves) + 1, np.int64),
        np.zeros((len(moves) + 1, RANKS), np.int64),
    )
    now, top, drawn = heights.copy(), tops[0], 0
    for step in range(len(moves) + 1):
        if step and moves[step - 1] == DRAW:
            drawn += 1
            top = tops[drawn]
        elif step:
            now[moves[step - 1]] -= 1
            top = columns[moves[step - 1], now[moves[step - 1]]]
        views.tops[step] = top
        for column in range(len(now)):
            views.heights[step, column] = now[column]
        for card in range(drawn + 1, len(tops)):
            views.unseen[step, tops[card]] += 1
    return views


@portable
def part(views: Views, start: int, stop: int) -> Views:
    cards, takes, heights, tops, unseen = views
    return Views(cards, takes, heights[start:stop], tops[start:stop], unseen[start:stop])


@portable
def legal_moves(views: Views, step: int) -> Ints:
    """The columns that can be played, from the left, then the draw."""
    heights, moves, count = views.heights[step], np.full(len(views.cards) + 1, DRAW), 0
    for column, height in enumerate(heights):
        if height and views.takes[views.tops[step]] >> views.cards[column, height - 1] & 1:
            moves[count] = column
            count += 1
    can_draw = views.unseen[step].sum() > 0 and heights.sum() > 0
    return moves[: count + int(can_draw)]


@portable
def score_of(views: Views) -> int:
    """In the last view."""
    return int(views.heights[-1].sum() or -views.unseen[-1].sum())


@portable
def no_values(views: Views) -> Values:
    return np.full((len(views.tops), len(views.cards) + 1), np.nan)


@portable
def rising(keys: Ints) -> Ints:
    """The indices that sort a few keys. Equal ones keep their order."""
    order = np.empty(len(keys), np.int64)
    for index in range(len(keys)):
        place = index
        while place and keys[order[place - 1]] > keys[index]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = index
    return order


@portable
def kinds_of(views: Views) -> tuple[Ints, Ints]:
    """Each rank in the first stock, the rarest first, and its number of copies."""
    ranks, copies, absent = rising(views.unseen[0]), np.empty(RANKS, np.int64), 0
    for kind in range(RANKS):
        copies[kind] = views.unseen[0, ranks[kind]]
        absent += copies[kind] == 0
    return ranks[absent:], copies[absent:]


@portable
def final_costs(views: Views, to_win: bool) -> tuple[Costs, Costs]:
    """The cost of clearing the columns, by draws left, and of being stuck, by cards left."""
    cleared = np.empty(views.unseen[0].sum() + 1, np.uint16)
    stuck = np.empty(views.heights[0].sum() + 1, np.uint16)
    for left in range(len(cleared)):
        cleared[left] = 0 if to_win else (LARGEST_STOCK - left) * stroke(views)
    for left in range(len(stuck)):
        stuck[left] = HIGHEST_COST if to_win else (LARGEST_STOCK + left) * stroke(views)
    return cleared, stuck


@portable
def value_of(cost: int, views: Views, to_win: bool) -> float:
    """The expected score, or the chance of winning, that a mean of `final_costs` stands for."""
    if to_win:
        return (HIGHEST_COST - float(cost)) / HIGHEST_COST
    return (float(cost) - LARGEST_STOCK * stroke(views)) / stroke(views)


@portable
def stroke(views: Views) -> int:
    """One stroke in fixed point. A multiple of 60 keeps the commonest fractions exact."""
    return HIGHEST_COST // (views.cards.size + LARGEST_STOCK) // 60 * 60
