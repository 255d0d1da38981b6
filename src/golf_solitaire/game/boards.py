"""Board files: the position that their piles make, and a position as a file."""

import json
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from golf_solitaire.game.cards import DECK, RANK_OF, SUITS, Card, fits_decks, rest_of_pack
from golf_solitaire.game.deals import DEPTHS, LAYOUTS, WIDTHS, Layout, layout_named
from golf_solitaire.game.errors import BoardError, GolfError
from golf_solitaire.game.piles import FACE_DOWN, NO_PILE, Pile, Piles, read_piles
from golf_solitaire.game.position import Position, Visible, in_any_order
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import cards_of, layout_of, one_deck_layout, require_cards


class Format(StrEnum):
    PYSOL = "pysol"
    SOLVITAIRE = "solvitaire"


class Board(NamedTuple):
    """A position, and what its file left to be assumed."""

    position: Position | Visible
    lists_played: bool
    omits_stock: bool


def parse_board(
    board: str | bytes,
    rules: Rules | str = Rules.CLASSIC,
    decks: int | None = None,
    *,
    layout: str | None = None,
) -> Position | Visible:
    """Read PySol text or Solvitaire JSON, from the deal or from mid-game.

    A board whose stock is face down gives a `Visible`. The board shows its own layout, unless
    `decks` or `layout` says which it is. Raises BoardError, which names the cause and the line, for
    anything that is not a board.
    """
    return read_board(board, Rules(rules), decks, layout).position


def read_board(board: str | bytes, rules: Rules, decks: int | None, layout: str | None) -> Board:
    named = layout_named(layout, 1 if decks is None else decks)
    given = named if layout or decks == 2 else None
    piles = read_piles(board, given)
    shape = given or _layout_shown(piles, decks)
    stock = _settled_stock(piles, shape)
    position = _position(piles._replace(stock=stock), shape, rules)
    return Board(position, piles.played is not NO_PILE, stock is NO_PILE)


def format_board(position: Position | Visible, format: Format | str = Format.PYSOL) -> str:
    """A position as text that `parse_board` reads. So do other solvers, given suits and order."""
    if format not in tuple(Format):
        raise GolfError(f"Unknown format {format!r}: choose {', '.join(Format)}")
    is_hidden, whole = isinstance(position, Visible), in_any_order(position)
    require_cards(whole)
    stock = (FACE_DOWN,) * len(whole.stock) if is_hidden else whole.stock
    # A lone rank could be read as a count, unless the rest of the deck is there to settle it.
    is_lone_rank = len(stock) == 1 and stock[0].isdigit()
    played = absent_cards(whole) if is_hidden or is_lone_rank else []
    if format == Format.SOLVITAIRE:
        piles = {"tableau piles": whole.columns, "stock": stock[::-1], "hole": whole.waste}
        return (
            json.dumps(piles | ({"played": played} if played else {})).replace('"T', '"10') + "\n"
        )
    # Other solvers want a blank line for an empty column, but other layouts must show every line.
    is_standard = len(whole.columns) == LAYOUTS[1].columns and LAYOUTS[1].holds(whole)
    empty = "" if is_standard else ":"
    lines = [
        " ".join(("Talon:", *stock)),
        f"Foundations: {whole.waste or '-'}",
        *([" ".join(("Played:", *played))] if played else []),
        *(" ".join(column) or empty for column in whole.columns),
    ]
    return "\n".join(lines) + "\n"


def absent_cards(position: Position, decks: int | None = None) -> list[Card]:
    """The cards that a position does not show, which must be covered on the waste."""
    return rest_of_pack(cards_of(position), decks or layout_of(position).decks)


def _layout_shown(piles: Piles, decks: int | None) -> Layout:
    """A standard layout where the piles fit one, and else the house layout that they suggest."""
    heights = [len(column.cards) for column in piles.columns]
    while heights and piles.columns[len(heights) - 1] is NO_PILE:  # Blank lines at the end.
        heights.pop()
    if len(heights) == LAYOUTS[2].columns and decks is None:
        return LAYOUTS[2]
    columns = tuple(column.cards for column in piles.columns[: len(heights)])
    if layout := one_deck_layout(Position(columns, None, piles.stock.cards)):
        return layout
    # The board is wrong. Going by most of its columns finds the line to blame.
    width, usual = max(len(heights), WIDTHS[0]), sorted(heights or [0])[len(heights) // 2]
    height = min(max(usual, DEPTHS[0]), DEPTHS[-1], (len(DECK) - 2) // width)
    regular = Position(((DECK[0],) * height,) * width, None, piles.stock.cards)
    return LAYOUTS[1] if LAYOUTS[1].holds(regular) else Layout.of_one_deck(width, height)


def _settled_stock(piles: Piles, layout: Layout) -> Pile:
    """The stock, where only the rest of the board can say what its line, or having none, means."""
    stock = piles.stock
    shown = [card for pile in (*piles.columns, piles.waste, piles.played) for card in pile.cards]
    rest = len(DECK) * layout.decks - len(shown)
    if stock is NO_PILE and piles.played is NO_PILE:
        is_opening = [len(pile.cards) for pile in piles.columns] == [layout.height] * layout.columns
        return Pile("The stock", (), rest) if is_opening else stock
    if not (stock.cards and stock.face_down):
        return stock
    could_be_rank = (
        (rest == 1 or piles.played is NO_PILE)
        and not all(card in DECK for card in shown)
        and fits_decks([*shown, *stock.cards], layout.decks)
    )
    if rest == stock.face_down or (rest > 1 and not could_be_rank):
        return stock._replace(cards=())
    if rest < stock.face_down:
        return stock._replace(face_down=0)
    raise BoardError(
        f"{stock.place}: ambiguous, since {stock.face_down} could be one card of that rank or so "
        "many face down; list the cards under the waste card on a line 'Played:'"
    )


def _position(piles: Piles, layout: Layout, rules: Rules) -> Position | Visible:
    spare = [NO_PILE] * layout.columns
    columns = tuple(column.cards for column in (piles.columns + spare)[: layout.columns])
    waste = piles.waste.cards[0] if piles.waste.cards else None
    limits = [
        (piles.stock, f"the stock of {layout}", layout.stock + 1),  # After an empty start.
        (piles.waste, "the top of the waste", 1),
        *((column, f"a column of {layout}", layout.height) for column in piles.columns),
    ]
    for (place, cards, face_down), name, limit in limits:
        if (size := face_down or len(cards)) > limit:
            raise BoardError(f"{place}: {size} cards, but {name} holds at most {limit}")
    if piles.played.cards and not waste:
        raise BoardError(f"{piles.played.place}: cards have been played, but the waste is empty")
    rest = _rest(piles, layout.decks)
    if piles.stock.face_down:
        return Position(columns, waste, tuple(rest), rules).visible
    return Position(columns, waste, piles.stock.cards, rules)


def _rest(piles: Piles, decks: int) -> list[Card]:
    """The cards that the board does not name. Raises BoardError unless they add up."""
    stock, played = piles.stock, piles.played
    every = (stock, piles.waste, played, *piles.columns)
    named = [(card, pile.place) for pile in every for card in pile.cards]
    rest = rest_of_pack([card for card, _ in named], decks)
    listed = " ".join(sorted(rest, key=RANK_OF.__getitem__))
    if surplus := _surplus(named, decks):
        is_whole = rest and len(named) >= len(DECK) * decks
        raise BoardError(surplus + (f"; missing: {listed}" if is_whole else ""))
    if stock.face_down and len(rest) != stock.face_down:
        hint = "; list those under the waste card on a line 'Played:'" * (
            len(rest) > stock.face_down
        )
        raise BoardError(
            f"{stock.place}: {stock.face_down} face down, but the rest of the deck is "
            f"{len(rest)} ({listed or 'none'}){hint}"
        )
    if rest and played is not NO_PILE and not stock.face_down:
        hint = f"; if they are the stock, add 'Stock: {len(rest)}'" * (stock is NO_PILE)
        raise BoardError(f"{played.place}: the cards do not add up; missing: {listed}{hint}")
    return rest


def _surplus(named: list[tuple[Card, str]], decks: int) -> str:
    """What there is too much of, and where, or "" if nothing."""
    places: dict[Card, list[str]] = {}
    for card, place in named:
        earlier = places.setdefault(card, [])
        if card in DECK and len(earlier) == decks:
            others = " and ".join(other.lower() for other in earlier if other != place)
            return f"{place}: duplicate card {card}{f', also in {others}' if others else ''}"
        earlier.append(place)
    faults = []
    for rank, copies in Counter(card[0] for card, _ in named).items():
        if copies > len(SUITS) * decks:
            where = dict.fromkeys(place.lower() for card, place in named if card[0] == rank)
            faults.append(f"{copies} of rank {rank} ({', '.join(where)})")
    return f"Too many cards: {' and '.join(faults)}" if faults else ""
