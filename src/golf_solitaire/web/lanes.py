"""Bounded pools for heavy work, so that it can neither starve moves nor pile up."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Lock, get_native_id
from typing import TypeVar

from fastapi import HTTPException

T = TypeVar("T")

PLACES_PER_PLAYER = 4


def yield_to_moves() -> None:
    """Lower this thread's priority. Only Linux gives threads their own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), 10)


class Lane:
    """A few threads and a short queue. Work that finds no place is refused at once."""

    def __init__(self, work: str, threads: int, places: int, *, urgent: bool = False) -> None:
        self.work = work
        self.places = places
        self.pool = ThreadPoolExecutor(threads, initializer=None if urgent else yield_to_moves)
        self._taken: Counter[str] = Counter()
        self._lock = Lock()

    @contextmanager
    def place(self, player: str) -> Iterator[None]:
        with self._lock:
            if self._taken.total() >= self.places or self._taken[player] >= PLACES_PER_PLAYER:
                detail = f"The server is busy with {self.work}: try again in a moment"
                raise HTTPException(429, detail, {"Retry-After": "1"})
            self._taken[player] += 1
        try:
            yield
        finally:
            with self._lock:
                self._taken -= Counter([player])

    def run(self, player: str, work: Callable[[], T]) -> T:
        with self.place(player):
            return self.pool.submit(work).result()
