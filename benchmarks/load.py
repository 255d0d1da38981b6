"""Many players at a move a second, under Locust, against a server that this script starts.

Usage: python -m benchmarks.load [--players 200 400] [--workers 1 2] [--database sqlite]
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from threading import Thread

import psutil

from benchmarks.hosting import DATABASES, warm_server
from tests.support.players import Player
from tests.support.servers import Server

RAMP_SECONDS = 10
COLUMNS = "database", "workers", "players", "moves/s", "errors", "p50 ms", "p99 ms"
COLUMNS += "deals", "hints", "reviews", "server MB"


def swarm(server: Server, players: int, seconds: int) -> dict[str, dict[str, str]]:
    """Locust's figures for each kind of request, from the moment that everyone has arrived."""
    prefix = server.log.with_name("locust")
    command = [sys.executable, "-m", "locust", "-f", Path(__file__).with_name("locustfile.py")]
    command += f"--headless --only-summary --reset-stats --host {server.url}".split()
    command += f"-u {players} -r {players / RAMP_SECONDS} -t {RAMP_SECONDS + seconds}".split()
    command += ["--csv", prefix, "--exit-code-on-error", "0"]
    subprocess.run(command, check=True, capture_output=True, timeout=seconds + 120)
    with Path(f"{prefix}_failures.csv").open() as failures:
        for row in csv.DictReader(failures):
            print(f"  {row['Occurrences']} × {row['Name']}: {row['Error']}", file=sys.stderr)
    with Path(f"{prefix}_stats.csv").open() as stats:
        return {row["Name"]: row for row in csv.DictReader(stats)}


def import_soon(server: Server, file: Path) -> None:
    time.sleep(RAMP_SECONDS + 5)
    began = time.perf_counter()
    answer = Player.at(server.url).http.post("/api/import", content=file.read_bytes())
    print(f"  imported in {time.perf_counter() - began:.1f} s: {answer.text}", file=sys.stderr)


def measure(database: str, workers: int, players: int, options: argparse.Namespace) -> list[object]:
    # Every player has the same address here, so that limit is lifted.
    settings = "--workers", str(workers), "--address-rate", "0"
    with warm_server(database, *settings) as (server, _):
        importer = Thread(target=import_soon, args=[server, options.importing])
        if options.importing:
            importer.start()
        stats = swarm(server, players, options.seconds)
        if options.importing:
            importer.join()
        parent = psutil.Process(server.pid)
        memory = sum(process.memory_info().rss for process in (parent, *parent.children()))
    moves = stats["move"]
    counts = [stats.get(name, {}).get("Request Count", 0) for name in ("deal", "hint", "review")]
    rate, errors = round(float(moves["Requests/s"])), stats["Aggregated"]["Failure Count"]
    return [rate, errors, moves["50%"], moves["99%"], *counts, memory // 10**6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[200])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--workers", type=int, nargs="+", default=[2])
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--importing", type=Path, help="an export file to import meanwhile")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} before the start")
    print(*(f"{name:>10}" for name in COLUMNS))
    for case in product(options.database, options.workers, options.players):
        print(*(f"{cell:>10}" for cell in (*case, *measure(*case, options))), flush=True)


if __name__ == "__main__":
    main()
