"""Rough odds from the window's costs, by a regression on how the caddie's own games turn out.

Three shares are each a logistic function of the same few terms: the share of the cards that will
be left, the share of the stock that will be spared, and the chance of winning. They give the odds
of the best move. Any other move's score and log-odds are worse in proportion to its extra cost.
"""

import math
from typing import NamedTuple

import numpy as np

from golf_solitaire.engine.kernels.caddie import window_fit
from golf_solitaire.engine.kernels.caddie.window import (
    FAILURE,
    MOST_CELLS,
    demand_of,
    horizon_of,
    window_costs,
    window_depths,
)
from golf_solitaire.engine.kernels.core.views import RANKS, Values, Views, legal_moves
from golf_solitaire.engine.kernels.jit import portable

_LEFT, _SPARED, _WIN, _STROKES = map(
    np.array, (window_fit.LEFT, window_fit.SPARED, window_fit.WIN, window_fit.STROKES)
)
# The fit takes the worth of a unit of cost from a small window's luck, and understates what a poor
# move loses. This factor brings weak players' costs up to their loss, on deals 1-50 and 1151-1250.
SHORTFALL = 1.3
# The module has no `log` or `exp`, so they are made of this many square roots or squares. That
# also gives the same bits on every machine.
_HALVINGS = 20


class Outlook(NamedTuple):
    """What to expect of the best move."""

    score: float
    log_odds: float  # of winning
    strokes: float  # that another move loses for each unit of extra cost


@portable
def window_values(views: Views, to_win: bool) -> Values:
    """The expected score or the chance of winning of each legal move in the first view."""
    costs, values = window_costs(views, MOST_CELLS), np.full(len(views.cards) + 1, np.nan)
    heights, stock, moves = views.heights[0], views.unseen[0].sum(), legal_moves(views, 0)
    hidden, least = heights.sum() - window_depths(heights, MOST_CELLS).sum(), math.inf
    for move in moves:
        least = min(least, costs[move])
    score, log_odds, strokes = outlook_of(views, least)
    for move in moves:
        if not stock or not costs[move] + hidden:  # The game ends with this run.
            left = costs[move] + hidden
            values[move] = (0.0 if left else 1.0) if to_win else left - stock
        elif to_win:
            values[move] = logistic(log_odds + window_fit.LOG_ODDS * (costs[move] - least))
        else:
            best = score if least + hidden else -stock
            values[move] = min(best + SHORTFALL * strokes * (costs[move] - least), heights.sum())
    return values


@portable
def outlook_of(views: Views, cost: float) -> Outlook:
    """For the first view, whose best move has this cost."""
    terms, cards, stock = terms_of(views, cost), views.heights[0].sum(), views.unseen[0].sum()
    score = cards * logistic(_dot(_LEFT, terms)) - stock * logistic(_dot(_SPARED, terms))
    log_odds = _dot(_WIN, terms)
    return Outlook(score, log_odds, _dot(_STROKES, stroke_terms(stock, logistic(log_odds))))


@portable
def terms_of(views: Views, cost: float) -> Values:
    """What the shares are fitted on."""
    heights, stock = views.heights[0], views.unseen[0].sum()
    depths, demand = window_depths(heights, MOST_CELLS), demand_of(views)
    cards, horizon, highest = heights.sum(), horizon_of(stock), FAILURE * stock + depths.sum()
    # The model's odds against clearing the window, kept away from 0 and from infinity.
    against = (cost + 0.02 * math.sqrt(highest)) / (1.02 * highest - cost)
    # This rises from 0 to 1 with the draws that the window needs, as a share of the stock.
    slowness = against * horizon / (against * horizon + 2)
    hidden, size, wraps = cards - depths.sum(), cards + stock, views.takes[RANKS - 1] & 1
    scarce = scarce_hidden = 0.0
    for column, height in enumerate(heights):
        for row in range(height):
            rank = views.cards[column, row]
            scarce += demand[rank] * demand[rank]
            scarce_hidden += demand[rank] * demand[rank] * (row < height - depths[column])
    return np.array(
        (
            1.0,
            _log(against),
            slowness * cards / size,
            slowness * cards / size * hidden / size,
            slowness * _log(stock + 1.0),
            _log(horizon),
            _log(cards / depths.sum()),
            wraps * hidden / cards,
            scarce / cards,
            scarce_hidden / size,
        )
    )


@portable
def stroke_terms(stock: int, chance: float) -> Values:
    """What the strokes per unit of cost are fitted on. A draw saved counts most in a sure win."""
    return np.array((1.0, 1 / horizon_of(stock), chance * chance * chance * chance))


@portable
def _dot(weights: Values, terms: Values) -> float:
    total = 0.0
    for index in range(len(terms)):
        total += weights[index] * terms[index]
    return total


@portable
def _log(number: float) -> float:
    for _ in range(_HALVINGS):
        number = math.sqrt(number)
    return (number - 1) * (1 << _HALVINGS)


@portable
def logistic(number: float) -> float:
    """Never quite 0 or 1, which stand for proofs."""
    power = 1 - max(-30.0, min(number, 30.0)) / (1 << _HALVINGS)
    for _ in range(_HALVINGS):
        power *= power
    return 1 / (1 + power)
