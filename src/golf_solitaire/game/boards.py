"""The position that a board file's piles make, once they fit a layout and add up."""

from typing import NamedTuple

from golf_solitaire.game.cards import DECK, RANK_OF, SUITS, Card, fits_decks, rest_of_pack
from golf_solitaire.game.deals import LAYOUTS, Layout, layout_named
from golf_solitaire.game.errors import BoardError, GolfError
from golf_solitaire.game.piles import NO_PILE, ONE_LINE, Pile, Piles, read_piles
from golf_solitaire.game.position import Position, Visible
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import one_deck_layout

SINGLE, DOUBLE = LAYOUTS[1], LAYOUTS[2]
# Advice offers the line first, because every command reads it and only some have the option.
IF_HOUSE = "If it is a house layout, add 'Layout: {0}', or solve it with --layout {0}"
IF_DOUBLE = f"If it has two decks, add 'Layout: {DOUBLE}', or solve it with --decks 2"


class Board(NamedTuple):
    """A position, with its layout and what its file said."""

    position: Position | Visible
    layout: Layout
    piles: Piles


def parse_board(
    board: str | bytes,
    rules: Rules | str = Rules.CLASSIC,
    decks: int | None = None,
    *,
    layout: str | None = None,
    rows: bool = False,
) -> Position | Visible:
    """Read PySol text, Solvitaire JSON or a KPatience save, from the deal or from mid-game.

    A face-down stock gives a `Visible`. A house layout must be named, by `layout` or in the file.
    With `rows`, text lists the table as it lies, top row first. Raises BoardError, which names the
    cause and the line, for anything that is not a board.
    """
    return read_board(board, Rules(rules), decks, layout, rows).position


def read_board(
    board: str | bytes, rules: Rules, decks: int | None, layout: str | None, rows: bool
) -> Board:
    shape = layout_named(layout, 1 if decks is None else decks)
    piles = read_piles(board, rows)
    if piles.layout is not None and not layout:
        try:
            shape = layout_named(piles.layout, decks or (2 if piles.layout == str(DOUBLE) else 1))
        except GolfError as error:
            raise BoardError(f"The file's layout: {error}") from None
    elif not (layout or decks) and _shows_two_decks(piles):
        shape = DOUBLE
    piles = piles._replace(stock=_settled_stock(piles, shape))
    _check_sizes(piles, shape, rows)
    columns = tuple(column.cards for column in _numbered(piles, shape))
    waste, rest = next(iter(piles.waste.cards), None), _rest(piles, shape.decks)
    hidden = piles.stock.face_down
    position = Position(columns, waste, (*rest,) if hidden else piles.stock.cards, rules)
    return Board(position.visible if hidden else position, shape, piles)


def _written(piles: Piles) -> list[int]:
    """The line numbers, from 1 at the top of the table, of the columns that are not blank lines."""
    return [number for number, column in enumerate(piles.columns, 1) if column != NO_PILE]


def _shows_two_decks(piles: Piles) -> bool:
    """Whether there are nine columns, and not just one deck with a slip or with spare lines."""
    lines = _written(piles)
    every = (*piles.columns, piles.waste, piles.stock, piles.played)
    cards = [card for pile in every for card in pile.cards]
    missing = len(rest_of_pack(cards, 1))
    extra = len(cards) + missing - len(DECK)
    if len(lines) == DOUBLE.columns:
        return bool(missing or extra)
    # PySolFC writes a blank line for an empty column, but people also leave blank lines.
    is_nine_lines = bool(lines) and lines[-1] <= DOUBLE.columns <= len(piles.columns)
    if not is_nine_lines or missing + extra <= SINGLE.height:
        return False
    is_spread = lines[-1] - lines[0] >= max(SINGLE.columns, len(lines))
    return extra > 1 or is_spread or (lines[-1] == DOUBLE.columns and len(lines) != SINGLE.columns)


def _check_sizes(piles: Piles, layout: Layout, rows: bool) -> None:
    """Raise BoardError unless the piles fit `layout`, naming the options that could help."""
    columns = [column for column in piles.columns if column != NO_PILE]
    limits = [
        *((column, f"a column of {layout}", layout.height) for column in columns),
        (piles.stock, f"the stock of {layout}", layout.stock + 1),  # After an empty start.
        (piles.waste, "the top of the waste", 1),
    ]
    faults = [
        f"{place}: {size} cards, but {name} holds at most {limit}"
        for (place, cards, face_down), name, limit in limits
        if (size := face_down or len(cards)) > limit
    ]
    if spare := columns[layout.columns :]:
        faults = [f"{spare[0].place}: too many columns; {layout} has at most {layout.columns}"]
    if not faults:
        return
    cards = [card for column in columns for card in column.cards]
    stock = piles.stock.cards or (*rest_of_pack(cards, 1)[: piles.stock.face_down],)
    table = Position(tuple(column.cards for column in columns), None, stock)
    hints = [faults[0], *([ONE_LINE.capitalize()] if spare else [])]
    if columns and len(columns[0].cards) in (layout.columns, DOUBLE.columns):
        in_rows = "If the table is typed in rows, as it lies, give --rows"
        hints.append("If each line is a column, leave out --rows" if rows else in_rows)
    if (house := one_deck_layout(table)) not in (None, SINGLE, layout):
        hints.append(IF_HOUSE.format(house))
    if layout == SINGLE and len(piles.columns) > SINGLE.columns and DOUBLE.holds(table):
        hints.append(IF_DOUBLE)
    raise BoardError(". ".join(hints))


def _numbered(piles: Piles, layout: Layout) -> list[Pile]:
    """The layout's columns. Blank lines are empty columns, unless every column has its own line."""
    lines, columns, width = _written(piles), piles.columns, layout.columns
    if len(lines) == width:
        return [columns[line - 1] for line in lines]
    if not lines and len(columns) < width:
        raise BoardError("No columns: give a line of cards for each, or ':' for an empty one")
    # Spare lines at the end are harmless, unless the columns could as well start a line later.
    if lines and (lines[-1] > width or (lines[0] > 1 and len(columns) > width)):
        raise BoardError(
            f"{columns[lines[0] - 1].place} onwards: the blank lines could number the columns in "
            "more than one way; write ':' for each empty column"
            + (f". {IF_DOUBLE}" if layout == SINGLE else "")
        )
    return (columns + [NO_PILE] * width)[:width]


def _settled_stock(piles: Piles, layout: Layout) -> Pile:
    """The stock, where only the rest of the board can say what its line, or having none, means."""
    stock, heights = piles.stock, [len(column.cards) for column in piles.columns if column.cards]
    rest = len(DECK) * layout.decks - sum(heights) - len(piles.waste.cards + piles.played.cards)
    if stock == piles.played == NO_PILE and heights == [layout.height] * layout.columns:
        return Pile("The stock", (), rest)
    if stock.cards and stock.face_down:  # "5" is a five only if one card makes the deck whole.
        return stock._replace(face_down=0) if rest == 1 else stock._replace(cards=())
    return stock


def _rest(piles: Piles, decks: int) -> list[Card]:
    """The cards that the board does not name. Raises BoardError unless they add up."""
    stock, played = piles.stock, piles.played
    if played.cards and not piles.waste.cards:
        raise BoardError(f"{played.place}: cards have been played, but the waste is empty")
    every = (stock, piles.waste, played, *piles.columns)
    named = [(card, pile.place) for pile in every for card in pile.cards]
    rest = rest_of_pack([card for card, _ in named], decks)
    listed = " ".join(sorted(rest, key=RANK_OF.__getitem__))
    # RANK_OF lists every card and then every rank, so a duplicate is found before its rank.
    for name in () if fits_decks([card for card, _ in named], decks) else RANK_OF:
        places = [place for card, place in named if card.startswith(name)]
        if len(places) > decks * (1 if name in DECK else len(SUITS)):
            what = f"duplicate card {name}" if name in DECK else f"{len(places)} of rank {name}"
            missing = f"; missing: {listed}" if rest and len(named) >= len(DECK) * decks else ""
            raise BoardError(f"{', '.join(dict.fromkeys(places)).capitalize()}: {what}{missing}")
    if stock.face_down and len(rest) != stock.face_down:
        hint = "; list those under the waste card on a line 'Played:'"
        raise BoardError(
            f"{stock.place}: {stock.face_down} face down, but the rest of the deck is "
            f"{len(rest)} ({listed or 'none'}){hint if len(rest) > stock.face_down else ''}"
        )
    if rest and played != NO_PILE and not stock.face_down:
        hint = f"; if they are the stock, add 'Stock: {len(rest)}'" * (stock == NO_PILE)
        raise BoardError(f"{played.place}: the cards do not add up; missing: {listed}{hint}")
    return rest
