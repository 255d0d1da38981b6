"""What the routes share: the database, the clock, the limits and the pool."""

import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random, SystemRandom
from threading import Event, Thread

from golf_solitaire.club.leagues.league import MAX_LEAGUES
from golf_solitaire.club.play.dealer import LAST_RANDOM_DEAL, Chance
from golf_solitaire.club.play.game import Instant
from golf_solitaire.store.admin import removal
from golf_solitaire.store.db.database import ANSWER_TIMEOUT, Database, UnavailableError
from golf_solitaire.store.db.schema import prepare
from golf_solitaire.store.leagues import leagues
from golf_solitaire.store.player import players
from golf_solitaire.web.config import Config
from golf_solitaire.web.leagues.referee import Referee
from golf_solitaire.web.limits.concurrency import Slots
from golf_solitaire.web.limits.pool import Pool
from golf_solitaire.web.limits.rates import DAY_SECONDS, RateLimit

log = logging.getLogger("golf")

VISITOR_GRACE = 24 * 3600 * 1000
SWEEP_SECONDS = 3600
# What one address may store in a day, in players' quotas.
ADDRESS_QUOTAS = 4


def wall_clock() -> Instant:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return secrets.token_hex(8)


def check_database(address: str) -> None:
    """Migrate the database, with no timeout, or raise GolfError if it cannot be used."""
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
        self.id = ""
        self.database = Database(config.database, ANSWER_TIMEOUT)
        self.new_players = RateLimit(config.new_players, DAY_SECONDS)
        self.new_bytes = RateLimit(ADDRESS_QUOTAS * config.quota_mb * 2**20, DAY_SECONDS)
        # League holes are limited because each costs a review. The cap on leagues is not enough,
        # since a player can close one and found another.
        self.player_holes = RateLimit(3 * MAX_LEAGUES if config.player_rate else 0, DAY_SECONDS)
        self.address_holes = RateLimit(config.new_players, DAY_SECONDS)
        self.closing = Event()
        self.pool = Pool(config.database, self.closing)
        self.uploads = Slots("large uploads", most=32, each=2)
        # There are as many threads as slots. A queued job could not report progress, and would be
        # taken for dead.
        self.exact_reviews = Slots("other exact reviews", most=2, each=1 if config.hosted else 2)
        self.exact_threads = ThreadPoolExecutor(self.exact_reviews.most)
        self.referee = Referee(self.database, now, self.pool)

    def chance(self) -> Chance:
        """A source of ids and deals for one command. It can be pickled for the pool."""
        deals = Random(self.random.getrandbits(64))
        return Chance(new_id, partial(deals.randint, 1, LAST_RANDOM_DEAL))

    def open(self) -> None:
        check_database(self.config.database)
        with self.database.read() as connection:
            self.id = players.site_id(connection)
        if self.config.hosted:
            Thread(target=self._keep_sweeping, daemon=True).start()
            self.referee.start()

    def close(self) -> None:
        self.closing.set()
        self.referee.stop()
        self.pool.close()
        self.exact_threads.shutdown()
        self.database.close()

    def sweep(self) -> None:
        """Delete idle visitors and leagues that have no members."""
        try:
            # It has its own connection, since on a large site its queries outlast a request's
            # timeout.
            with closing(Database(self.config.database, SWEEP_SECONDS)) as database:
                removal.forget_visitors(database, self.now() - VISITOR_GRACE)
                leagues.forget_deserted(database)
        except UnavailableError as error:
            log.warning("Idle visitors stay until the next sweep: %s", error)

    def _keep_sweeping(self) -> None:
        while not self.closing.is_set():
            self.sweep()
            self.closing.wait(SWEEP_SECONDS)
