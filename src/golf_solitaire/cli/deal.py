"""`golf deal`: a numbered deal as a board file."""

from typing import Annotated

import typer

from golf_solitaire.cli.options import (
    DecksOption,
    JsonOption,
    LayoutOption,
    MovesOption,
    RulesOption,
    StartOption,
)
from golf_solitaire.cli.positions import Setup
from golf_solitaire.game.deals import Start, deal_number, layout_named
from golf_solitaire.game.notation import Format, write_board
from golf_solitaire.game.rules import Rules


def deal(
    number: Annotated[str, typer.Argument(metavar="N", help="From 1 to 10^20 - 1.")],
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="PySol text or Solvitaire JSON.")
    ] = Format.PYSOL,
    rules: RulesOption = Rules.CLASSIC,
    decks: DecksOption = None,
    layout: LayoutOption = None,
    start: StartOption = Start.CARD,
    moves: MovesOption = "",
    as_json: JsonOption = False,
) -> None:
    """Print a numbered deal as a board file."""
    position = Setup(rules, decks, layout, start).deal(deal_number(number)).play(moves)
    format = Format.SOLVITAIRE if as_json else format
    print(write_board(position, format, layout_named(layout, decks or 1)), end="")
