"""Time the solver, beside black-hole-solver and an earlier version of ours if they are given.

Usage: python benchmarks/solver.py [PEER] [--earlier SRC] [--deals 200] [--only PART]
"""

import argparse
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import golf_solitaire
from golf_solitaire import Rules, best_score, deal, format_board, solve, study
from golf_solitaire.engine.questions import natively

OURS = Path(golf_solitaire.__file__).parents[1]
PEER_FLAGS = {
    Rules.CLASSIC: [],
    Rules.QUEENS: ["--queens-on-kings"],
    Rules.WRAP: ["--wrap-ranks"],
}
REPEATS = 5
DEALS_A_TURN = 50  # The contestants take turns, so that a busy spell slows them all.
TWO_DECK_DEALS = range(1, 101)
HOUSE_DEALS = range(1, 51)
HOUSE_RULES = [
    *((layout, "card") for layout in ("5x7", "6x5", "6x6", "7x4", "8x4")),
    *((layout, "empty") for layout in ("7x5", "8x5")),
    *((layout, "card") for layout in ("7x7", "8x6", "9x4", "9x5", "10x4", "10x5")),
]

# Any version of the package runs this. It finds scores as `golf study` does, and lines as
# `golf solve` does, dealing included.
CONTESTANT = """
import sys, time
from golf_solitaire import Rules, deal, solve
from golf_solitaire.study.plan import Plan

while time.process_time() < 3:  # A loop turns to native code.
    solve(deal(1))

for request in sys.stdin:
    task, rules, first, stop = request.split()
    deals, began = range(int(first), int(stop)), time.process_time()
    if task == "score":
        (outcomes,) = Plan.of(deals, [Rules(rules)], ["solver"]).play(deals).outcomes.values()
        scores = [score for score, _ in outcomes]
    else:
        scores = [solve(deal(number, rules)).score for number in deals]
    print(time.process_time() - began, *scores, flush=True)
"""

Result = TypeVar("Result")
Contestant = Callable[[str, Rules, range], tuple[list[int], float]]


def timed(
    work: Callable[[], Result], repeats: int = 1, clock: Callable[[], float] = time.perf_counter
) -> tuple[Result, float]:
    """What `work` returns, and its median time in seconds."""
    times = []
    for _ in range(repeats):
        began = clock()
        result = work()
        times.append(clock() - began)
    return result, statistics.median(times)


def childrens_time() -> float:
    """The processor time of all the processes that we have waited for."""
    return os.times().children_user + os.times().children_system


def using(source: Path) -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": str(source.resolve())}


@contextmanager
def contestant(source: Path) -> Iterator[Contestant]:
    """Gives the scores of the package in `source`, and their median processor time."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CONTESTANT], env=using(source), **pipes) as child:

        def ask(task: str, rules: Rules, deals: range) -> tuple[list[int], float]:
            times = []
            for _ in range(REPEATS):
                print(task, rules, deals.start, deals.stop, file=child.stdin, flush=True)
                seconds, *scores = child.stdout.readline().split()
                times.append(float(seconds))
            return list(map(int, scores)), statistics.median(times)

        yield ask


def peer_verdicts(peer: Path, deals: range, rules: Rules) -> tuple[list[bool], float]:
    """All the boards in one process, and its processor time."""
    with tempfile.TemporaryDirectory() as folder:
        for number in deals:
            Path(folder, str(number)).write_text(format_board(deal(number)))
        flags = ["--game", "golf", "--rank-reach-prune", *PEER_FLAGS[rules]]
        command, began = [peer.resolve(), *flags, *map(str, deals)], childrens_time()
        output = subprocess.check_output(command, cwd=folder, text=True)
    verdicts = [line for line in output.splitlines() if line in ("Solved!", "Unsolved!")]
    return [verdict == "Solved!" for verdict in verdicts], childrens_time() - began


def one_deck(deals: range, peer: Path | None, sources: dict[str, Path]) -> None:
    spent: dict[str, Counter[Rules]] = {}
    with ExitStack() as stack:
        versions = {name: stack.enter_context(contestant(path)) for name, path in sources.items()}
        for rules in Rules:
            for first in deals[::DEALS_A_TURN]:
                turn = range(first, min(first + DEALS_A_TURN, deals.stop))
                answers = set()
                for task in ("score", "line"):
                    for name, ask in versions.items():
                        scores, seconds = ask(task, rules, turn)
                        spent.setdefault(f"{name} {task}", Counter())[rules] += seconds
                        answers.add(tuple(scores))
                if len(answers) > 1:
                    raise SystemExit(f"The best scores differ under {rules} rules")
                if peer:
                    verdicts, seconds = peer_verdicts(peer, turn, rules)
                    spent.setdefault("peer", Counter())[rules] += seconds
                    if verdicts != [score <= 0 for score in scores]:
                        raise SystemExit(f"The peer disagrees about a verdict under {rules} rules")

    print(f"One deck, deals 1-{len(deals)}, one thread, ms a deal under {', '.join(Rules)}")
    for name, seconds in spent.items():
        ratios = (
            f"{spent[other].total() / seconds.total():.2f} times {other}"
            for other in ("peer", name.replace("our", "earlier"))
            if other in spent and other != name
        )
        times = "".join(f"{1000 * seconds[rules] / len(deals):9.3f}" for rules in Rules)
        print(f"  {name:14}{times}", *ratios, sep="   ")


@natively()
def house_rules() -> None:
    print(f"House rules, deals 1-{len(HOUSE_DEALS)} under each rule set, processor ms a deal")
    solve(deal(1)), best_score(deal(1))  # Compile, or load from the cache.
    for layout, start in HOUSE_RULES:
        positions = [
            deal(n, each, layout=layout, start=start) for n in HOUSE_DEALS for each in Rules
        ]
        scores, lines = (
            [
                1000 * timed(partial(task, position), clock=time.process_time)[1]
                for position in positions
            ]
            for task in (best_score, solve)
        )
        print(
            f"  {layout:5}{start:6} score {statistics.mean(scores):6.2f}",
            f"with its line {statistics.mean(lines):6.2f}, at worst {max(lines):6.1f}",
        )


def two_threads(deals: range) -> None:
    one, two = (timed(partial(study, deals, "solver", jobs=jobs), REPEATS)[1] for jobs in (1, 2))
    print(f"Threads, {len(deals)} deals: one {one:.2f} s, two {two:.2f} s, {one / two:.2f} times")


@natively()
def two_decks() -> None:
    print(f"Two decks, deals 1-{len(TWO_DECK_DEALS)}")
    solve(deal(1, decks=2))
    for rules in Rules:
        results = [timed(partial(solve, deal(number, rules, 2))) for number in TWO_DECK_DEALS]
        wins = sum(solution.verdict == "winnable" for solution, _ in results)
        times = [seconds for _, seconds in results]
        mean, worst = statistics.mean(times), max(times)
        print(f"  {rules:8}{wins:5} won   mean {mean:.2f} s   worst {worst:.2f} s")


def processor() -> str:
    facts = Path("/proc/cpuinfo")
    found = facts.exists() and re.search(r"model name\s*: (.*)", facts.read_text())
    return found[1] if found else platform.machine()


def main() -> None:
    parts = {
        "one-deck": lambda: one_deck(range(1, options.deals + 1), options.peer, sources),
        "house-rules": house_rules,
        "threads": lambda: two_threads(range(1, 10_001)),
        "two-decks": two_decks,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", nargs="?", type=Path, help="the path of multi-bhs-solver")
    parser.add_argument("--earlier", type=Path, help="the src folder of an earlier version")
    parser.add_argument("--deals", type=int, default=200, help="how many one-deck deals")
    parser.add_argument("--only", choices=parts, action="append", help="may be repeated")
    options = parser.parse_args()
    if options.peer and not options.peer.is_file():
        parser.error(f"there is no file {options.peer}")
    if options.earlier and not (options.earlier / "golf_solitaire").is_dir():
        parser.error(f"there is no golf_solitaire in {options.earlier}")
    if options.deals < 1:
        parser.error("--deals must be at least 1")

    sources = {"our": OURS} | ({"earlier": options.earlier} if options.earlier else {})
    print(f"Python {platform.python_version()} on {processor()}")
    for part in options.only or parts:
        parts[part]()


if __name__ == "__main__":
    main()
