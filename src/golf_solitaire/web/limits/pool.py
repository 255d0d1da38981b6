"""The processes that do a worker's slow work, with whatever processor time requests leave.

A job reads and thinks, and its worker writes: SQLite's one writer must never wait for a core.
"""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from functools import cache, partial
from threading import Event, Lock, Thread
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import psutil
from loky import ProcessPoolExecutor

from golf_solitaire.club.refusals import require
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db.database import SILENCE, Database
from golf_solitaire.store.player.players import Player
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.limits.places import Places, Sender

T = TypeVar("T")

# A sender has one job running at a time, so a long one leaves a process for everyone else.
PROCESSES, PLACES = 2, 16
IDLE_SECONDS = 300
# Not the lowest, at which a busy server would never finish a job.
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)


class _Refusal(NamedTuple):
    error: GolfError
    cause: GolfError | None  # which pickling the error would drop


class Pool:
    def __init__(self, database: str, closing: Event) -> None:
        self._database = database
        self._closing = closing
        self._places = Places("slow work", PLACES, each=4)
        self._running = WeakValueDictionary[str, Lock]()
        self._executor: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def run(self, sender: Sender, job: Callable[[], T]) -> T:
        """The job and its answer are pickled. Its refusal is raised here."""
        with self._lock:
            one_at_a_time = self._running.setdefault(sender.name, Lock())
        with self._places.place(sender), one_at_a_time:
            future: Future[T | _Refusal] = self._submit(partial(_answer, job))
            while not (self._closing.is_set() or wait([future], 0.1).done):
                pass
        require(not self._closing.is_set(), "stopping")
        answer = future.result()
        if isinstance(answer, _Refusal):
            raise answer.error from answer.cause
        return answer

    def ask(self, sender: Sender, saved: StoredGames, query: Callable[[StoredGames], T]) -> T:
        """`query(saved)`, over the process's own connection."""
        work = partial(_ask, self._database, saved.player, query)
        answer, weights, marks = self.run(sender, work)
        saved.weights |= weights
        saved.marks |= marks
        return answer

    def close(self) -> None:
        with self._lock:
            if self._executor:
                self._executor.shutdown(kill_workers=True)
        # It frees the pool's semaphores as it ends. Cut short, it leaves a warning in the log.
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread":
                thread.join(1)

    def _submit(self, job: Callable[[], object]) -> Any:
        with self._lock:
            require(not self._closing.is_set(), "stopping")
            if self._executor:
                with suppress(BrokenExecutor):  # A process was killed, which ends them all.
                    return self._executor.submit(job)
            self._executor = ProcessPoolExecutor(
                PROCESSES, timeout=IDLE_SECONDS, initializer=_settle_in, initargs=[os.getpid()]
            )
            return self._executor.submit(job)


def _settle_in(worker: int) -> None:
    def end_with_the_worker() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(worker).wait()
        os._exit(1)

    with suppress(psutil.AccessDenied):  # It is lower already.
        psutil.Process().nice(LOW_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The worker hears Ctrl-C too, and ends us.
    Thread(target=end_with_the_worker, daemon=True).start()


def _answer(job: Callable[[], T]) -> T | _Refusal:
    try:
        return job()
    except GolfError as error:
        return _Refusal(error, error.__cause__ if isinstance(error.__cause__, GolfError) else None)


@cache
def _connected(address: str) -> Database:
    return Database(address, SILENCE)


def _ask(
    address: str, player: Player, query: Callable[[StoredGames], T]
) -> tuple[T, dict[str, int], dict[tuple[str, str], int]]:
    saved = StoredGames(_connected(address), player)
    return query(saved), saved.weights, saved.marks
