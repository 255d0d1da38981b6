"""Limits on how much runs at once in one worker."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from golf_solitaire.club.refusals import RefusedError, require


class Sender(NamedTuple):
    """Whom a request counts against."""

    name: str  # A player's id, or one name for all the strangers at an address.
    address: str | None  # None where addresses have no limits


class KeyedSemaphore:
    """Allows `most` requests at once for each key.

    The rest wait, and are refused at the timeout.
    """

    def __init__(self, most: int, timeout: float, refusal: str) -> None:
        self.most = most
        self.timeout = timeout
        self.refusal = refusal
        self._free = WeakValueDictionary[str, asyncio.Semaphore]()

    async def take(self, key: str = "") -> Callable[[], None]:
        """Wait for a slot, and return the function that releases it."""
        free = self._free.setdefault(key, asyncio.Semaphore(self.most))
        try:
            async with asyncio.timeout(self.timeout if free.locked() else None):
                await free.acquire()
        except TimeoutError:
            raise RefusedError(self.refusal) from None
        return free.release


class Slots:
    """Allows `most` jobs at once: `each` for a sender, and half for an address.

    The rest are refused without waiting.
    """

    def __init__(self, work: str, most: int, each: int) -> None:
        self.work = work
        self.most = most
        self.each = each
        self._taken: list[tuple[Sender, Hashable]] = []
        self._lock = Lock()

    @contextmanager
    def take(self, sender: Sender, task: Hashable = None) -> Iterator[None]:
        """Hold a slot during the block. A restarted `task` shares the slot of its cancelled run."""
        taken = sender, task or object()
        with self._lock:
            others = [holder for holder, _ in set(self._taken) - {taken}]
            require(self._has_room(sender, others), "busy", work=self.work)
            self._taken.append(taken)
        try:
            yield
        finally:
            with self._lock:
                self._taken.remove(taken)

    def _has_room(self, sender: Sender, others: list[Sender]) -> bool:
        neighbours = [one for one in others if one.address and one.address == sender.address]
        return (
            len(others) < self.most
            and others.count(sender) < self.each
            and len(neighbours) < max(self.most // 2, self.each + 1)
        )
