"""For tests of native code. Running this file compiles it, so that they need not each do so."""

import numpy as np

from golf_solitaire import advise, deal, solve, study
from golf_solitaire.engine.kernels.core.views import views_of
from golf_solitaire.engine.kernels.exports import position_of
from golf_solitaire.engine.protocol import move_numbers, position_numbers
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.deals import LAYOUTS, decks_of
from golf_solitaire.game.position import in_any_order
from golf_solitaire.study.plan import BRIEF


def views_along(start, moves=""):
    """As the caddie's kernels see a position or what is visible of it, and those that follow."""
    numbers = position_numbers(in_any_order(start), LAYOUTS[decks_of(start.columns)])
    *position, rest = position_of(np.array([*numbers, *move_numbers(moves.split())]))
    return views_of(*position, rest[1:])


if __name__ == "__main__":
    study(range(1, BRIEF + 2), ["solver", "simple"])
    with natively():
        for position in deal(2), deal(2).play("d " * 12), deal(2, decks=2):
            solve(position)
            advise(position)
