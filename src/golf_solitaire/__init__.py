"""Golf solitaire: deal, play, solve, advise and study.

These names are the whole public interface.
"""

from collections.abc import Iterable

from golf_solitaire import players
from golf_solitaire.engine import caddie as _caddie
from golf_solitaire.engine import grades as _grades
from golf_solitaire.engine import review as _review
from golf_solitaire.engine import solver as _solver
from golf_solitaire.engine.caddie import Advice
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import native_in_loops
from golf_solitaire.engine.review import Review
from golf_solitaire.engine.solver import Solution
from golf_solitaire.game.boards import parse_board
from golf_solitaire.game.deals import deal
from golf_solitaire.game.errors import BoardError, GolfError, IllegalMoveError
from golf_solitaire.game.notation import format_board
from golf_solitaire.game.position import Move, Position, Visible, in_any_order, split_moves
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import layout_of
from golf_solitaire.study.library import Study, study
from golf_solitaire.study.own import PlayerError

__version__ = "4.0.0"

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


@native_in_loops
def solve(position: Position) -> Solution:
    """The best line from `position`, seeing the order of the stock."""
    return _solver.solve(position)


@native_in_loops
def best_score(position: Position) -> int:
    """The exact best score of a one-deck position, without the cost of finding its line."""
    return _solver.best_score(position)


@native_in_loops
def grade(position: Position) -> _grades.Grade:
    """How hard it is to clear the columns from `position`.

    "easy": a casual player usually does. "medium": sound play that never sees the stock does.
    "hard": only some other line does. "unwinnable": no line does.
    Two decks are "easy" or else "hard", which there does not promise that they can be won.
    """
    return _grades.grade(position)


@native_in_loops
def advise(position: Position | Visible, goal: str = "score", *, exact: bool = False) -> Advice:
    """The best move for a player who cannot see the stock's order, aiming at "score" or to "win".

    Large positions get estimates unless `exact`, which at the deal takes seconds and gigabytes.
    """
    position = in_any_order(position)
    layout_of(position)  # Refuses what is not a position of Golf.
    return _caddie.advise(position.visible, Goal(goal), exact=exact)


@native_in_loops
def review(start: Position, moves: str | Iterable[Move], *, exact: bool = False) -> Review:
    """Split a game's score into what was expected, luck, and the cost of its decisions."""
    return _review.review(start, split_moves(moves), exact=exact)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
