"""Where batches are played: on this machine's threads, or on a Dask cluster.

Both give the batches back in order and keep only a few in hand, so that the results do not depend
on the workers and memory does not depend on the range.
"""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Protocol

from golf_solitaire.game.errors import GolfError
from golf_solitaire.study.plan import Batch, Plan

BATCHES_PER_THREAD = 4
CONNECT_SECONDS = 10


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
            futures = (client.submit(plan.play, deals, pure=False) for deals in plan.batches(skip))
            yield from _in_order(futures, lambda: sum(client.nthreads().values()))
        except (OSError, CancelledError, KilledWorker, ImportError) as error:
            raise GolfError(f"The cluster failed: {error}") from None


def _in_order(futures: Iterator[Pending], threads: Callable[[], int]) -> Iterator[Batch]:
    """Taking from `futures` submits a batch, so take only enough to keep the threads busy."""
    in_hand: deque[Pending] = deque()
    for future in futures:
        in_hand.append(future)
        while len(in_hand) > BATCHES_PER_THREAD * threads():
            yield in_hand.popleft().result()
    while in_hand:
        yield in_hand.popleft().result()
