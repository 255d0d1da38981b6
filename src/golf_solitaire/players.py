"""The built-in players that do not see the stock. Each is a function from a `Visible` to a move."""

from functools import cache

from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW, Move, Position, Visible, in_any_order
from golf_solitaire.game.validation import require_cards

__all__ = ["caddie", "simple"]


def simple(visible: Visible) -> Move:
    """Play the longest run on offer, and draw when there is none.

    Of equally long runs, take the one from the tallest columns, and then the leftmost.
    """

    @cache
    def best_run(seen: Visible) -> tuple[int, int, Move]:
        """Its length, the sum of the heights that it takes cards from, and its first move."""
        best = (0, 0, DRAW)
        for move in seen.legal_moves:
            if move != DRAW:
                length, heights, _ = best_run(seen.play(move))
                run = (length + 1, heights + len(seen.columns[int(move) - 1]), move)
                best = run if run[:2] > best[:2] else best
        return best

    _moves(visible)
    return best_run(visible)[2]


def caddie(visible: Visible, goal: str = "score") -> Move:
    """Follow the caddie's advice, aiming at "score" or to "win"."""
    from golf_solitaire.engine.caddie import advise

    moves = _moves(visible)
    return moves[0] if len(moves) == 1 else advise(visible, Goal(goal)).best


def _moves(visible: Visible) -> tuple[Move, ...]:
    if not isinstance(visible, Visible | Position):
        raise GolfError(f"Expected a Visible, not {type(visible).__name__}")
    require_cards(in_any_order(visible))
    if not visible.legal_moves:
        raise GolfError("The game is over, so there is no move to choose")
    return visible.legal_moves
