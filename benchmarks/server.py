"""What one player waits for over HTTP, on a server that is otherwise idle.

Usage: python -m benchmarks.server [--veteran veteran.json] [--database sqlite]
"""

import argparse
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import func, insert, literal, select

from benchmarks.hosting import DATABASES, warm_server
from benchmarks.veteran import veteran
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.db import tables
from golf_solitaire.store.db.database import Database
from golf_solitaire.store.player import players
from tests.support.players import Player

T = TypeVar("T")

RECORDS_PAGE = "/api/records", "/api/history", "/api/daily"


class Stopwatch:
    def __init__(self) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)

    def __call__(self, name: str, work: Callable[[], T]) -> T:
        began = time.perf_counter()
        result = work()
        self.times[name].append(1000 * (time.perf_counter() - began))
        return result

    def report(self) -> None:
        print(f"{'':48}{'times':>6}{'median ms':>11}{'worst ms':>10}")
        for name, times in self.times.items():
            print(f"{name:48}{len(times):6}{statistics.median(times):11.1f}{max(times):10.1f}")


def deals_and_hints(timed: Stopwatch, player: Player) -> None:
    for decks, games in (1, 20), (2, 5):
        for rules in [*Rules] * games:
            deal = partial(player.start, rules=rules, decks=decks)
            game = timed(f"winnable deal, {decks} deck", deal)
            # The draws leave the solver's line, so that it has to think again.
            for _ in range(3):
                game = timed(f"hint, {decks} deck", partial(player.play, game, "hint"))
                game = player.play(game, "d d")


def long_past(timed: Stopwatch, player: Player, export: bytes) -> None:
    for name in "import", "import again":
        timed(name, lambda: player.http.post("/api/import", content=export).raise_for_status())
    timed("export", lambda: player.http.get("/api/export").raise_for_status())
    for _ in range(20):
        timed("records, history and streaks together", lambda: [*map(player.get, RECORDS_PAGE)])
        timed("unfinished games", lambda: player.get("/api/unfinished"))
        timed("rounds in progress", lambda: player.get("/api/rounds"))


def moves(timed: Stopwatch, player: Player, database: Database) -> None:
    with database.read() as connection:
        stored = connection.scalar(select(func.count()).select_from(tables.games))
    for deal in range(1, 21):
        game = player.start(deal=str(deal))
        while game["status"] == "playing":
            move = str(game["playable"][0]) if game["playable"] else "d"
            game = timed(f"move, {stored:,} games stored", partial(player.play, game, move))


def multiply_games(database: Database, times: int) -> None:
    """Give copies of the stored games to new players."""
    games = tables.games
    others = [column for column in games.c if column.name != "player_id"]
    with database.write() as connection:
        owners = connection.scalars(select(tables.players.c.id)).all()
        for number in range(1, times):
            players.add(connection, f"copy{number}", f"epoch{number}", 0)
            copies = select(literal(f"copy{number}"), *others).where(games.c.player_id.in_(owners))
            connection.execute(insert(games).from_select([games.c.player_id, *others], copies))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--veteran", type=Path, help="from benchmarks.veteran; made if not given")
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    options = parser.parse_args()
    export = options.veteran.read_bytes() if options.veteran else veteran()
    for kind in options.database:
        print(f"\n{kind}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
        timed = Stopwatch()
        with warm_server(kind, "--player-rate", "0", "--address-rate", "0") as (server, url):
            deals_and_hints(timed, Player.at(server.url))
            player, database = Player.at(server.url), Database(url)
            long_past(timed, player, export)
            moves(timed, player, database)
            multiply_games(database, 10)
            moves(timed, player, database)
            database.close()
        timed.report()


if __name__ == "__main__":
    main()
