"""Checks an imported file as a whole, and splits it into parts that are stored one at a time."""

import pickle
from collections.abc import Iterator
from pathlib import Path

from golf_solitaire.club.history import archive
from golf_solitaire.club.history.archive import Archive
from golf_solitaire.club.history.family import Copy, by_family
from golf_solitaire.club.history.merge import merge
from golf_solitaire.store.player.saved import StoredGames

# A part is small enough that storing it blocks SQLite's other writers for only milliseconds.
PART_GAMES = 50


def check(path: Path, saved: StoredGames) -> int:
    """Overwrite the file with its checked parts, and return how many bytes they would add."""
    whole, growth = archive.read(path.read_bytes()), 0
    with path.open("wb") as file:
        for part in _split(whole):
            growth += saved.growth(merge(saved, part.copies)[1])
            pickle.dump(part, file)
    return growth


def parts(path: Path) -> Iterator[Archive]:
    """Read back the parts that `check` wrote. A family is never split between two."""
    with path.open("rb") as file:
        while file.peek():
            yield pickle.load(file)


def _split(whole: Archive) -> Iterator[Archive]:
    copies: list[Copy] = []
    # Families are ordered by their last copy, so that the game played last is stored last.
    for family in reversed(by_family(reversed(whole.copies)).values()):
        if sum(len(copy.games) for copy in copies) >= PART_GAMES:
            yield whole._replace(copies=copies, drills=())
            copies = []
        copies += reversed(family)
    yield whole._replace(copies=copies)
