"""What each move of a game was worth, beside the best that could have been made."""

import numpy as np

from golf_solitaire.engine.kernels.caddie.advice import WINDOW, Insist, least_move, method_for
from golf_solitaire.engine.kernels.caddie.exact_plan import is_quick, quick_values
from golf_solitaire.engine.kernels.caddie.shortlist import shortlist_values
from golf_solitaire.engine.kernels.caddie.window_odds import window_values
from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.views import Values, Views, legal_moves, no_values, part
from golf_solitaire.engine.kernels.jit import portable

# The best move, the expected score after it and after the move made, and whether those are exact.
# A row goes on with the expected score after a play from each column, and after the draw.
FIELDS = 4


@portable
def decisions_of(views: Views, moves: Ints, insist: Insist | None) -> Values:
    """A row for each view and the move made in it. No draw may part views that get estimates.

    The largest views each get a window, as they do in advice. One shortlist serves the rest of
    those that are too large for a quick sweep, and one sweep serves all after them.
    """
    rows, count, rough = np.empty((len(moves), FIELDS + len(views.cards) + 1)), len(moves), 0
    if insist is not None:
        _fill_rows(rows, views, moves, insist(views, False), True)
        return rows
    while rough < count and method_for(part(views, rough, count)) == WINDOW:
        rough += 1
    large = rough
    while large < count and not is_quick(part(views, large, count)):
        large += 1
    if rough:
        first = part(views, 0, rough)
        _fill_rows(rows[:rough], first, moves[:rough], _by_windows(first, moves), False)
    if rough < large:
        early = part(views, rough, large)
        values = shortlist_values(early, False)[0]
        _fill_rows(rows[rough:large], early, moves[rough:large], values, False)
    if large < count:
        late = part(views, large, count)
        _fill_rows(rows[large:], late, moves[large:], quick_values(late, False), True)
    return rows


@portable
def _by_windows(views: Views, moves: Ints) -> Values:
    """Each view's values, shifted so that its best move is worth what the move before it was.

    Windows differ a little over the same run. Without the shift, what a review expects of a deal
    would depend on how it was played.
    """
    values = no_values(views)
    for step in range(len(values)):
        legal, found = legal_moves(views, step), window_values(part(views, step, step + 1), False)
        least = found[least_move(legal, found, found)]
        shift = values[step - 1, moves[step - 1]] - least if step else 0.0
        for move in legal:
            values[step, move] = found[move] + shift
    return values


@portable
def _fill_rows(rows: Values, views: Views, moves: Ints, values: Values, exact: bool) -> None:
    for step, move in enumerate(moves):
        best = least_move(legal_moves(views, step), values[step], values[step])
        rows[step, 0], rows[step, 1] = best, values[step, best]
        rows[step, 2], rows[step, 3] = values[step, move], exact
        for other in range(values.shape[1]):
            rows[step, FIELDS + other] = values[step, other]
