"""The options that several subcommands share."""

from typing import Annotated

import typer

from golf_solitaire.game.deals import Start, deal_number
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules

RulesOption = Annotated[
    Rules,
    typer.Option(
        case_sensitive=False,
        help="classic: nothing goes on a king. queens: a queen does. wrap: kings and aces connect.",
    ),
]
DealsOption = Annotated[
    str | None, typer.Option("--deal", metavar="N|A-B", help="A numbered deal, or a range.")
]
DecksOption = Annotated[
    int | None,
    typer.Option(min=1, max=2, metavar="N", help="Default: one, unless a board file shows two."),
]
LayoutOption = Annotated[
    str | None,
    typer.Option(
        metavar="CxD", help="One deck as C columns (3-10) of D cards (3-7). Default: 7x5."
    ),
]
StartOption = Annotated[
    Start,
    typer.Option(case_sensitive=False, help="Turn a card to begin, or leave the waste empty."),
]
RowsOption = Annotated[
    bool,
    typer.Option("--rows", help="The file has the table as it lies: top row first, -- for a gap."),
]
FileArgument = Annotated[
    str | None, typer.Argument(metavar="[FILE]", help="A board file, or - for standard input.")
]
DealOption = Annotated[
    str | None, typer.Option("--deal", metavar="N", help="A numbered deal, in place of a file.")
]
MovesOption = Annotated[
    str, typer.Option(metavar="M", help='Moves made so far: columns from 1, d to draw. "5 d 2"')
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]


def deal_range(text: str) -> range:
    """The deals of "24" or "1-1000"."""
    first, dash, last = text.replace("–", "-").partition("-")
    if not (first.strip() and last.strip()) and dash:
        raise GolfError(f"{text[:50]!r} is not a deal or a range: write 24, or 1-1000")
    deals = range(deal_number(first), deal_number(last or first) + 1)
    if not deals:
        raise GolfError(f"The range {text} runs backwards")
    return deals
