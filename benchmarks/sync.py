"""What a sync costs as a player's history grows, on a server that is otherwise idle.

Usage: python -m benchmarks.sync [--database sqlite]
"""

import argparse
import statistics
import time
from contextlib import closing
from random import Random
from urllib.parse import urlsplit

import uvloop

from benchmarks.crowd import history, settle, sitting
from benchmarks.hosting import DATABASES, warm_server
from golf_solitaire.store.db.database import Database

LENGTHS = 2_000, 20_000


async def measure(kind: str) -> None:
    with warm_server(kind, "--player-rate", "0", "--address-rate", "0") as (server, url):
        with closing(Database(url)) as database:
            past = {f"player{length}": history(length) for length in LENGTHS}
            devices = settle(database, urlsplit(server.url).port, past)
        random = Random(0)
        for what, sittings in ("game", 150), ("round", 15):
            times: list[list[float]] = [[] for _ in devices]
            for number in range(sittings):
                for step in sitting(f"{what}{number}", what == "round", random):
                    for device, own in zip(devices, times, strict=True):
                        began = time.perf_counter()
                        error = await device.sync(step.family)
                        own.append(1000 * (time.perf_counter() - began))
                        assert not error, error
            short, long = map(statistics.median, times)
            print(f"{kind:12}{what:8}{short:14.2f}{long:14.2f}{long / short:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    print(f"{'median ms':20}", *(f"{length:>7,} games" for length in LENGTHS), "  ratio")
    for kind in parser.parse_args().database:
        uvloop.run(measure(kind))


if __name__ == "__main__":
    main()
