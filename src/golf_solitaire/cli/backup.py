"""`golf backup`: copy the database while it is in use."""

import signal
from pathlib import Path

import click

from golf_solitaire.cli.output import printable
from golf_solitaire.cli.serving import database_option, database_url
from golf_solitaire.game.errors import GolfError


@click.argument("file", type=Path)
@database_option
@click.option("--overwrite", is_flag=True, help="Replace that file.")
def backup(file: Path, database: str | None, overwrite: bool) -> None:
    """Copy a SQLite database to FILE, even while games are being played."""
    from golf_solitaire.store.admin.backup import copy_database
    from golf_solitaire.store.db.database import parse_url

    url = parse_url(database_url(database))
    if url.get_backend_name() != "sqlite":
        raise GolfError("This command copies SQLite databases: back up PostgreSQL with pg_dump")
    # As for Ctrl-C, so that the unfinished copy is removed.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        copy_database(Path(url.database or ""), file, overwrite=overwrite)
    finally:
        signal.signal(signal.SIGTERM, usual)
    print(printable(f"Copied {url.database} to {file}"))
