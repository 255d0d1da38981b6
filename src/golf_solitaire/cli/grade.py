"""`golf grade`: how hard deals are for a person."""

import sys
from collections.abc import Sequence

import click

import golf_solitaire as golf
from golf_solitaire.cli import options
from golf_solitaire.cli.options import deal_range
from golf_solitaire.cli.output import BAD_INPUT, note, print_json, printable
from golf_solitaire.cli.positions import Setup, read_field
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules


@click.argument("files", nargs=-1, metavar="[FILE|-]...")
@options.deals
@options.rules
@options.decks
@options.rows
@options.as_json
def grade(
    files: Sequence[str],
    deals: str | None,
    rules: Rules,
    decks: int | None,
    rows: bool,
    as_json: bool,
) -> None:
    """Grade deals as easy, medium, hard or unwinnable for a person, who cannot see the stock.

    Give board files, - for standard input, or --deal.
    """
    if bool(files) == (deals is not None):
        raise GolfError("Give either board files (- for standard input) or --deal N")
    sources = files or map(str, deal_range(deals or ""))
    failed, setup = False, Setup(rules, decks, rows=rows)
    for source in sources:
        title = source if files else f"Deal {source}"
        try:
            start, reading = setup.read(source) if files else setup.load(None, source)
            row = {"grade": str(golf.grade(start)), **read_field(reading)}
        except GolfError as error:
            failed, row = True, {"error": str(error)}
            note(f"{title}: {error}")
        if as_json:
            print_json({"source": source, "rules": rules, **row})
        elif "grade" in row:
            read = f"\n  {reading}" if reading else ""
            print(f"{printable(title)}, {rules}: {row['grade']}{read}", flush=True)
    if failed:
        sys.exit(BAD_INPUT)
