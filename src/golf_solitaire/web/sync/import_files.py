"""Reads an export file. A large one gets a process of its own, at low priority.

Parsing it would hold the interpreter lock for seconds, and take memory that is never given back.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from threading import Event, Lock
from typing import IO, Any

import psutil

from golf_solitaire.club.history import archive
from golf_solitaire.club.history.archive import Archive
from golf_solitaire.club.history.family import Copy, by_family
from golf_solitaire.club.refusals import require
from golf_solitaire.game.errors import GolfError

LARGE_BYTES = 2**20
# Few enough that storing them keeps SQLite's one writer for milliseconds.
PART_GAMES = 50

_one_at_a_time = Lock()


class Parts:
    """A checked file in parts of whole families, which can be gone through more than once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __iter__(self) -> Iterator[Archive]:
        self._file.seek(0)
        while part := pickle.load(self._file):
            if not isinstance(part, Archive):
                error, cause = part
                raise error from cause
            yield part


@contextmanager
def checked(upload: IO[bytes], closing: Event) -> Iterator[Parts]:
    size = upload.seek(0, os.SEEK_END)
    upload.seek(0)
    with TemporaryFile() as parts:
        if size < LARGE_BYTES:
            _check(upload, parts)
        else:
            with _one_at_a_time:
                _check_apart(upload, parts, closing)
        yield Parts(parts)


def _check_apart(upload: IO[bytes], parts: IO[bytes], closing: Event) -> None:
    os.lseek(upload.fileno(), 0, os.SEEK_SET)  # Python's seek may have stayed in its buffer.
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=upload, stdout=parts, process_group=0) as process:
        with suppress(psutil.Error):
            psutil.Process(process.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        while process.poll() is None:
            if closing.wait(0.05):
                process.kill()
    require(not closing.is_set(), "stopping")
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def _check(upload: IO[bytes], parts: IO[bytes]) -> None:
    found: list[Any]
    try:
        found = list(_split(archive.read(upload.read())))
    except GolfError as error:
        found = [(error, error.__cause__ if isinstance(error.__cause__, GolfError) else None)]
    for part in *found, None:
        pickle.dump(part, parts)


def _split(whole: Archive) -> Iterator[Archive]:
    copies: list[Copy] = []
    # By each family's last copy, so that the game played last is stored last.
    for family in reversed(by_family(reversed(whole.copies)).values()):
        if sum(len(copy.games) for copy in copies) >= PART_GAMES:
            yield whole._replace(copies=copies, drills=())
            copies = []
        copies += reversed(family)
    yield whole._replace(copies=copies)


if __name__ == "__main__":
    _check(sys.stdin.buffer, sys.stdout.buffer)
