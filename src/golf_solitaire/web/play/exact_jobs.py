"""Runs exact reviews in the background. A job's progress and result are kept in the database.

A job can take minutes, so it gets a thread of its own instead of blocking a process of the pool.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import get_native_id
from typing import Any

from golf_solitaire.club.coach.findings import examine
from golf_solitaire.club.play.game import Game
from golf_solitaire.engine.memory import NotEnoughMemoryError
from golf_solitaire.store.db.database import UnavailableError
from golf_solitaire.store.player import reviews
from golf_solitaire.web.limits.concurrency import Sender
from golf_solitaire.web.limits.pool import LOW_PRIORITY
from golf_solitaire.web.services import Site, log, new_id

REPORT_SECONDS = 0.25


class _UnwantedError(Exception):
    """The job was cancelled, or its server is stopping."""


@contextmanager
def starting(site: Site, sender: Sender, player: str, game: Game) -> Iterator[None]:
    """Take a slot or refuse, run the block, and then start the job unless the block has failed."""
    job = new_id()
    with ExitStack() as stack:
        stack.enter_context(site.exact_reviews.take(sender, game.id))
        yield
        with site.database.write() as connection:
            reviews.assign(connection, player, game, job, site.now())
        running, slot = site.exact_threads.submit(_run, site, player, game, job), stack.pop_all()
        running.add_done_callback(lambda _: slot.close())


def cancel(site: Site, player: str, game: Game) -> None:
    with site.database.write() as connection:
        reviews.assign(connection, player, game, None, site.now())


def _run(site: Site, player: str, game: Game, job: str) -> None:
    if sys.platform == "linux":  # Only Linux gives a thread a priority of its own.
        with suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), LOW_PRIORITY)
    reported_at = 0.0

    def report(values: dict[str, Any]) -> bool:
        with site.database.write() as connection:
            return reviews.report(connection, player, game, job, values | {"heard_at": site.now()})

    def progress(done: float) -> None:
        nonlocal reported_at
        if site.closing.is_set():
            raise _UnwantedError
        if time.monotonic() - reported_at > REPORT_SECONDS:
            with suppress(UnavailableError):
                if not report({"progress": done}):
                    raise _UnwantedError
            reported_at = time.monotonic()

    outcome: dict[str, Any] = {}
    try:
        outcome["findings"] = examine(game, exact=True, progress=progress).model_dump()
    # A cancelled job's report is ignored, so this is stored only when the server is stopping.
    except _UnwantedError:
        outcome["failure"] = "interrupted"
    except NotEnoughMemoryError:
        outcome["failure"] = "no_memory"
    except Exception:
        log.exception("An exact review failed")
        outcome["failure"] = "crashed"
    with suppress(UnavailableError):
        report(outcome | {"job": None})
