"""The simple player: always the longest run on offer, with no thought for what comes after."""

from golf_solitaire.engine.protocol import position_numbers
from golf_solitaire.engine.questions import ask
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import DEPTHS, WIDTHS, Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Move, Position


def simple_line(start: Position) -> tuple[Move, ...]:
    """Its moves to the end of the game, on any cards that the largest layout would hold."""
    if not Layout(WIDTHS[-1], DEPTHS[-1], 2 * len(DECK)).holds(start):
        raise GolfError(f"Golf has at most {WIDTHS[-1]} columns, of {DEPTHS[-1]} cards")
    layout = Layout(len(start.columns), DEPTHS[-1], len(start.stock))
    return ask("simple_line", position_numbers(start, layout)).moves()
