"""The options that several subcommands share."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeAlias

import click

from golf_solitaire.game.deals import Start, deal_number
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules

Decorator: TypeAlias = Callable[[Any], Any]


def choice(name: str, default: StrEnum, help: str) -> Decorator:
    """An option that takes any member of its default's enumeration."""
    members = click.Choice(type(default), case_sensitive=False)
    return click.option(name, type=members, default=default.value, help=help)


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


rules = choice(
    "--rules",
    Rules.CLASSIC,
    "classic: nothing goes on a king. queens: a queen does. wrap: kings and aces connect.",
)
deals = click.option("--deal", "deals", metavar="N|A-B", help="A numbered deal, or a range.")
decks = click.option(
    "--decks",
    type=click.IntRange(1, 2),
    metavar="N",
    help="Default: one, unless a board file shows two.",
)
layout = click.option(
    "--layout", metavar="CxD", help="One deck as C columns (3-10) of D cards (3-7). Default: 7x5."
)
start = choice("--start", Start.CARD, "Turn a card to begin, or leave the waste empty.")
rows = flag("--rows", help="The file has the table as it lies: top row first, -- for a gap.")
file = click.argument("file", required=False)
moves = click.option(
    "--moves",
    default="",
    show_default=False,
    metavar="M",
    help='Moves made so far: columns from 1, d to draw. "5 d 2"',
)
as_json = flag("--json", "as_json", help="Write one JSON object a line.")


def deal_range(text: str) -> range:
    """The deals of "24" or "1-1000"."""
    first, dash, last = text.replace("–", "-").partition("-")
    if not (first.strip() and last.strip()) and dash:
        raise GolfError(f"{text[:50]!r} is not a deal or a range: write 24, or 1-1000")
    deals = range(deal_number(first), deal_number(last or first) + 1)
    if not deals:
        raise GolfError(f"The range {text} runs backwards")
    return deals
