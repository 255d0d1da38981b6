"""A position written as a board file."""

import json
from enum import StrEnum

from golf_solitaire.game.cards import rest_of_pack
from golf_solitaire.game.deals import DEPTHS, LAYOUTS, WIDTHS, Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.piles import FACE_DOWN
from golf_solitaire.game.position import Position, Visible, in_any_order
from golf_solitaire.game.validation import cards_of, layout_of


class Format(StrEnum):
    PYSOL = "pysol"
    SOLVITAIRE = "solvitaire"


def format_board(position: Position | Visible, format: Format | str = Format.PYSOL) -> str:
    """A position as text that `parse_board` reads. So do other solvers, given suits and order."""
    if format not in tuple(Format):
        raise GolfError(f"Unknown format {format!r}: choose {', '.join(Format)}")
    whole = in_any_order(position)
    layout, width = layout_of(whole), len(whole.columns)
    if width in range(WIDTHS[0], layout.columns) and layout == LAYOUTS[1]:
        # A narrow table fits the standard layout, but would be read back with more columns.
        layout = Layout.of_one_deck(width, max(DEPTHS[0], *map(len, whole.columns)))
    return write_board(position, Format(format), layout)


def write_board(position: Position | Visible, format: Format, layout: Layout) -> str:
    is_hidden, whole = isinstance(position, Visible), in_any_order(position)
    stock = (FACE_DOWN,) * len(whole.stock) if is_hidden else whole.stock
    # A lone rank could be read as a count, unless the rest of the deck is there to settle it.
    is_lone_rank = len(stock) == 1 and stock[0].isdigit()
    played = rest_of_pack(cards_of(whole), layout.decks) if is_hidden or is_lone_rank else []
    columns = (*whole.columns, *[()] * (layout.columns - len(whole.columns)))
    is_house = layout not in LAYOUTS.values()
    if format == Format.SOLVITAIRE:
        piles = {
            **({"layout": str(layout)} if is_house else {}),
            **{"tableau piles": columns, "stock": stock[::-1], "hole": whole.waste},
            **({"played": played} if played else {}),
        }
        return json.dumps(piles).replace('"T', '"10') + "\n"
    # Other solvers want a blank line for an empty column. They read only the one-deck layout.
    empty = "" if layout == LAYOUTS[1] else ":"
    lines = [
        *([f"Layout: {layout}"] if is_house else []),
        " ".join(("Talon:", *stock)),
        f"Foundations: {whole.waste or '-'}",
        *([" ".join(("Played:", *played))] if played else []),
        *(" ".join(column) or empty for column in columns),
    ]
    return "\n".join(lines) + "\n"
