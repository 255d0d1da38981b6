"""Ranks the moves on a table that is too large for the shortlist, by solving the top of it.

The *window* is the top few cards of each column. The model draws with replacement from the cards
now unseen, and in place of running out of stock, the game has a small chance of ending at each
draw. So a state is only the window's heights, and one pass over them solves it. Ending costs each
card still in the window, and more for not having cleared it.

These costs rank moves well, but are not odds. `window_odds.py` turns them into odds.
"""

import numpy as np

from golf_solitaire.engine.kernels.caddie.window_sweep import HIGHEST, Window, sweep
from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.core.views import RANKS, Values, Views, rising
from golf_solitaire.engine.kernels.jit import portable

# The most sets of heights in a window: those of nine columns of five.
MOST_CELLS = 6**9
# The model's game lasts, on average, this many times as many draws as the stock has cards. Under
# LONG_STOCK cards the factor falls towards 1, since there is ever less time for digging to pay.
HORIZON, LONG_STOCK = 6, 18
# Failing to clear the window costs this many cards for each card in the stock.
FAILURE = 1.6
# A card's price is 1, and this much more times the square of the demand for its rank.
SCARCITY = 3.0
# In that demand, a card in the columns counts as this share of a card in the stock.
TABLE_HOST = 0.5
# Demand is capped, since a rank with no card to go on would otherwise outweigh all the rest.
MOST_DEMAND = 1.5


@portable
def window_depths(heights: Ints, most_cells: int) -> Ints:
    """How many cards of each column the window holds. They are added in turn, tallest first."""
    depths, order, cells = np.zeros(len(heights), np.int64), rising(-heights), 1
    for depth in range(1, heights[order[0]] + 1):
        for column in order:
            if heights[column] >= depth:
                cells = cells // depth * (depth + 1)
                if cells > most_cells:
                    return depths
                depths[column] = depth
    return depths


@portable
def demand_of(views: Views) -> Values:
    """By rank, in the first view: its cards in the columns, for each card that they can go on."""
    cards, heights, unseen = views.cards, views.heights[0], views.unseen[0]
    table, demand = np.zeros(RANKS), np.empty(RANKS)
    for column, height in enumerate(heights):
        for row in range(height):
            table[cards[column, row]] += 1
    for rank in range(RANKS):
        hosts = 0.0
        for top in range(RANKS):
            if views.takes[top] >> rank & 1:
                hosts += unseen[top] + TABLE_HOST * table[top]
        demand[rank] = min(table[rank] / max(hosts, TABLE_HOST), MOST_DEMAND)
    return demand


@portable
def horizon_of(stock: int) -> float:
    share = min(1.0, stock / LONG_STOCK)
    return 1 + (HORIZON - 1) * share * share


@portable
def window_costs(views: Views, most_cells: int) -> Values:
    """For the first view, the model's cost of drawing, and of playing from each column.

    The unit is the price of the window's average card. A column has a cost whether or not its card
    fits the waste.
    """
    heights, stock = views.heights[0], views.unseen[0].sum()
    depths, demand = window_depths(heights, most_cells), demand_of(views)
    # The sweep keeps the fewest rows when the deepest columns come last.
    order = rising(depths)[(depths == 0).sum() :]
    # Scarce cards matter only while there are enough draws left to clear the rest.
    scarcity = SCARCITY * min(1.0, 2 * stock / heights.sum())
    cards, sizes = np.empty((len(order), views.cards.shape[1]), np.int64), np.empty_like(order)
    worths, total = np.zeros((len(order), cards.shape[1] + 1)), 0.0
    for place, column in enumerate(order):
        sizes[place] = depths[column]
        for row in range(depths[column]):
            rank = cards[place, row] = views.cards[column, heights[column] - depths[column] + row]
            worths[place, row + 1] = worths[place, row] + 1 + scarcity * demand[rank] * demand[rank]
        total += worths[place, depths[column]]

    card = int(HIGHEST / (FAILURE * stock + depths.sum()))
    scale, prices = card * depths.sum() / total, np.empty(worths.shape, np.int64)
    for place in range(len(order)):
        for height in range(worths.shape[1]):
            prices[place, height] = int(worths[place, height] * scale)
    copies, failure = views.unseen[0].astype(np.uint16), int(FAILURE * stock * card)
    weight = 1 / horizon_of(stock)
    found = sweep(Window(cards, sizes, views.takes, copies, weight, failure, prices))
    costs = np.full(len(heights) + 1, np.nan)
    for place, column in enumerate(order):
        costs[column] = found[place] / card
    costs[DRAW] = found[-1] / card
    return costs
