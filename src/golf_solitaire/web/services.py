"""What the routes share: the database, the clock, the lanes and the engine's warmth."""

import logging
import os
import secrets
import time
from collections.abc import Callable
from contextlib import closing
from random import Random, SystemRandom
from threading import Event, Thread
from typing import TypeVar

from golf_solitaire.club.leagues.league import MAX_LEAGUES
from golf_solitaire.club.play.dealer import LAST_RANDOM_DEAL, Chance
from golf_solitaire.club.play.game import Instant
from golf_solitaire.store.admin import removal
from golf_solitaire.store.db.database import SILENCE, Database, UnavailableError
from golf_solitaire.store.db.schema import prepare
from golf_solitaire.store.leagues import leagues
from golf_solitaire.store.player import players
from golf_solitaire.web.config import Config
from golf_solitaire.web.leagues.referee import Referee
from golf_solitaire.web.limits.lanes import Lane, Places
from golf_solitaire.web.limits.rates import DAY_SECONDS, RateLimit
from golf_solitaire.web.limits.turns import Sender
from golf_solitaire.web.warm_up import warm_up

T = TypeVar("T")

log = logging.getLogger("golf")

VISITOR_GRACE = 24 * 3600 * 1000
SWEEP_SECONDS = 3600
# What one address may store in a day, in players' quotas.
ADDRESS_QUOTAS = 4
# Request threads that work waiting in the lanes can never take up.
FREE_THREADS = 16


def wall_clock() -> Instant:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return secrets.token_hex(8)


def check_database(address: str) -> None:
    """Migrate it, however long that takes, or say why it cannot be used."""
    with closing(Database(address)) as database:
        prepare(database)


class Site:
    def __init__(
        self,
        config: Config,
        now: Callable[[], Instant] = wall_clock,
        random: Random | None = None,
    ) -> None:
        self.config = config
        self.now = now
        self.random = random or SystemRandom()
        self.chance = Chance(new_id, lambda: self.random.randint(1, LAST_RANDOM_DEAL))
        self.id = ""
        self.database = Database(config.database, SILENCE)
        self.new_players = RateLimit(config.new_players, DAY_SECONDS)
        self.new_bytes = RateLimit(ADDRESS_QUOTAS * config.quota_mb * 2**20, DAY_SECONDS)
        # Each costs the referee a review, and closing a league makes room for another.
        self.player_holes = RateLimit(3 * MAX_LEAGUES if config.player_rate else 0, DAY_SECONDS)
        self.address_holes = RateLimit(config.new_players, DAY_SECONDS)
        self.can_deal = Event()
        self.closing = Event()
        spare_cores = max(1, (os.cpu_count() or 1) // 2)
        self.searches = Lane("deals and hints", threads=min(4, spare_cores), places=24)
        self.reviews = Lane("reviews", threads=1, places=12, in_kernels=True)
        # No queue, since a job that waits in silence is taken for dead.
        self.exact_reviews = Lane(
            "other exact reviews",
            threads=2,
            places=2,
            each=1 if config.hosted else 2,
            in_kernels=True,
        )
        self.archives = Lane("exports and imports", threads=3, places=6, each=2)
        self.backlogs = Lane("large syncs", threads=3, places=12, each=2)
        self.lanes = self.searches, self.reviews, self.exact_reviews, self.archives, self.backlogs
        self.referee = Referee(self.database, now, self.reviews.pool)
        self.threads = FREE_THREADS + sum(lane.places for lane in self.lanes)
        self.uploads = Places("large uploads", places=32, each=2)

    def think(self, is_slow: bool, sender: Sender, work: Callable[[], T]) -> T:
        """Solving one deck takes a millisecond, and need not queue behind slower work."""
        return self.searches.run(sender, work) if is_slow else work()

    def open(self) -> None:
        check_database(self.config.database)
        with self.database.read() as connection:
            self.id = players.site_id(connection)
        Thread(target=warm_up, args=[self.can_deal, self.closing], daemon=True).start()
        if self.config.hosted:
            Thread(target=self._keep_sweeping, daemon=True).start()
            self.referee.start()

    def close(self) -> None:
        self.closing.set()
        self.referee.stop()
        for lane in self.lanes:
            lane.pool.shutdown(cancel_futures=True)
        self.database.close()

    def sweep(self) -> None:
        try:
            # On a large site its queries take longer than a request may.
            with closing(Database(self.config.database, SWEEP_SECONDS)) as database:
                removal.forget_visitors(database, self.now() - VISITOR_GRACE)
                leagues.forget_deserted(database)
        except UnavailableError as error:
            log.warning("Idle visitors stay until the next sweep: %s", error)

    def _keep_sweeping(self) -> None:
        while not self.closing.is_set():
            self.sweep()
            self.closing.wait(SWEEP_SECONDS)
