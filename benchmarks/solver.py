"""Time the solver, beside black-hole-solver if given its `multi-bhs-solver` program.

Usage: python benchmarks/solver.py [PEER] [--deals 1000]
"""

import argparse
import platform
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from golf_solitaire import Rules, deal, format_board, solve
from golf_solitaire.study.plan import Plan
from golf_solitaire.study.workers import on_threads

PEER_FLAGS = {
    Rules.CLASSIC: [],
    Rules.QUEENS: ["--queens-on-kings"],
    Rules.WRAP: ["--wrap-ranks"],
}
REPEATS = 5
TWO_DECK_DEALS = range(1, 101)

Result = TypeVar("Result")


def timed(work: Callable[[], Result], repeats: int = 1) -> tuple[Result, float]:
    """What `work` returns, and its median time in seconds."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return result, statistics.median(times)


def best_scores(deals: range, rules: Rules, threads: int = 1) -> list[float]:
    """As `golf study --player solver` finds them, dealing included."""
    batches = on_threads(Plan.of(deals, [rules], ["solver"]), 0, threads)
    return [score for batch in batches for each in batch.outcomes.values() for score, _ in each]


def best_lines(deals: range, rules: Rules) -> list[int]:
    """As `golf solve` finds them."""
    return [solve(deal(number, rules)).score for number in deals]


def peer_verdicts(peer: Path, deals: range, rules: Rules) -> tuple[list[bool], float]:
    """All the boards in one process. Writing their files is not timed."""
    with tempfile.TemporaryDirectory() as folder:
        for number in deals:
            Path(folder, str(number)).write_text(format_board(deal(number)))
        flags = ["--game", "golf", "--rank-reach-prune", *PEER_FLAGS[rules]]
        command = [peer.resolve(), *flags, *map(str, deals)]
        output, seconds = timed(partial(subprocess.check_output, command, cwd=folder, text=True))
    verdicts = [line for line in output.splitlines() if line in ("Solved!", "Unsolved!")]
    return [verdict == "Solved!" for verdict in verdicts], seconds


def one_deck(deals: range, peer: Path | None) -> None:
    print(f"One deck, deals 1-{len(deals)}, one thread, ms a deal")
    totals: dict[str, float] = {}
    for rules in Rules:
        seconds = {}
        scores, seconds["score"] = timed(partial(best_scores, deals, rules), REPEATS)
        line_scores, seconds["score and line"] = timed(partial(best_lines, deals, rules))
        if line_scores != scores:
            raise SystemExit("A line does not reach the best score")
        winnable = [score <= 0 for score in scores]
        if peer:
            verdicts, seconds["peer"] = peer_verdicts(peer, deals, rules)
            if verdicts != winnable:
                raise SystemExit(f"The peer disagrees about a verdict under {rules} rules")
        times = (f"{name} {1000 * spent / len(deals):.3f}" for name, spent in seconds.items())
        print(f"  {rules:8}{sum(winnable):5} winnable", *times, sep="   ", flush=True)
        totals = {name: totals.get(name, 0) + spent for name, spent in seconds.items()}
    for name, spent in totals.items():
        ratio = f", {totals['peer'] / spent:.0f} times as fast" if peer and name != "peer" else ""
        print(f"  Total for {name}: {spent:.3f} s{ratio}")


def two_threads(deals: range) -> None:
    one, two = (
        timed(partial(best_scores, deals, Rules.CLASSIC, threads), REPEATS)[1] for threads in (1, 2)
    )
    print(f"Threads, {len(deals)} deals: one {one:.2f} s, two {two:.2f} s, {one / two:.2f} times")


def two_decks() -> None:
    print(f"Two decks, deals 1-{len(TWO_DECK_DEALS)}")
    for rules in Rules:
        results = [timed(partial(solve, deal(number, rules, 2))) for number in TWO_DECK_DEALS]
        wins = sum(solution.verdict == "winnable" for solution, _ in results)
        times = [seconds for _, seconds in results]
        mean, worst = statistics.mean(times), max(times)
        print(f"  {rules:8}{wins:5} won   mean {mean:.2f} s   worst {worst:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", nargs="?", type=Path, help="the path of multi-bhs-solver")
    parser.add_argument("--deals", type=int, default=1000, help="how many one-deck deals")
    options = parser.parse_args()
    if options.peer and not options.peer.is_file():
        parser.error(f"there is no file {options.peer}")
    if options.deals < 1:
        parser.error("--deals must be at least 1")

    best_scores(range(1, 2), Rules.CLASSIC)  # Compile, or load from the cache.
    solve(deal(1))
    solve(deal(1, decks=2))
    print(f"Python {platform.python_version()} on {platform.machine()}")
    one_deck(range(1, options.deals + 1), options.peer)
    two_threads(range(1, 10 * options.deals + 1))
    two_decks()


if __name__ == "__main__":
    main()
