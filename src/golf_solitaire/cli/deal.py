"""`golf deal`: a numbered deal as a board file."""

import click

from golf_solitaire.cli import options
from golf_solitaire.cli.positions import Setup
from golf_solitaire.game.deals import Start, deal_number, layout_named
from golf_solitaire.game.notation import Format, write_board
from golf_solitaire.game.rules import Rules


@click.argument("number", metavar="N")
@options.choice("--format", Format.PYSOL, "PySol text or Solvitaire JSON.")
@options.rules
@options.decks
@options.layout
@options.start
@options.moves
@options.as_json
def deal(
    number: str,
    format: Format,
    rules: Rules,
    decks: int | None,
    layout: str | None,
    start: Start,
    moves: str,
    as_json: bool,
) -> None:
    """Print a numbered deal as a board file.

    N is from 1 to 10^20 - 1.
    """
    position = Setup(rules, decks, layout, start).deal(deal_number(number)).play(moves)
    format = Format.SOLVITAIRE if as_json else format
    print(write_board(position, format, layout_named(layout, decks or 1)), end="")
