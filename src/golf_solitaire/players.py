"""The built-in players that do not see the stock. Each is a function from a `Visible` to a move."""

from collections import Counter
from functools import cache

from golf_solitaire.engine.caddie import advise
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import native_in_loops
from golf_solitaire.engine.simple import simple_line
from golf_solitaire.game.cards import RANK_OF
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW, Move, Position, Visible, in_any_order
from golf_solitaire.game.rules import TAKES
from golf_solitaire.game.validation import require_cards

__all__ = ["caddie", "simple", "tips"]

# What `tips` adds to the worth of playing a card that goes on one rank only, and of playing one
# that goes on no card of the stock. Any card is worth 1.
HARD_CARD, UNREACHED_CARD = 4, 2


def simple(visible: Visible) -> Move:
    """Play the longest run on offer, and draw when there is none.

    Of equally long runs, take the one from the tallest columns, and then the leftmost.
    """
    _moves(visible)
    run = simple_line(Position(visible.columns, visible.waste, (), visible.rules))
    return run[0] if run else DRAW


def tips(visible: Visible) -> Move:
    """Follow the game's tips: play the run that is worth most, and draw when there is none.

    A card counts 1, or 5 if it goes on one rank only, and 2 more if it goes on no card of the
    stock. Each different rank that the run leaves free counts 1. Of equal runs, take the one from
    the tallest columns. With the stock used up, just take the longest.
    """
    _moves(visible)
    visible = in_any_order(visible).visible
    if not visible.unseen:
        return simple(visible)
    takes = TAKES[visible.rules]
    takers = Counter(rank for taken in takes for rank in taken)
    reached = {rank for card in visible.unseen for rank in takes[RANK_OF[card]]}

    def cost(seen: Visible) -> tuple[int, int, list[int]]:
        left = [RANK_OF[card] for column in seen.columns for card in column]
        extra = sum(
            HARD_CARD * (takers[rank] == 1) + UNREACHED_CARD * (rank not in reached)
            for rank in left
        )
        variety = len({RANK_OF[column[-1]] for column in seen.columns if column})
        heights = list(map(len, seen.columns))
        return len(left) + extra - variety, sum(each * (each + 1) for each in heights), heights

    @cache
    def best_stop(seen: Visible) -> tuple[tuple[int, int, list[int]], Move]:
        """Its cost, and the first move towards it."""
        plays = (move for move in seen.legal_moves if move != DRAW)
        return min([(cost(seen), DRAW), *((best_stop(seen.play(move))[0], move) for move in plays)])

    return best_stop(visible)[1]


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
