"""Admits large jobs only while they fit in memory together."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from golf_solitaire.game.errors import GolfError

# Left for the rest of the program and for page tables.
HEADROOM = 200 * 10**6

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
# By controller, which is unnamed in cgroup v2: its limit, its usage, and the usage it can drop.
_GROUP_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


class NotEnoughMemoryError(GolfError):
    """Exact odds that this machine has no room for."""

    @classmethod
    def needing(cls, size: int, reason: str) -> "NotEnoughMemoryError":
        return cls(
            f"Exact odds need {size / 1e9:,.2f} GB of memory here, {reason}. "
            "Ask later in the game, or settle for an estimate"
        )


def free_memory() -> int:
    """The bytes this process can still take, within the machine and any container around it."""
    return min([psutil.virtual_memory().available, *_room_in_groups()])


def _room_in_groups() -> Iterator[int]:
    try:
        memberships = _OWN_GROUPS.read_text().splitlines()
    except OSError:  # Not Linux.
        return
    for membership in memberships:
        _, controller, path = membership.split(":", 2)
        if controller not in _GROUP_FILES:
            continue
        limit, usage, droppable = _GROUP_FILES[controller]
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            folder = _GROUPS / controller / group
            try:
                room = int((folder / limit).read_text()) - int((folder / usage).read_text())
                stats = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
            except (OSError, ValueError):  # Not mounted here, or the limit is "max".
                continue
            yield room + int(stats.get(droppable, 0))


class MemoryGate:
    """Makes a job wait for others to finish, and refuses one that would not fit even alone."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._budget = 0
        self._reserved = 0

    @contextmanager
    def reserve(self, size: int, while_waiting: Callable[[], None]) -> Iterator[None]:
        while not self._admit(size):
            while_waiting()
        try:
            yield
        finally:
            with self._changed:
                self._reserved -= size
                self._changed.notify_all()

    def _admit(self, size: int) -> bool:
        with self._changed:
            # Running jobs fill their memory gradually, so only an idle reading can be trusted.
            if not self._reserved:
                self._budget = max(0, free_memory() - HEADROOM)
            if size > self._budget:
                raise NotEnoughMemoryError.needing(size, f"and {self._budget / 1e9:.2f} GB is free")
            if self._reserved + size > self._budget:
                self._changed.wait(timeout=0.1)
                return False
            self._reserved += size
            return True
