"""Private. The `golf` command, a file per subcommand.

Only the subcommand that is called is imported. Help imports them all, so each imports the web
stack inside its function.
"""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from golf_solitaire import __version__
from golf_solitaire.cli.output import BAD_INPUT, note
from golf_solitaire.game.errors import GolfError

WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EPIPE)

SUBCOMMANDS = (
    "play",
    "serve",
    "site",
    "backup",
    "players",
    "deal",
    "solve",
    "advise",
    "review",
    "grade",
    "study",
)


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """The command, with as many of its subcommands as it takes to answer `arguments`."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(golf)
    called = [name for name in arguments[:1] if name in SUBCOMMANDS]
    for name in () if arguments == ["--version"] else called or SUBCOMMANDS:
        subcommand = _subcommand(name)
        if isinstance(subcommand, typer.Typer):
            app.add_typer(subcommand, name=name)
        else:
            app.command()(subcommand)
    return app


def _subcommand(name: str) -> Any:
    return getattr(import_module(f"{__name__}.{name}"), name)


def golf(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Golf solitaire: play it in your browser, solve it, and study it."""
    if version:
        print(f"golf {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _subcommand("play")()


def main() -> None:
    atexit.register(gc.freeze)  # Collecting objects as the process ends only delays it.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A file name may be in no encoding at all.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app_for(sys.argv[1:])()
        finally:
            print(end="", flush=True)
    except GolfError as error:
        note(str(error))
        sys.exit(BAD_INPUT)
    except OSError as error:
        if error.filename or error.errno not in WRITE_ERRORS:
            raise
        if error.errno != errno.EPIPE:  # Its reader has all that it wants.
            note(f"Cannot write the output: {error.strerror}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try again as it exits.
        sys.exit(1 if error.errno == errno.EPIPE else BAD_INPUT)
