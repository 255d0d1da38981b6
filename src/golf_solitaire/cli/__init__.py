"""Private. The `golf` command, a file per subcommand.

Each file has a function of its own name, which carries Click's options. Only the subcommand that
is called is imported. Help imports them all, so each imports the web stack inside its function.
"""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from golf_solitaire import __version__
from golf_solitaire.cli.output import BAD_INPUT, INTERRUPTED, note
from golf_solitaire.game.errors import GolfError

WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EPIPE)
_HELP = {"show_default": True, "max_content_width": 100}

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


class _LazyGroup(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        # Click suggests a name for a mistyped one from the commands that have been added.
        for each in [name] if name in SUBCOMMANDS else SUBCOMMANDS:
            if each not in self.commands:
                found = getattr(import_module(f"{__name__}.{each}"), each)
                self.add_command(found if isinstance(found, click.Group) else _command(found))
        return self.commands.get(name)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except KeyboardInterrupt:  # Click would exit with the status of a failure.
            sys.exit(INTERRUPTED)


def _command(function: Callable[..., None]) -> click.Command:
    """The list of commands shows its first paragraph whole, where Click would cut it short."""
    return click.command(short_help=(function.__doc__ or "").partition("\n")[0])(function)


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings=_HELP)
@click.version_option(__version__, message="golf %(version)s", help="Print the version.")
@click.pass_context
def app(context: click.Context) -> None:
    """Golf solitaire: play it in your browser, solve it, and study it."""
    if context.invoked_subcommand is None:
        app(["play"])


def main() -> None:
    atexit.register(gc.freeze)  # Collecting objects as the process ends only delays it.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A file name may be in no encoding at all.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app()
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
