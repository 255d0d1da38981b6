"""Private. The `golf` command, a file per subcommand.

Each subcommand imports the engine or the web stack inside its function, so that help is instant.
"""

import sys

import typer

from golf_solitaire.game.errors import GolfError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def main() -> None:
    try:
        app()
    except GolfError as error:
        print(f"golf: {error}", file=sys.stderr)
        sys.exit(2)
