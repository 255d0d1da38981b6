"""A consistent copy of a SQLite database that may be in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.schema import check_file, open_read_only


def copy_database(source: Path, target: Path, *, overwrite: bool = False) -> None:
    """`target` appears whole or not at all, and only its owner can read it."""
    if not source.is_file():
        raise GolfError(f"There is no database at {source}")
    if target.is_dir():
        raise GolfError(f"{target} is a folder: give a file name, such as {target / 'golf.db'}")
    if target.exists() and target.samefile(source):
        raise GolfError(f"{target} is the database itself")
    if target.exists() and not overwrite:
        raise GolfError(f"{target} exists: choose another name, or add --overwrite")
    # SQLite would apply another database's log to the copy, and ruin it.
    if (log := Path(f"{target}-wal")).exists() and log.stat().st_size:
        raise GolfError(f"A database is open at {target}: stop its server, or remove {log}")
    check_file(source)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".golf-") as folder:
            draft = Path(folder, "copy.db")
            with closing(open_read_only(source)) as connection:
                # Reads one snapshot, and lets writers carry on.
                connection.execute("VACUUM INTO ?", [str(draft)])
            draft.chmod(0o600)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise GolfError(f"Cannot write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise GolfError(f"Cannot copy {source} to {target}: {error}") from None
