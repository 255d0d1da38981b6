"""`golf deal`: a numbered deal as a board file."""

from typing import Annotated

import typer

from golf_solitaire.cli.options import DecksOption, JsonOption, MovesOption, RulesOption
from golf_solitaire.cli.positions import load_position
from golf_solitaire.game.boards import Format, format_board
from golf_solitaire.game.rules import Rules


def deal(
    number: Annotated[str, typer.Argument(metavar="N", help="From 1 to 10^20 - 1.")],
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="PySol text or Solvitaire JSON.")
    ] = Format.PYSOL,
    rules: RulesOption = Rules.CLASSIC,
    decks: DecksOption = None,
    moves: MovesOption = "",
    as_json: JsonOption = False,
) -> None:
    """Print a numbered deal as a board file."""
    position = load_position(None, number, rules, decks, moves)
    print(format_board(position, Format.SOLVITAIRE if as_json else format), end="")
