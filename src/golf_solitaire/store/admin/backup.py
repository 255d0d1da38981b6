"""A consistent copy of a SQLite database that may be in use."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db.schema import check_file, open_read_only

_HIDDEN, _DRAFT = ".golf-", "copy.db"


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
        _remove_abandoned_drafts(target.parent)
        with _drafting(target.parent) as draft:
            with closing(open_read_only(source)) as connection:
                connection.execute("PRAGMA fullfsync = ON")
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


@contextmanager
def _drafting(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=parent, prefix=_HIDDEN) as folder, _locked(Path(folder)):
        yield Path(folder, _DRAFT)


def _remove_abandoned_drafts(parent: Path) -> None:
    """Delete the drafts of backups that were killed. A running one holds its folder's lock."""
    for draft in parent.glob(f"{_HIDDEN}{'?' * 8}/{_DRAFT}"):
        with suppress(sqlite3.Error, OSError):
            with _locked(draft.parent):
                pass
            shutil.rmtree(draft.parent)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Lock a folder through SQLite, whose locks are portable and end with their process."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        yield
