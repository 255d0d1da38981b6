"""Caps on how much is under way at once, in each worker."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from golf_solitaire.club.refusals import RefusedError, require


class Sender(NamedTuple):
    name: str  # a player, or all the strangers at an address
    address: str | None  # None where addresses have no limits


class InFlight:
    """So many requests at once for each key. The rest wait without a thread, for a while."""

    def __init__(self, most: int, patience: float, refusal: str) -> None:
        self.most = most
        self.patience = patience
        self.refusal = refusal
        self._free = WeakValueDictionary[str, asyncio.Semaphore]()

    async def take(self, key: str = "") -> Callable[[], None]:
        """Gives the function that frees the place."""
        free = self._free.setdefault(key, asyncio.Semaphore(self.most))
        try:
            async with asyncio.timeout(self.patience if free.locked() else None):
                await free.acquire()
        except TimeoutError:
            raise RefusedError(self.refusal) from None
        return free.release


class Places:
    """Room for a few at once, of which an address gets half. The rest are refused at once."""

    def __init__(self, work: str, most: int, each: int) -> None:
        self.work = work
        self.most = most
        self.each = each
        self._taken: list[tuple[Sender, Hashable]] = []
        self._lock = Lock()

    @contextmanager
    def place(self, sender: Sender, task: Hashable = None) -> Iterator[None]:
        """A `task` that is begun again shares its place with the try that has yet to stop."""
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
