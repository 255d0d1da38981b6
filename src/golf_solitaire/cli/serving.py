"""What the commands that serve or back up games share."""

import os
from typing import Annotated

import platformdirs
import typer

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        help="A SQLAlchemy URL. By default $GOLF_DATABASE_URL, or a file in your data directory.",
    ),
]
QuotaOption = Annotated[
    int, typer.Option("--quota-mb", min=1, help="The most that a player may store or import.")
]

DEFAULT_PORT = 4653  # GOLF on a telephone keypad


def database_url(given: str | None) -> str:
    folder = platformdirs.user_data_path("golf-solitaire", appauthor=False)
    return given or os.environ.get("GOLF_DATABASE_URL") or f"sqlite:///{folder / 'golf.db'}"
