"""Chooses the method that suits a position, and the move."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.caddie import window_fit
from golf_solitaire.engine.kernels.caddie.exact_plan import is_quick, quick_values
from golf_solitaire.engine.kernels.caddie.shortlist import is_in_reach, shortlist_values
from golf_solitaire.engine.kernels.caddie.window_odds import window_values
from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.views import Values, Views, legal_moves
from golf_solitaire.engine.kernels.jit import portable

# Gives exact values whatever they cost, for a goal: `to_win` or not.
Insist: TypeAlias = Callable[[Views, bool], Values]

EXACT, SHORTLIST, WINDOW = range(3)
# The shortlist samples nothing. These are about its measured root-mean-square errors.
SCORE_ERROR, WIN_ERROR = 0.08, 0.003


class Weighed(NamedTuple):
    method: int
    values: Values
    errors: Values
    certain: NDArray[np.bool_]  # whether a chance is proved to be 0 or 1


@portable
def method_for(views: Views) -> int:
    """The most accurate method that is quick for the first view."""
    return EXACT if is_quick(views) else SHORTLIST if is_in_reach(views) else WINDOW


@portable
def weigh(views: Views, to_win: bool, insist: Insist | None) -> Weighed:
    """Every legal move in the only view."""
    errors, certain = np.zeros(len(views.cards) + 1), np.zeros(len(views.cards) + 1, np.bool_)
    moves, method = legal_moves(views, 0), method_for(views)
    if insist is not None:
        method, values = EXACT, insist(views, to_win)[0]
    elif method == EXACT:
        values = quick_values(views, to_win)[0]
    elif method == SHORTLIST:
        found, hopeless = shortlist_values(views, to_win)
        values = found[0]
        for move in moves:
            certain[move] = to_win and (values[move] == 1 or hopeless[0, move])
            errors[move] = 0.0 if certain[move] else WIN_ERROR if to_win else SCORE_ERROR
    else:
        values = window_values(views, to_win)
        error = window_fit.WIN_ERROR if to_win else window_fit.SCORE_ERROR
        for move in moves:  # Its chance is 1 only for a run that clears the table with no draw.
            certain[move] = to_win and values[move] == 1
            errors[move] = 0.0 if certain[move] else error
    if method == EXACT:
        for move in moves:
            certain[move] = to_win and (values[move] == 0 or values[move] == 1)
    return Weighed(method, values, errors, certain)


@portable
def choose(views: Views, to_win: bool, insist: Insist | None) -> tuple[int, Weighed]:
    """The best move, and what it was chosen by. Equal chances are settled by expected score."""
    moves, weighed = legal_moves(views, 0), weigh(views, to_win, insist)
    if not to_win:
        return least_move(moves, weighed.values, weighed.values), weighed
    risks = -weighed.values
    best, tied = least_move(moves, risks, risks), 0
    for move in moves:
        tied += risks[move] == risks[best]
    if tied > 1:
        best = least_move(moves, risks, weigh(views, False, insist).values)
    return best, weighed


@portable
def least_move(moves: Ints, first: Values, second: Values) -> int:
    """The first of the moves with the least of `first`, and then of `second`."""
    best = moves[0]
    for move in moves:
        if first[move] < first[best] or (
            first[move] == first[best] and second[move] < second[best]
        ):
            best = move
    return int(best)
