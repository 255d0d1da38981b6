"""Whether a position could occur in Golf. Anyone can construct one, and kernels trust theirs."""

from collections import Counter
from itertools import chain

from golf_solitaire.game.cards import RANK_OF, Card
from golf_solitaire.game.deals import LAYOUTS, decks_of
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules


def cards_of(position: Position) -> list[Card]:
    """Every card in the columns, in the stock and on top of the waste."""
    waste = () if position.waste is None else (position.waste,)
    return list(chain(*position.columns, position.stock, waste))


def validate(position: Position) -> None:
    """Raise GolfError, naming the cause, unless the cards and their layout are Golf's."""
    if not isinstance(position, Position):
        raise GolfError(f"Expected a Position, not {type(position).__name__}")
    Rules(position.rules)
    columns, decks = position.columns, decks_of(position.columns)
    layout = LAYOUTS[decks]
    if len(columns) > layout.columns:
        raise GolfError(f"Golf has at most {layout.columns} columns, not {len(columns)}")
    if (tallest := max(map(len, columns), default=0)) > layout.height:
        raise GolfError(f"A column holds at most {layout.height} cards, not {tallest}")
    # A game that begins with an empty waste has one card more in its stock.
    if len(position.stock) > (limit := layout.stock + 1):
        raise GolfError(f"The stock holds at most {limit} cards, not {len(position.stock)}")
    for card, copies in Counter(cards_of(position)).items():
        if card not in RANK_OF:
            raise GolfError(f"{card!r} is not a card")
        if copies > decks:
            raise GolfError(f"{card} appears {copies} times")
