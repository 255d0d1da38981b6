"""Times whole commands of a fresh install, and weighs the server.

    python -m benchmarks.commands PATH/TO/golf [PATH/TO/multi-bhs-solver]

Each first use gets an empty home folder, and so finds no cache.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import HTTPCookieProcessor, Request, build_opener

import psutil

REPEATS = 9
GAME = "d 4 d 5 1 5 3 3 3 2 d 6 5 6 d d 5 4 5 7 d d d 4 d d d 4 d 4 7 7 6 3 d d d 1 d"
QUESTIONS = {
    "solve": ["--deal", "24"],
    "advise": ["--deal", "2"],
    "grade": ["--deal", "5", "--rules", "queens"],
    "review": ["--deal", "1", "--moves", GAME],
}


def newcomer(folder):
    return {"PATH": os.environ["PATH"], "HOME": tempfile.mkdtemp(dir=folder)}


def seconds(command, environment):
    began = time.perf_counter()
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def first_uses(golf, folder):
    for name, options in QUESTIONS.items():
        environment = newcomer(folder)
        first, second = (seconds([golf, name, *options], environment) for _ in range(2))
        print(f"golf {name}: {first:.2f} s at first, then {second:.2f} s")


def one_deal(golf, peer, folder):
    environment, board = newcomer(folder), Path(folder, "board")
    board.write_bytes(subprocess.check_output([golf, "deal", "24"], env=environment))
    commands = {
        "golf --version": [golf, "--version"],
        "golf solve --deal 24": [golf, "solve", "--deal", "24"],
        "black-hole-solver": peer and [peer, "--game", "golf", "--rank-reach-prune", board],
    }
    times = {name: [] for name, command in commands.items() if command}
    for _ in range(REPEATS):
        for name in times:
            times[name].append(seconds(commands[name], environment))
    for name, each in times.items():
        print(f"{name}: a median of {statistics.median(each):.3f} s")


def serve(golf, folder):
    def ask(path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(url + path, data, {"Content-Type": "application/json"}, method=method)
        with client.open(request) as answer:
            return json.load(answer)

    client, began = build_opener(HTTPCookieProcessor()), time.perf_counter()
    command = [golf, "serve", "--port", "0", "--database", f"sqlite:///{folder}/golf.db"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env=newcomer(folder), **pipes) as server:
        try:
            url = re.search(r"http\S+/", server.stdout.readline())[0]
            ask("healthz")
            print(f"golf serve: healthy after {time.perf_counter() - began:.2f} s")
            weigh(server.pid, "when healthy")
            ask("api/settings", {"adviser": "caddie"}, "PATCH")
            game = ask("api/games", {"deal": "1"})
            for action in "hint", *GAME.split():
                game = ask(
                    f"api/games/{game['id']}/actions",
                    {"action": action, "version": game["version"]},
                )
            ask(f"api/games/{game['id']}/review", {"mark_helped": True})
            weigh(server.pid, "after a game, a hint and a review")
        finally:
            server.terminate()


def weigh(pid, when):
    server, sizes = psutil.Process(pid), []
    for process in server, *server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            sizes.append(f"{process.memory_info().rss / 1e6:.0f}")
    print(f"Resident {when}, the worker and then its children: {', '.join(sizes)} MB")


def main(golf, peer=None):
    with tempfile.TemporaryDirectory() as folder:
        first_uses(golf, folder)
        one_deal(golf, peer, folder)
        serve(golf, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
