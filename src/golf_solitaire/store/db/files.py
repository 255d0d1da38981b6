"""The files of a SQLite database: who may read them, and what they hold after a stop."""

import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path

_OWNER_ONLY = 0o600


def create(path: Path) -> None:
    """Make an empty database for its owner alone. SQLite gives its other files the same mode."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.touch(_OWNER_ONLY)


def make_private(path: Path) -> None:
    """Restrict files that everyone can read. Access for only a group was chosen, so it stays."""
    for suffix in "", "-wal", "-shm":
        file = Path(f"{path.resolve()}{suffix}")
        with suppress(OSError):  # It is absent, or belongs to another user.
            if file.stat().st_mode & stat.S_IROTH:
                file.chmod(_OWNER_ONLY)


def checkpoint(path: Path) -> None:
    """Move the write-ahead log into the main file, so that a copy of that file has every game.

    SQLite does this as the last connection closes, but not if several close at the same moment.
    """
    # If this fails, the log stays and nothing is lost.
    with suppress(sqlite3.Error):
        if path.exists():
            with closing(sqlite3.connect(path)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
