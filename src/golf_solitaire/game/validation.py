"""Whether a position could occur in Golf. Anyone can construct one, and kernels trust theirs."""

from collections import Counter

from golf_solitaire.game.cards import CARDS, DECK, SUITS, Card, fits_decks
from golf_solitaire.game.deals import DEPTHS, LAYOUTS, WIDTHS, Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position, Visible
from golf_solitaire.game.rules import Rules


def cards_of(position: Position | Visible) -> list[Card]:
    """Every card in the columns, in the stock and on top of the waste."""
    cards: list[Card] = []
    for column in position.columns:
        cards += column
    cards += position.unseen if isinstance(position, Visible) else position.stock
    if position.waste is not None:
        cards.append(position.waste)
    return cards


def require_cards(position: Position) -> None:
    """Raise GolfError unless this is a Position, with rules and with piles of cards."""
    if isinstance(position, Visible):
        raise GolfError(
            "This needs the order of the stock, which is face down: give its cards in order, "
            "or ask advise, which does without"
        )
    if not isinstance(position, Position):
        raise GolfError(f"Expected a Position, not {type(position).__name__}")
    require_piles(position)


def require_piles(position: Position | Visible) -> None:
    """Raise GolfError unless it has rules, and its piles hold cards."""
    if not isinstance(position.rules, Rules):
        Rules(position.rules)
    try:
        if CARDS.issuperset(cards := cards_of(position)):
            return
    except TypeError:
        raise GolfError("Expected each column, and the stock, to be a tuple of cards") from None
    raise GolfError(f"{next(card for card in cards if card not in CARDS)!r} is not a card")


def one_deck_layout(position: Position) -> Layout | None:
    """A one-deck layout that could give `position`: the standard one, or else the smallest."""
    if not fits_decks(cards_of(position), 1):
        return None
    if LAYOUTS[1].holds(position):
        return LAYOUTS[1]
    width, tallest = len(position.columns), max(map(len, position.columns), default=0)
    layout = Layout.of_one_deck(max(width, WIDTHS[0]), max(tallest, DEPTHS[0]))
    is_allowed = layout.columns in WIDTHS and layout.height in DEPTHS and layout.stock > 0
    return layout if is_allowed and layout.holds(position) else None


def layout_of(position: Position) -> Layout:
    """The layout that `position` is taken to come from. If none, GolfError names the cause.

    Nine columns are two decks, unless they come with exactly one whole deck.
    """
    require_cards(position)
    cards, width, double = cards_of(position), len(position.columns), LAYOUTS[2]
    layout = one_deck_layout(position)
    if layout and (width != double.columns or len(cards) == len(DECK)):
        return layout

    decks = 2 if LAYOUTS[1].columns < width <= double.columns else 1
    tallest = max(map(len, position.columns), default=0)
    if width > WIDTHS[-1]:
        raise GolfError(f"Golf has at most {WIDTHS[-1]} columns, not {width}")
    if tallest > DEPTHS[-1]:
        raise GolfError(f"A column holds at most {DEPTHS[-1]} cards, not {tallest}")
    for card, copies in Counter(cards).items():
        if copies > decks and card in DECK:
            raise GolfError(f"{card} appears {copies} times")
    for rank, copies in Counter(card[0] for card in cards).items():
        if copies > len(SUITS) * decks:
            raise GolfError(f"The rank {rank} appears {copies} times")
    if decks == 1 or not double.holds(position):
        raise GolfError(
            f"No layout has {width} columns, {tallest} deep, and a stock of {len(position.stock)}"
        )
    return double
