"""What the commands that serve or back up games share."""

import os

import click
import platformdirs

from golf_solitaire.cli.options import Decorator

database_option = click.option(
    "--database",
    metavar="URL",
    help="A SQLAlchemy URL. By default $GOLF_DATABASE_URL, or a file in your data directory.",
)

DEFAULT_PORT = 4653  # GOLF on a telephone keypad


def number_option(name: str, default: int, least: int, help: str) -> Decorator:
    return click.option(name, type=click.IntRange(least), default=default, metavar="N", help=help)


def quota_option(default: int) -> Decorator:
    return number_option("--quota-mb", default, 1, "The most that a player may store or import.")


def port_option(name: str, help: str, default: int | None = None) -> Decorator:
    ports = click.IntRange(0, 65535)
    return click.option(name, type=ports, default=default, metavar="PORT", help=help)


def database_url(given: str | None) -> str:
    folder = platformdirs.user_data_path("golf-solitaire", appauthor=False)
    return given or os.environ.get("GOLF_DATABASE_URL") or f"sqlite:///{folder / 'golf.db'}"
