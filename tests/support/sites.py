"""The web application inside the test's own process, on a clock that the test sets."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from sqlalchemy import func, select
from starlette.testclient import TestClient

from golf_solitaire.store.admin import census
from golf_solitaire.store.db.tables import metadata
from golf_solitaire.store.player import games, lists
from golf_solitaire.store.player.quota import lists_weight, weight
from golf_solitaire.web.app import create_app
from golf_solitaire.web.config import Config
from golf_solitaire.web.services import Site
from tests.support.clock import Clock
from tests.support.players import Player


class RunningSite:
    def __init__(self, config: Config) -> None:
        self.clock = Clock()
        self.site = Site(config, self.clock, Random(0))
        self.app = create_app(self.site)
        self.owner = TestClient(self.app)

    def visit(self, url: str = "http://localhost", **options: Any) -> Player:
        """A browser with no cookie."""
        client = TestClient(self.app, base_url=url, follow_redirects=False, **options)
        client.portal = self.owner.portal  # one event loop for all, as in a server
        return Player(client)

    def weights(self) -> tuple[dict[str, int], dict[str, int]]:
        """By player: as the database has them, and as their games and lists add up."""
        with self.site.database.snapshot() as connection:
            stated = {one: size for one, size, _ in census.heaviest(connection, 1000)}
            return stated, {
                one: sum(map(weight, games.everything(connection, one)))
                + lists_weight(lists.load(connection, one))
                for one in stated
            }

    def rows(self) -> dict[str, int]:
        """Of the tables that hold anything of a player's."""
        with self.site.database.read() as connection:
            return {
                name: connection.scalar(select(func.count()).select_from(table))
                for name, table in metadata.tables.items()
                if name not in ("site", "erased")
            }


@contextmanager
def running_site(database: str, **options: Any) -> Iterator[RunningSite]:
    """A hosted site, unless `hosted=False`."""
    running = RunningSite(Config(database=database, **{"hosted": True, "quota_mb": 32} | options))
    with running.owner:
        yield running
