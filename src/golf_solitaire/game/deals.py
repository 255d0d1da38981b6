"""Numbered deals, and how they are laid out. Deal N is that of `pysol_cards`, and never changes."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import islice
from numbers import Integral
from random import Random
from typing import NamedTuple, NoReturn

from pysol_cards.cards import ms_rearrange

from golf_solitaire.game.cards import DECK, Card
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules

LAST_DEAL = 10**20 - 1
# PySolFC shuffles deals up to this one as Microsoft's FreeCell does, from a pack in another order.
LAST_MICROSOFT_DEAL = 32_000
MICROSOFT_PACKS = {decks: tuple[Card, ...](ms_rearrange(DECK * decks)) for decks in (1, 2)}
# So that an endless iterator of deals is refused, and does not fill the memory.
MOST_LISTED = 10_000_000

WIDTHS, DEPTHS = range(3, 11), range(3, 8)


class Layout(NamedTuple):
    columns: int
    height: int
    stock: int  # Once the first waste card is turned.

    @classmethod
    def of_one_deck(cls, columns: int, height: int) -> "Layout":
        return cls(columns, height, len(DECK) - columns * height - 1)

    @property
    def decks(self) -> int:
        return (self.columns * self.height + 1 + self.stock) // len(DECK)

    def holds(self, position: Position) -> bool:
        """Whether no pile is too large. An empty waste leaves one card more in the stock."""
        return (
            len(position.columns) <= self.columns
            and all(len(column) <= self.height for column in position.columns)
            and len(position.stock) <= self.stock + 1
        )

    def __str__(self) -> str:
        return f"{self.columns}x{self.height}"


# The standard layouts, by number of decks. Any other is a house layout.
LAYOUTS = {1: Layout(columns=7, height=5, stock=16), 2: Layout(columns=9, height=7, stock=40)}


class Start(StrEnum):
    """What is on the waste at the start."""

    CARD = "card"
    EMPTY = "empty"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise GolfError(f"Unknown start {value!r}: choose {' or '.join(cls)}")


def deal(
    number: int,
    rules: Rules | str = Rules.CLASSIC,
    decks: int = 1,
    *,
    layout: str | None = None,
    start: Start | str = Start.CARD,
) -> Position:
    """The opening position of a deal from 1 to 10**20 - 1.

    `layout` is columns by depth, such as "6x6". With `start="empty"` no waste card is turned.
    """
    position = lay_out(shuffled(number, decks), Rules(rules), layout_named(layout, decks))
    return unturned(position) if Start(start) is Start.EMPTY else position


def layout_named(name: str | None, decks: int = 1) -> Layout:
    """A layout as a person types it, or the standard one for so many decks."""
    if decks not in tuple(LAYOUTS):
        raise GolfError(f"Golf is played with 1 or 2 decks, not {decks!r}")
    if name is None:
        return LAYOUTS[decks]
    size = re.fullmatch(r"\s*(\d{1,4})\s*[xX×]\s*(\d{1,4})\s*", str(name))
    if not size:
        raise GolfError(f"{name!r:.40} is not a layout: give columns by depth, such as 6x6")
    columns, height = map(int, size.groups())
    if decks == 2:
        if (columns, height) != LAYOUTS[2][:2]:
            raise GolfError(f"Two decks are always laid out {LAYOUTS[2]}: other layouts have one")
        return LAYOUTS[2]
    layout = Layout.of_one_deck(columns, height)
    if columns not in WIDTHS or height not in DEPTHS:
        raise GolfError(
            f"A layout has {WIDTHS[0]} to {WIDTHS[-1]} columns, {DEPTHS[0]} to {DEPTHS[-1]} deep, "
            f"not {layout}"
        )
    if layout.stock < 1:
        raise GolfError(f"{layout} takes {columns * height} cards, so one deck leaves no stock")
    return layout


def shuffled(number: int, decks: int = 1) -> tuple[Card, ...]:
    """A deal's cards in dealing order: the columns row by row, the waste card, the stock."""
    decks, seed = layout_named(None, decks).decks, checked_deal(number)
    sizes = range(len(DECK) * decks, 0, -1)
    if seed <= LAST_MICROSOFT_DEAL:
        pack, picks = list(MICROSOFT_PACKS[decks]), []
        for size in sizes:
            seed = seed * 214013 + 2531011 & 0x7FFF_FFFF
            picks.append((seed >> 16) % size)
    else:
        pack, random = list(DECK * decks), Random(seed).random
        picks = [int(random() * size) for size in sizes]
    cards = []
    for pick in picks:
        cards.append(pack[pick])
        pack[pick] = pack[-1]
        pack.pop()
    return tuple(cards)


def checked_deal(number: object) -> int:
    """A deal number as a plain integer, from any kind of integer, such as NumPy's."""
    if isinstance(number, bool) or not isinstance(number, Integral):
        raise _not_a_deal(number)
    if not 1 <= int(number) <= LAST_DEAL:
        raise _not_a_deal(int(number))
    return int(number)


def checked_deals(deals: Iterable[object]) -> Sequence[int]:
    """One or more deal numbers. A range stays a range, so it may be of any size."""
    if isinstance(deals, range) and deals:
        for end in deals[0], deals[-1]:
            checked_deal(end)
        return deals
    return tuple(map(checked_deal, listed(deals)))


def listed(deals: Iterable[object]) -> tuple[object, ...]:
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise GolfError(f"Give the deals as a range or a list of numbers, not {deals!r:.40}")
    items = tuple(islice(deals, MOST_LISTED + 1))
    if not items:
        raise GolfError("Give at least one deal")
    if len(items) > MOST_LISTED:
        raise GolfError(f"More than {MOST_LISTED:,} deals must be given as a range")
    return items


def lay_out(cards: Sequence[Card], rules: Rules, layout: Layout | None = None) -> Position:
    """The opening position of one or two decks given in dealing order."""
    width, height, _ = layout or LAYOUTS[len(cards) // len(DECK)]
    dealt = width * height
    columns = tuple(tuple(cards[column:dealt:width]) for column in range(width))
    return Position(columns, cards[dealt], tuple(cards[dealt + 1 :]), rules)


def unturned(position: Position) -> Position:
    """An opening position with its waste card back on top of the stock."""
    if position.waste is None:
        return position
    return Position(position.columns, None, (position.waste, *position.stock), position.rules)


def decks_of(columns: Sequence[Sequence[Card]]) -> int:
    """In a standard layout."""
    return 1 if len(columns) <= LAYOUTS[1].columns else 2


def deal_number(text: str) -> int:
    """A deal number as a person types it."""
    digits = text.strip().removeprefix("#").lstrip("0")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= len(str(LAST_DEAL))):
        raise _not_a_deal(text[:40])
    return int(digits)


def _not_a_deal(given: object) -> GolfError:
    message = f"{given!r} is not a deal: give a whole number from 1 to {LAST_DEAL}"
    return GolfError(message, code="not_a_deal", given=str(given))
