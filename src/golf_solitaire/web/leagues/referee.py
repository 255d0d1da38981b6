"""The leagues' background thread. It closes days and weeks, and reviews finished holes.

Its tasks are rows in the database, so any worker can do them and a restart loses none.
"""

import logging
from collections.abc import Callable
from functools import partial
from threading import Event, Thread

from golf_solitaire.club.coach.findings import examine
from golf_solitaire.club.play.game import Instant
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.store.db.database import Database, UnavailableError
from golf_solitaire.store.leagues import league_plays, leagues
from golf_solitaire.web.limits.concurrency import Sender
from golf_solitaire.web.limits.pool import Pool

log = logging.getLogger("golf")

REST_SECONDS = 30
# A claimed review with no result after this many milliseconds is assumed to have died with its
# server, and is claimed again.
REVIEW_TIMEOUT = 10 * 60 * 1000
_AS_SENDER = Sender("the referee", None)


class Referee:
    def __init__(self, database: Database, now: Callable[[], Instant], pool: Pool) -> None:
        self.database = database
        self.now = now
        self.pool = pool
        self._wanted = Event()
        self._stopped = False

    def start(self) -> None:
        Thread(target=self._work, daemon=True).start()

    def wake(self) -> None:
        self._wanted.set()

    def stop(self) -> None:
        self._stopped = True
        self.wake()

    def close_days(self) -> None:
        league_plays.hand_over(self.database, self.now())
        with self.database.read() as connection:
            ended = leagues.awaiting_winners(connection, self.now())
        for league_id in ended:
            leagues.end_week(self.database, league_id, self.now())

    def cost_decisions(self) -> bool:
        """Review one play in the pool, to find what its decisions cost.

        False if none was waiting.
        """
        now = self.now()
        play = league_plays.claim_review(self.database, now, now + REVIEW_TIMEOUT)
        if play:
            findings = self.pool.run(_AS_SENDER, partial(examine, play.game))
            with self.database.write() as connection:
                league_plays.keep_decisions(connection, play, findings.decision_cost)
        return play is not None

    def _work(self) -> None:
        while not self._stopped:
            self._wanted.clear()
            try:
                self.close_days()
                if self.cost_decisions():
                    continue
            except (UnavailableError, RefusedError) as error:
                log.warning("Leagues wait for the database or the pool: %s", error)
            except Exception:
                if not self._stopped:
                    log.exception("The leagues' referee failed, and will try again")
            self._wanted.wait(REST_SECONDS)
