"""Many players, and one spoiler at a time, against a server that this script starts.

Usage: python -m benchmarks.load [--players 5000 10000] [--database sqlite] [--spoilers [KIND ...]]
"""

import argparse
import asyncio
import gc
import os
import resource
import statistics
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import product
from urllib.parse import urlsplit

import psutil
import uvloop

from benchmarks.crowd import Crowd
from benchmarks.hosting import DATABASES, processor_seconds, warm_server
from benchmarks.spoilers import KINDS, Spoilers
from benchmarks.wire import Browser
from golf_solitaire.store.db.database import Database
from tests.support.servers import Server

COLUMNS = "database", "players", "spoiler", "syncs/s", "errors", "p50 ms", "p99 ms"
COLUMNS += "server ms", "server MB", "cores busy"
# Seconds for the first requests, or a spoiler's last ones, to clear.
SETTLING = 5


async def script(port: int, errors: list[str]) -> None:
    """A modest user of the older routes, whom a spoiler must not shut out of the queues."""
    browser = Browser(port)
    while True:
        for request in ("POST", "/api/games", {"decks": 2}), ("GET", "/api/export"):
            if (reply := await browser.ask(*request)).status != 200:
                errors.append(f"{request[1]}: {reply.status} {reply.body[:100].decode()}")
            await asyncio.sleep(2)


async def watch(server: Server, crowd: Crowd, seconds: int) -> list[object]:
    crowd.times.clear()
    crowd.errors.clear()
    began, used = time.perf_counter(), processor_seconds(server)
    psutil.cpu_percent()
    await asyncio.sleep(seconds)
    cores = psutil.cpu_percent() * psutil.cpu_count() / 100
    rate = len(crowd.times) / (time.perf_counter() - began)
    each = (processor_seconds(server) - used) / len(crowd.times)
    parent = psutil.Process(server.pid)
    memory = sum(process.memory_info().rss for process in (parent, *parent.children(True)))
    for error, times in Counter(crowd.errors).most_common(3):
        print(f"  {times} × {error}", file=sys.stderr)
    cuts = statistics.quantiles(crowd.times, n=100)
    p50, p99, each = (f"{1000 * figure:.1f}" for figure in (cuts[49], cuts[98], each))
    return [round(rate), len(crowd.errors), p50, p99, each, memory // 10**6, f"{cores:.2f}"]


async def measure(kind: str, players: int, options: argparse.Namespace) -> None:
    settings = "--workers", str(options.workers), "--trust-proxy", "127.0.0.1"
    with warm_server(kind, *settings) as (server, url):
        port = urlsplit(server.url).port
        with closing(Database(url)) as database:
            crowd = Crowd(database, port, players)
            names = [] if options.spoilers is None else options.spoilers or KINDS
            spoilers = names and Spoilers(database, port, options.imported_games)
        await crowd.connect()
        gc.collect()
        gc.freeze()  # A pause of the crowd's own would count against the server.
        playing = asyncio.gather(crowd.play(), script(port, crowd.errors))
        await asyncio.sleep(SETTLING)
        for name in None, *names:
            spoiling = name and asyncio.create_task(getattr(spoilers, name)())
            row = kind, players, name or "none", *await watch(server, crowd, options.seconds)
            print(*(f"{cell:>10}" for cell in row), flush=True)
            if spoiling:
                assert spoiling.cancel(), spoiling.exception()
                print(f"  its answers, by status: {dict(spoilers.answers)}", flush=True)
                spoilers.answers.clear()
                await asyncio.sleep(SETTLING)
        assert playing.cancel(), playing.exception()
        await asyncio.gather(playing, return_exceptions=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[5000])
    parser.add_argument("--seconds", type=int, default=60, help="for each row")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--spoilers", choices=KINDS, nargs="*", help="all, unless some are named")
    parser.add_argument("--imported-games", type=int, default=10_000)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} before the start")
    print(*(f"{name:>10}" for name in COLUMNS))
    for kind, players in product(options.database, options.players):
        uvloop.run(measure(kind, players, options))


if __name__ == "__main__":
    main()
