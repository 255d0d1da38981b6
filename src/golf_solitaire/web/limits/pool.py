"""A pool of low-priority processes for a worker's slow jobs.

A job only reads and computes, and the worker stores its result. A low-priority process that held
SQLite's write lock could stall every other writer while it waited for a core.
"""

import os
import signal
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from functools import cache, partial
from threading import Event, Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import psutil
from loky import ProcessPoolExecutor

from golf_solitaire._processes import when_parent_dies
from golf_solitaire.club.refusals import require
from golf_solitaire.store.db.database import ANSWER_TIMEOUT, Database
from golf_solitaire.store.player.players import Player
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.limits.concurrency import Sender, Slots

T = TypeVar("T")

# A sender has one job running at a time, so a long one leaves a process for everyone else.
PROCESSES, MAX_JOBS = 2, 16
IDLE_SECONDS = 300
FEEDER_WAIT_SECONDS = 1
# Not the lowest, at which a busy server would never finish a job.
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)


class Pool:
    def __init__(self, database: str, closing: Event) -> None:
        self._database = database
        self._closing = closing
        self._slots = Slots("slow work", MAX_JOBS, each=4)
        self._running = WeakValueDictionary[str, Lock]()
        self._executor: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def run(self, sender: Sender, job: Callable[[], T]) -> T:
        """Run a job in the pool and wait for it. The job and its result or error are pickled."""
        with self._lock:
            one_at_a_time = self._running.setdefault(sender.name, Lock())
        with self._slots.take(sender), one_at_a_time:
            future: Future[T] = self._submit(job)
            while not (self._closing.is_set() or wait([future], 0.1).done):
                pass
        require(not self._closing.is_set(), "stopping")
        return future.result()

    def ask(self, sender: Sender, saved: StoredGames, query: Callable[[StoredGames], T]) -> T:
        """Run `query(saved)` in the pool, over that process's own database connection."""
        job = partial(_ask, self._database, saved.player, saved.site_defaults, query)
        return self.run(sender, job)

    def close(self) -> None:
        with self._lock:
            if self._executor:
                self._executor.shutdown(kill_workers=True)
        # The feeder thread frees the pool's semaphores when it ends. If the process exits first,
        # Python logs a warning about leaking them.
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread":
                thread.join(FEEDER_WAIT_SECONDS)

    def _submit(self, job: Callable[[], object]) -> Any:
        with self._lock:
            require(not self._closing.is_set(), "stopping")
            if self._executor:
                with suppress(BrokenExecutor):  # Killing one process breaks the whole executor.
                    return self._executor.submit(job)
            self._executor = ProcessPoolExecutor(
                PROCESSES, timeout=IDLE_SECONDS, initializer=_init_process, initargs=[os.getpid()]
            )
            return self._executor.submit(job)


def _init_process(worker: int) -> None:
    when_parent_dies(worker, lambda: os._exit(1))
    with suppress(psutil.AccessDenied):  # Its priority is lower already.
        psutil.Process().nice(LOW_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The worker also gets Ctrl-C, and stops the pool.


@cache
def _connected(address: str) -> Database:
    return Database(address, ANSWER_TIMEOUT)


def _ask(
    address: str, player: Player, defaults: Mapping[str, Any], query: Callable[[StoredGames], T]
) -> T:
    return query(StoredGames(_connected(address), player, defaults))
