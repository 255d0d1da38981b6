"""The HTTP API of a server on loopback, by the time that its one client waits."""

import json
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import psutil

from benchmarks.crowd import export, history
from benchmarks.hosting import warm_server
from benchmarks.speed.floors import kernels, plus
from benchmarks.speed.tables import Measure, Row, Timed, steady, table
from benchmarks.speed.tasks import with_simple_game
from golf_solitaire import deal
from golf_solitaire.club.history.entries import game_entry
from golf_solitaire.web.limits.pool import PROCESSES
from tests.support.players import Player

METHOD = """\
One warm worker with SQLite. The floor includes a `/healthz` for each request. An export's is
`json.dumps`, and that of records is a history of one game."""
UNLIMITED = "--player-rate", "0", "--address-rate", "0", "--new-players", "0"

# Gets a player ready for one request about a deal, and returns a function that makes it.
Request = Callable[[Player, int], Callable[[], Any]]


def waited(request: Callable[[], Any]) -> Timed:
    began = time.perf_counter()
    answer = request()
    return Timed(time.perf_counter() - began, answer)


def new_game(player: Player, number: int) -> Callable[[], Any]:
    return partial(player.start, deal=str(number))


def move(player: Player, number: int) -> Callable[[], Any]:
    return partial(player.play, player.start(deal=str(number)), "d")


def hint(adviser: str, player: Player, number: int) -> Callable[[], Any]:
    """At the first choice of the game, since the only legal move needs no search."""
    player.choose(adviser=adviser)
    game = player.start(deal=str(number))
    while not game["playable"]:
        game = player.play(game, "d")
    return partial(player.play, game, "hint")


def review(player: Player, number: int) -> Callable[[], Any]:
    game = player.play(player.start(deal=str(number)), " ".join(with_simple_game(deal(number))[1]))
    return partial(player.post, f"/api/games/{game['id']}/review")


def dumping(games: range) -> Timed:
    return Timed(waited(partial(json.dumps, json.loads(export(len(games))))).seconds)


def rows(url: str) -> list[Row]:
    def newcomer() -> Player:
        (player := Player.at(url)).choose(adviser="solver")  # The first write stores the player.
        return player

    def asking(request: Request, field: str | None = None) -> Measure:
        def measure(deals: range) -> Timed:
            player = newcomer()
            runs = [waited(request(player, number)) for number in deals]
            return Timed(
                sum(run.seconds for run in runs), field and [run.answers[field] for run in runs]
            )

        return measure

    def sync(games: range) -> Timed:
        player, entries = newcomer(), map(game_entry, history(len(games)))
        families = [{"id": entry["id"], "rounds": [], "games": [entry]} for entry in entries]
        name = player.post("/api/sync")["player"]
        seconds, answer = waited(partial(player.post, "/api/sync", player=name, families=families))
        assert len(answer["marks"]) == len(games) and not answer["refused"], answer
        return Timed(seconds)

    @cache
    def having(games: int) -> tuple[Player, float]:
        player, file = newcomer(), export(games)
        seconds, answer = waited(partial(player.http.post, "/api/import", content=file))
        assert answer.json()["added"] == games, answer.text
        return player, seconds

    def reading(path: str) -> Measure:
        def measure(games: range) -> Timed:
            http = having(len(games))[0].http
            return Timed(waited(lambda: http.get(path).raise_for_status()).seconds)

        return measure

    for _ in range(PROCESSES):  # Each process of the server's pool must start and load its code.
        asking(review)(range(1, 2))
    for _ in range(PROCESSES):
        sync(range(100))
    probe = partial(Player.at(url).get, "/healthz")
    empty = steady(partial(waited, lambda: [probe() for _ in range(100)])).seconds / 100
    once, for_each = partial(plus, lambda _: empty), partial(plus, lambda deals: len(deals) * empty)
    nothing, games = (lambda _: Timed(0.0)), (100, 5000)
    records = reading("/api/records")
    few, slow, dealt = (10, 100), (1, 10), kernels("deal", "score")
    return [
        Row("New games", few, asking(new_game), for_each(dealt)),
        Row("Moves", few, asking(move), for_each(nothing)),
        Row("Solver's hints", few, asking(partial(hint, "solver")), for_each(kernels("line"))),
        Row("Caddie's hints", slow, asking(partial(hint, "caddie")), for_each(kernels("odds"))),
        Row("Reviews", slow, asking(review, "best_possible"), for_each(kernels("review"))),
        Row("Sync, by games", (1, 100), sync, once(dealt)),
        Row("Import, by games", games, lambda games: Timed(having(len(games))[1]), once(dealt)),
        Row("Export, by games", games, reading("/api/export"), once(dumping)),
        Row("Records, by games", games, records, lambda _: records(range(1))),
    ]


def report(_: Namespace) -> Iterator[str]:
    with warm_server("sqlite", *UNLIMITED) as (server, _):
        yield from table("The HTTP API", METHOD, "Count", rows(server.url))
        worker = psutil.Process(server.pid)
        own = worker.memory_info().rss / 1e6
        pool = sum(child.memory_info().rss for child in worker.children(recursive=True)) / 1e6
    yield f"\nThe worker then holds {own:.0f} MB, and its pool {pool:.0f} MB."
