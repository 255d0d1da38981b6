"""Golf solitaire: deal, play, solve, advise and study.

These names are the whole public interface. Numba is loaded by the first call that needs it.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from golf_solitaire import players
from golf_solitaire.game.boards import format_board, parse_board
from golf_solitaire.game.deals import deal
from golf_solitaire.game.errors import BoardError, GolfError, IllegalMoveError
from golf_solitaire.game.position import Move, Position, Visible, in_any_order, split_moves
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import validate
from golf_solitaire.study.library import Study, study
from golf_solitaire.study.own import PlayerError

if TYPE_CHECKING:
    from golf_solitaire.engine.caddie import Advice
    from golf_solitaire.engine.grades import grade
    from golf_solitaire.engine.review import Review
    from golf_solitaire.engine.solver import Solution, best_score, solve

__version__ = "2.0.0"

__all__ = [
    "Advice",
    "BoardError",
    "GolfError",
    "IllegalMoveError",
    "PlayerError",
    "Position",
    "Review",
    "Rules",
    "Solution",
    "Study",
    "Visible",
    "advise",
    "best_score",
    "deal",
    "format_board",
    "grade",
    "parse_board",
    "players",
    "review",
    "solve",
    "study",
]

_ENGINE_MODULES = {
    "Advice": "caddie",
    "Review": "review",
    "Solution": "solver",
    "best_score": "solver",
    "grade": "grades",
    "solve": "solver",
}


def advise(position: Position | Visible, goal: str = "score", *, exact: bool = False) -> "Advice":
    """The best move for a player who cannot see the stock's order, aiming at "score" or to "win".

    Large positions get estimates unless `exact`, which at the deal takes seconds and gigabytes.
    """
    from golf_solitaire.engine import caddie
    from golf_solitaire.engine.goal import Goal

    position = in_any_order(position)
    validate(position)
    return caddie.advise(position.visible, Goal(goal), exact=exact)


def review(start: Position, moves: str | Iterable[Move], *, exact: bool = False) -> "Review":
    """Split a game's score into what was expected, luck, and the cost of its decisions."""
    from golf_solitaire.engine.review import review

    return review(start, split_moves(moves), exact=exact)


if not TYPE_CHECKING:  # A type checker would take this to mean that every name exists.

    def __getattr__(name: str) -> object:
        if name not in _ENGINE_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(import_module(f"{__name__}.engine.{_ENGINE_MODULES[name]}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
