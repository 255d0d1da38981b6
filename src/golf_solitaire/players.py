"""The built-in players that do not see the stock. Each is a function from a `Visible` to a move."""

from collections.abc import Iterable
from operator import itemgetter
from typing import TypeAlias

from golf_solitaire.engine.caddie import advise
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import native_in_loops
from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.deals import DEPTHS, WIDTHS
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW, Move, Position, Visible, in_any_order
from golf_solitaire.game.rules import FITS, TAKES
from golf_solitaire.game.validation import require_piles

__all__ = ["caddie", "simple", "tips"]

# What `tips` adds to the worth of playing a card that goes on one rank only, and of playing one
# that goes on no card of the stock. Any card is worth 1.
HARD_CARD, UNREACHED_CARD = 4, 2
WIDEST, DEEPEST = WIDTHS[-1], DEPTHS[-1]
# For each rank, the ranks that it may be played on.
GOES_ON = {
    rules: [{top for top, taken in enumerate(takes) if rank in taken} for rank in range(len(RANKS))]
    for rules, takes in TAKES.items()
}
EQUAL_WORTHS = [1] * len(RANKS)
# The cards taken from each column are counted in one integer, with a hexadecimal digit for each
# column from the left. The last digit is left free for a rank.
UNITS = [16 ** (WIDEST - index) for index in range(WIDEST)]

# Where a run stops: its worth, the sum of the heights that its cards were taken from, the count of
# those cards, and its first move.
Stop: TypeAlias = tuple[int, int, int, Move]


def simple(visible: Visible) -> Move:
    """Play the longest run on offer, and draw when there is none.

    Of equally long runs, take the one from the tallest columns, and then the leftmost.
    """
    plays = _plays(visible)
    return plays[0] if len(plays) == 1 else _longest(visible, plays)


def tips(visible: Visible) -> Move:
    """Follow the game's tips: play the run that is worth most, and draw when there is none.

    A card counts 1, or 5 if it goes on one rank only, and 2 more if it goes on no card of the
    stock. Each different rank that the run leaves free counts 1. Of equal runs, take the one from
    the tallest columns. With the stock used up, just take the longest.
    """
    plays = _plays(visible)
    if len(plays) == 1:  # A card is worth at least the one free rank that playing it can cost.
        return plays[0]
    if not (stock := in_any_order(visible).stock):
        return _longest(visible, plays)
    unseen = {RANK_OF[card] for card in stock}
    worths = [
        1 + HARD_CARD * (len(tops) == 1) + UNREACHED_CARD * unseen.isdisjoint(tops)
        for tops in GOES_ON[visible.rules]
    ]

    def merit(stop: Stop) -> tuple[int, int, int]:
        worth, tallness, taken, _ = stop
        variety = {
            column[height - 1][0]
            for column, unit in zip(visible.columns, UNITS, strict=False)
            if (height := len(column) - taken // unit % 16)
        }
        return worth + len(variety), tallness, taken

    return max(_stops(visible, sorted(plays), worths), key=merit)[-1]


@native_in_loops
def caddie(visible: Visible, goal: str = "score") -> Move:
    """Follow the caddie's advice, aiming at "score" or to "win"."""
    moves = _moves(visible)
    return moves[0] if len(moves) == 1 else advise(visible, Goal(goal)).best


def _moves(visible: Visible) -> tuple[Move, ...]:
    if not isinstance(visible, (Visible, Position)):
        raise GolfError(f"Expected a Visible, not {type(visible).__name__}")
    require_piles(visible)
    if not (moves := visible.legal_moves):
        raise GolfError("The game is over, so there is no move to choose")
    return moves


def _plays(visible: Visible) -> tuple[Move, ...]:
    """The columns that can be played, or the draw if none can."""
    moves = _moves(visible)
    if len(visible.columns) > WIDEST or max(map(len, visible.columns)) > DEEPEST:
        raise GolfError(f"Golf has at most {WIDEST} columns, of {DEEPEST} cards")
    return moves[:-1] if moves[-1] == DRAW != moves[0] else moves


def _longest(visible: Visible, plays: Iterable[Move]) -> Move:
    return max(_stops(visible, plays, EQUAL_WORTHS), key=itemgetter(0, 1))[-1]


def _stops(visible: Visible, plays: Iterable[Move], worths: list[int]) -> Iterable[Stop]:
    """Where runs can stop, in the order of their first moves. `worths` is by rank."""
    columns, fits = visible.columns, FITS[visible.rules]
    heights, indices = list(map(len, columns)), range(len(columns))
    offers = [column[-1] if column else "" for column in columns]
    # Many orders can take the same cards and end on the same rank. Only the first goes on.
    stops: dict[int, Stop] = {}

    def play(index: int, worth: int, tallness: int, taken: int, first: Move) -> None:
        card = offers[index]
        taken, rank = taken + UNITS[index], RANK_OF[card]
        if (key := taken + rank) in stops:
            return
        height = heights[index]
        heights[index] = height - 1
        offers[index] = columns[index][height - 2] if height > 1 else ""
        worth, tallness, fitting = worth + worths[rank], tallness + height, fits[card]
        stops[key] = worth, tallness, taken, first
        for other in indices:
            if offers[other] in fitting:
                play(other, worth, tallness, taken, first)  # noqa: F821 (it is deleted later)
        heights[index], offers[index] = height, card

    for move in plays:
        play(int(move) - 1, 0, 0, 0, move)
    del play  # It refers to itself, so only the garbage collector would free it and the stops.
    return stops.values()
