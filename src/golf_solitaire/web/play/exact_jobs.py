"""Exact reviews in the background. A job's progress and result live in the database.

They take minutes, so each has a thread of its own, and no process of the pool.
"""

import os
import sys
import time
from contextlib import ExitStack, suppress
from threading import get_native_id
from typing import Any

from golf_solitaire.club.coach.findings import examine
from golf_solitaire.club.play.game import Game
from golf_solitaire.engine.memory import NotEnoughMemoryError
from golf_solitaire.store.db.database import UnavailableError
from golf_solitaire.store.player import reviews
from golf_solitaire.web.limits.places import Sender
from golf_solitaire.web.limits.pool import LOW_PRIORITY
from golf_solitaire.web.services import Site, log, new_id

REPORT_SECONDS = 0.25


class _UnwantedError(Exception):
    """The job was cancelled, or its server is stopping."""


def start(site: Site, sender: Sender, player: str, game: Game) -> None:
    job = new_id()
    with ExitStack() as stack:
        stack.enter_context(site.exact_reviews.place(sender, game.id))
        with site.database.write() as connection:
            reviews.assign(connection, player, game, job, site.now())
        site.exact_threads.submit(_work, stack.pop_all(), site, player, game, job)


def cancel(site: Site, player: str, game: Game) -> None:
    with site.database.write() as connection:
        reviews.assign(connection, player, game, None, site.now())


def _work(place: ExitStack, site: Site, player: str, game: Game, job: str) -> None:
    with place:
        if sys.platform == "linux":  # Only Linux gives a thread a priority of its own.
            with suppress(PermissionError):
                os.setpriority(os.PRIO_PROCESS, get_native_id(), LOW_PRIORITY)
        _run(site, player, game, job)


def _run(site: Site, player: str, game: Game, job: str) -> None:
    reported_at = 0.0

    def report(news: dict[str, Any]) -> bool:
        with site.database.write() as connection:
            return reviews.report(connection, player, game, job, news | {"heard_at": site.now()})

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
    except _UnwantedError:  # A cancelled job has no say, so this is heard only of a restart.
        outcome["failure"] = "interrupted"
    except NotEnoughMemoryError:
        outcome["failure"] = "no_memory"
    except Exception:
        log.exception("An exact review failed")
        outcome["failure"] = "crashed"
    with suppress(UnavailableError):
        report(outcome | {"job": None})
