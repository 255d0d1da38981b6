"""Odds that are exact over the stock's multisets, on a shortlist of heights for each draw.

The exact sweep spends nearly all its time on heights that good play never meets. Here a run that
stops off the list ends the game, so every value is one that a player can really reach.
"""

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.caddie.shortlist_backward import SPARE_ROWS, draw, stocks_of
from golf_solitaire.engine.kernels.caddie.shortlist_forward import (
    ENDINGS,
    MOVE_STOPS,
    Guide,
    Level,
    Work,
    link,
    links_for,
    seed,
    select,
    spread,
    work_for,
)
from golf_solitaire.engine.kernels.core.quick_model import quick_model
from golf_solitaire.engine.kernels.core.stops import (
    CARDS_SHIFT,
    MOST_COLUMNS,
    Runs,
    board_after,
    key_of,
    list_stops,
)
from golf_solitaire.engine.kernels.core.vectors import (
    HIGHEST_COST,
    LARGEST_STOCK,
    MOST_LANES,
    SHORT,
    number_cells,
)
from golf_solitaire.engine.kernels.core.views import (
    Costs,
    Values,
    Views,
    final_costs,
    kinds_of,
    legal_moves,
    no_values,
    stroke,
    value_of,
)
from golf_solitaire.engine.kernels.jit import kernel, portable

# The quick model takes about 70 bytes for each height vector. The 7x5 layout has fewer than this.
MOST_HEIGHTS = 600_000
# A level's rows cost their cells and ROW_CELLS more, since following the runs from a board takes
# about that long. Its budget is this times the square of the stock: fewer draws spread play less.
BUDGET, ROW_CELLS = 32_000, 1000
# Soft play is e times less likely to choose a stop that the model finds this many strokes worse.
# To win, it chooses in proportion to the eighth power of the model's chance.
SOFTNESS = 0.2


@portable
def is_in_reach(views: Views) -> bool:
    if len(views.cards) > MOST_COLUMNS or views.unseen[0].sum() > LARGEST_STOCK:
        return False
    return bool(number_cells(views.heights[0], MOST_LANES)[1] <= MOST_HEIGHTS)


@portable
def shortlist_values(views: Views, to_win: bool) -> tuple[Values, NDArray[np.bool_]]:
    """What each legal move is worth in views that no draw parts, and whether it cannot win."""
    runs, model = quick_model(views, to_win)
    width, draws = len(views.cards), len(model) - 1
    ranks, copies = kinds_of(views)
    budget = BUDGET * max(draws, 8) ** 2
    most = budget // ROW_CELLS
    stocks, work = stocks_of(copies), work_for(most, model.shape[1])
    endings, weights = _endings(views, to_win), _weights(to_win, SOFTNESS * stroke(views))

    # Every legal move seeds the list, or poor moves would look worse than they are.
    guide, reached = Guide(model[draws], endings[draws], weights), 0
    for step, heights in enumerate(views.heights):
        for move in legal_moves(views, step):
            reached = seed(runs, board_after(runs, heights, move), guide, work, reached)
    first = level = select(reached, most, guide, work)

    # Each level's links lie end to end, and the sweep takes them back last first.
    links, ends = links_for(draws, most, width, len(ranks)), np.zeros(draws + 1, np.int64)
    cells = (ENDINGS + len(level.boards) + SPARE_ROWS) * SHORT
    for drawn in range(draws):
        left = draws - 1 - drawn
        ahead, length = Guide(model[left], endings[left], weights), stocks.lengths[left]
        stops, reached = spread(
            runs, level, views.takes, ranks, copies, ahead, work, links, ends[drawn]
        )
        following = select(reached, budget // (ROW_CELLS + length) if left else 0, ahead, work)
        link(level, following, stops, ahead, work, links, ends[drawn])
        ends[drawn + 1], level = ends[drawn] + len(level.boards), following
        cells = max(cells, (ENDINGS + len(level.boards) + SPARE_ROWS) * length)

    after, costs = np.empty(cells, np.uint16), np.empty(cells, np.uint16)
    for size in range(1, draws + 1):
        start, stop = ends[draws - size], ends[draws - size + 1]
        draw(stocks, size, links, start, stop, endings[size - 1], after, costs)
        after, costs = costs, after

    values = no_values(views)
    hopeless = np.zeros(values.shape, np.bool_)
    for step, heights in enumerate(views.heights):
        for move in legal_moves(views, step):
            board = board_after(runs, heights, move)
            cost, hopeless[step, move] = _best_stop(runs, board, first, after, guide, work)
            values[step, move] = value_of(cost, views, to_win)
    return values, hopeless


@portable
def _endings(views: Views, to_win: bool) -> Costs:
    """[draws left, cards left]: the cost of playing no more."""
    cleared, stuck = final_costs(views, to_win)
    endings = np.empty((len(cleared), len(stuck)), np.uint16)
    for cards, cost in enumerate(stuck):
        endings[:, cards] = cost
    for left, cost in enumerate(cleared):
        endings[left, 0] = cost
    return endings


@kernel
def _weights(to_win: bool, softness: float) -> Values:
    """By multiplying alone, which gives the same bits on every machine."""
    weights, weight = np.empty(HIGHEST_COST + 1), 1.0
    for cost in range(len(weights)):
        if to_win:
            weight = 1 - cost / HIGHEST_COST
            for _ in range(3):
                weight *= weight
        weights[cost] = max(weight, 1e-250)
        weight = weights[cost] * (1 - 1 / softness)
    return weights


@kernel
def _best_stop(
    runs: Runs, board: int, level: Level, costs: Costs, guide: Guide, work: Work
) -> tuple[int, bool]:
    """The cost of the best run from `board`, and whether even the quick model has no hope of it.

    The model allows every order of the stock and more, so where it cannot win nobody can.
    """
    for index, listed in enumerate(level.boards):
        work.rows[key_of(listed)] = ENDINGS + index
    count = list_stops(runs, board, work.stops, 0, MOVE_STOPS)
    best, hopeless = HIGHEST_COST, count < MOVE_STOPS
    for stop in work.stops[:count]:
        row = work.rows[key_of(stop)]
        best = min(best, costs[row * SHORT] if row else guide.endings[stop >> CARDS_SHIFT])
        hopeless &= guide.costs[key_of(stop)] == HIGHEST_COST
    return best, hopeless
