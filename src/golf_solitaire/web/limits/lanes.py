"""Bounded pools, so that heavy work can neither starve moves nor pile up."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from threading import Lock, get_native_id
from typing import TypeVar

from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.store import pace
from golf_solitaire.web.limits.turns import Sender

T = TypeVar("T")


class Places:
    """Room for a few at once, of which an address gets half. The rest are refused at once."""

    def __init__(self, work: str, places: int, each: int) -> None:
        self.work = work
        self.places = places
        self.each = each
        self._taken: Counter[object] = Counter()
        self._lock = Lock()

    @contextmanager
    def place(self, sender: Sender) -> Iterator[None]:
        limits: dict[object, int] = {None: self.places, sender: self.each}
        if sender.address:
            limits[sender.address] = max(self.places // 2, self.each + 1)
        with self._lock:
            if any(self._taken[holder] >= limit for holder, limit in limits.items()):
                raise RefusedError("busy", work=self.work)
            self._taken += Counter(limits.keys())
        try:
            yield
        finally:
            with self._lock:
                self._taken -= Counter(limits.keys())


class Lane(Places):
    """A few threads and a short queue."""

    def __init__(
        self, work: str, threads: int, places: int, each: int = 4, *, in_kernels: bool = False
    ) -> None:
        super().__init__(work, places, each)
        self.pool = ThreadPoolExecutor(threads, initializer=_lower_priority if in_kernels else None)

    def run(self, sender: Sender, work: Callable[[], T]) -> T:
        with self.place(sender):
            if request := pace.current.get():
                request.is_costly = True
                request.give_way(0)  # Nobody need wait for this one.
            return self.pool.submit(copy_context().run, work).result()


def _lower_priority() -> None:
    """Only Linux gives a thread a priority of its own.

    That suits work that stays in a kernel. A thread that ran much Python would hold the
    interpreter lock while it waited for a core, and stall every move.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), 10)
