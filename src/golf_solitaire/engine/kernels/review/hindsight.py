"""What the solver says of a game, once the order of its stock is known."""

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.views import views_of
from golf_solitaire.engine.kernels.jit import portable
from golf_solitaire.engine.kernels.solver.lines import bounds


@portable
def losing_move(columns: Ints, heights: Ints, tops: Ints, takes: Ints, moves: Ints) -> int:
    """The move, from 1, that lost a winnable game, or 0 if the solver cannot prove which it was.

    A lost game stays lost. If none of its positions is, resigning was the losing move.
    """
    views = views_of(columns, heights, tops, takes, moves)

    def bounds_after(played: int, beams: int) -> tuple[int, int]:
        later = tops[len(tops) - 1 - views.unseen[played].sum() :].copy()
        later[0] = views.tops[played]
        return bounds(columns, views.heights[played], later, takes, beams)

    first, stop = 1, len(moves) + 1
    while first < stop:
        middle = (first + stop) // 2
        if bounds_after(middle, 1)[0] > 0:
            stop = middle
        else:
            first = middle + 1
    return first if first > len(moves) or bounds_after(first, 2)[1] > 0 else 0
