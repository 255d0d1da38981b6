"""What each move of a one-deck game was worth, beside the best that could have been made."""

import numpy as np

from golf_solitaire.engine.kernels.caddie.advice import Insist, least_move
from golf_solitaire.engine.kernels.caddie.exact_plan import is_quick, quick_values
from golf_solitaire.engine.kernels.caddie.shortlist import shortlist_values
from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.views import Values, Views, legal_moves, part
from golf_solitaire.engine.kernels.jit import portable

# The best move, the expected score after it and after the move made, and whether those are exact.
FIELDS = 4


@portable
def decisions_of(views: Views, moves: Ints, insist: Insist | None) -> Values:
    """A row for each view and the move made in it. Unless we `insist`, no draw may part them.

    One shortlist serves the views that are too large for a quick sweep, and one sweep the rest.
    """
    rows, count, large = np.empty((len(moves), FIELDS)), len(moves), 0
    if insist is not None:
        _fill_rows(rows, views, moves, insist(views, False), True)
        return rows
    while large < count and not is_quick(part(views, large, count)):
        large += 1
    if large:
        early = part(views, 0, large)
        _fill_rows(rows[:large], early, moves[:large], shortlist_values(early, False)[0], False)
    if large < count:
        late = part(views, large, count)
        _fill_rows(rows[large:], late, moves[large:], quick_values(late, False), True)
    return rows


@portable
def _fill_rows(rows: Values, views: Views, moves: Ints, values: Values, exact: bool) -> None:
    for step, move in enumerate(moves):
        best = least_move(legal_moves(views, step), values[step], values[step])
        rows[step, 0], rows[step, 1] = best, values[step, best]
        rows[step, 2], rows[step, 3] = values[step, move], exact
