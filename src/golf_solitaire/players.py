"""The built-in players that do not see the stock. Each is a function from a `Visible` to a move."""

from golf_solitaire.engine.caddie import advise
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import native_in_loops
from golf_solitaire.engine.simple import simple_line
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW, Move, Position, Visible, in_any_order
from golf_solitaire.game.validation import require_cards

__all__ = ["caddie", "simple"]


def simple(visible: Visible) -> Move:
    """Play the longest run on offer, and draw when there is none.

    Of equally long runs, take the one from the tallest columns, and then the leftmost.
    """
    _moves(visible)
    run = simple_line(Position(visible.columns, visible.waste, (), visible.rules))
    return run[0] if run else DRAW


@native_in_loops
def caddie(visible: Visible, goal: str = "score") -> Move:
    """Follow the caddie's advice, aiming at "score" or to "win"."""
    moves = _moves(visible)
    return moves[0] if len(moves) == 1 else advise(visible, Goal(goal)).best


def _moves(visible: Visible) -> tuple[Move, ...]:
    if not isinstance(visible, Visible | Position):
        raise GolfError(f"Expected a Visible, not {type(visible).__name__}")
    require_cards(in_any_order(visible))
    if not visible.legal_moves:
        raise GolfError("The game is over, so there is no move to choose")
    return visible.legal_moves
