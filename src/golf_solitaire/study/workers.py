"""Where batches are played: on this machine's threads or processes, or on a Dask cluster.

Each gives the batches back in order and keeps only a few in hand, so that the results do not depend
on the workers and memory does not depend on the range.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Protocol
from uuid import uuid4

from golf_solitaire._processes import when_parent_dies
from golf_solitaire.game.errors import GolfError
from golf_solitaire.study.plan import Batch, Plan

BATCHES_PER_THREAD = 4
CONNECT_SECONDS = 10
# A Dask worker is not told when a study ends, so its child processes exit after this long idle.
# A worker that is stopping waits for them, and Dask kills it after four seconds.
IDLE_SECONDS = 2


class Pending(Protocol):
    def result(self) -> Batch: ...


def on_threads(plan: Plan, skip: int, jobs: int) -> Generator[Batch, None, None]:
    """Play all but the first `skip` deals. Closing the generator stops the work."""
    stopped = threading.Event()

    def check(_: float) -> None:
        if stopped.is_set():
            raise CancelledError

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = (pool.submit(plan.play, deals, check) for deals in plan.batches(skip))
            yield from _in_order(futures, lambda: jobs)
        finally:
            stopped.set()


def on_processes(plan: Plan, skip: int, jobs: int) -> Generator[Batch, None, None]:
    """The same for players written in Python, which threads could only run one at a time.

    One job stays in this process, where a debugger can follow it. So does all the work of a daemon
    process, such as a worker of `multiprocessing.Pool`, which may not have children.
    """
    if jobs == 1 or multiprocessing.current_process().daemon:
        yield from map(plan.play, plan.batches(skip))
        return
    pool = _process_pool(min(jobs, plan.size))
    try:
        futures = (pool.submit(plan.for_workers.play, deals) for deals in plan.batches(skip))
        yield from _in_order(futures, lambda: jobs)
    except (BrokenExecutor, pickle.PicklingError) as error:
        raise GolfError(
            "A player could not be sent to another process, or it ended that process. "
            "One job at a time runs it in this one"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _process_pool(size: int, idle_seconds: float | None = None) -> Any:
    from loky import ProcessPoolExecutor  # Unlike the standard one, it can send a notebook's code.

    return ProcessPoolExecutor(
        size, timeout=idle_seconds, initializer=_start_worker, initargs=[os.getpid()]
    )


def _start_worker(parent: int) -> None:
    when_parent_dies(parent, lambda: os._exit(1))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and stops us.
    sys.stdout = sys.stderr  # What a player prints is no part of the answer.
    os.dup2(2, 1)


def on_cluster(
    plan: Plan, skip: int, address: str, warn: Callable[[str], None]
) -> Generator[Batch, None, None]:
    """The same on a cluster, whose scheduler replays the batches of any worker that dies."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise GolfError("--scheduler needs Dask: pip install 'golf-solitaire[cluster]'") from None

    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise GolfError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        if not client.nthreads():
            warn("The cluster has no workers yet: waiting for one")
        try:
            for file in _local_modules(plan):
                client.upload_file(str(file))
            play: Callable[[Sequence[int]], Batch] = plan.for_workers.play
            if plan.own_plays:
                play = partial(_play_in_a_child, uuid4().hex, plan.for_workers)
            futures = (client.submit(play, deals, pure=False) for deals in plan.batches(skip))
            yield from _in_order(futures, lambda: sum(client.nthreads().values()))
        except (
            OSError,
            CancelledError,
            KilledWorker,
            ImportError,
            RuntimeError,
            TypeError,
        ) as error:
            raise GolfError(f"The cluster failed: {error}") from None


def _play_in_a_child(study: str, plan: Plan, deals: Sequence[int]) -> Batch:
    """Runs on a Dask worker, where Dask's own threads draw from the generator in `random`."""
    from distributed import get_worker

    # A daemon is denied children because they could outlive it, and ours do not.
    multiprocessing.current_process().daemon = False
    batch: Batch = (
        _children_for(study, get_worker().state.nthreads).submit(plan.play, deals).result()
    )
    return batch


@lru_cache(maxsize=4)
def _children_for(study: str, threads: int) -> Any:
    """Each study gets new processes, so that they import the current version of its players."""
    return _process_pool(threads, IDLE_SECONDS)


def _local_modules(plan: Plan) -> set[Path]:
    """The players' files in the current folder, which no worker can be expected to have."""
    names = {getattr(play.choose, "__module__", None) for play in plan.own_plays} - {"__main__"}
    files = (getattr(sys.modules.get(name or ""), "__file__", None) for name in names)
    return {Path(file) for file in files if file and Path(file).resolve().parent == Path.cwd()}


def _in_order(futures: Iterator[Pending], threads: Callable[[], int]) -> Iterator[Batch]:
    """Taking from `futures` submits a batch, so take only enough to keep the threads busy."""
    in_hand: deque[Pending] = deque()
    for future in futures:
        in_hand.append(future)
        while len(in_hand) > BATCHES_PER_THREAD * threads():
            yield in_hand.popleft().result()
    while in_hand:
        yield in_hand.popleft().result()
