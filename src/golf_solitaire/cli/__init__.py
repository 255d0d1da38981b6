"""Private. The `golf` command, a file per subcommand.

Each subcommand imports the engine or the web stack inside its function, so that help is instant.
"""

import sys

import typer

from golf_solitaire.cli.deal import deal
from golf_solitaire.cli.output import BAD_INPUT, note
from golf_solitaire.cli.solve import solve
from golf_solitaire.game.errors import GolfError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(deal)
app.command()(solve)


def main() -> None:
    try:
        app()
    except GolfError as error:
        note(str(error))
        sys.exit(BAD_INPUT)
