"""Bounded pools, so that heavy work can neither starve moves nor pile up."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

from fastapi import HTTPException

T = TypeVar("T")

PLACES_PER_PLAYER = 4
MOVE_QUEUE_SECONDS = 5


class MoveLane:
    """Moves have threads of their own. More than a few would only fight over the interpreter."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(4)

    async def run(self, work: Callable[[], T]) -> T:
        deadline = time.monotonic() + MOVE_QUEUE_SECONDS

        def unless_late() -> T:
            if time.monotonic() > deadline:
                detail = "The server is overloaded: try again in a moment"
                raise HTTPException(503, detail, {"Retry-After": "1"})
            return work()

        return await asyncio.get_running_loop().run_in_executor(self.pool, unless_late)


class Lane:
    """A few threads and a short queue. Work that finds no place is refused at once."""

    def __init__(self, work: str, threads: int, places: int) -> None:
        self.work = work
        self.places = places
        self.pool = ThreadPoolExecutor(threads)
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
