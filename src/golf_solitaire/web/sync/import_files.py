"""Checks an imported file as a whole, and splits it into parts that are stored one at a time.

None of it is written to a file with a name, so a killed server leaves no player's games behind.
"""

import gzip
import pickle
import shutil
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from golf_solitaire.club.history import archive
from golf_solitaire.club.history.archive import Archive
from golf_solitaire.club.history.family import Copy, by_family
from golf_solitaire.store.player.saved import StoredGames

# A part is small enough that storing it blocks SQLite's other writers for only milliseconds.
PART_GAMES = 50


class Upload:
    """A file that can be sent to the pool. While it waits in the queue, it stays on disk.

    Sending copies it twice in the worker's memory, so it is compressed on the way, piece by piece.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def __reduce__(self) -> tuple[Any, ...]:
        compressed = BytesIO()
        with gzip.GzipFile(mode="wb", compresslevel=1, fileobj=compressed) as stream:
            shutil.copyfileobj(self.file, stream)
        return _received, (compressed.getvalue(),)


def _received(compressed: bytes) -> Upload:
    return Upload(BytesIO(gzip.decompress(compressed)))


def check(upload: Upload, saved: StoredGames) -> tuple[list[bytes], int]:
    """The file's parts for `unpack`, and how many bytes they would add to the player's data."""
    parts, growth = [], 0
    for part in _split(archive.read(upload.file.read())):
        growth += saved.growth(archive.take_in(saved, part, keep_settings=True, now=0)[1])
        parts.append(zlib.compress(pickle.dumps(part), level=1))
    return parts, growth


def unpack(part: bytes) -> Archive:
    """Read back a part that `check` made. A family is never split between two."""
    unpacked: Archive = pickle.loads(zlib.decompress(part))
    return unpacked


def _split(whole: Archive) -> Iterator[Archive]:
    copies: list[Copy] = []
    # Families are ordered by their last copy, so that the game played last is stored last.
    for family in reversed(by_family(reversed(whole.copies)).values()):
        if sum(len(copy.games) for copy in copies) >= PART_GAMES:
            yield whole._replace(copies=copies, drills=(), lists=None)
            copies = []
        copies += reversed(family)
    yield whole._replace(copies=copies)
