"""Times the caddie against the exact sweep, and then its advice and review all through games.

python -m benchmarks.caddie [--deals 2]
"""

import argparse
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product

from benchmarks.odds import eager_game
from golf_solitaire.engine.caddie import advise, odds
from golf_solitaire.engine.native.exact import THREADS, exact_values
from golf_solitaire.engine.questions import natively
from golf_solitaire.engine.review import review
from golf_solitaire.game.deals import deal
from golf_solitaire.game.position import Move, Position
from golf_solitaire.game.rules import Rules
from tests.support.native import views_along

Work = Callable[[], object]


def seconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def peak_megabytes(work: Work) -> float:
    """The most that the work holds at once, on top of the interpreter and the compiled code."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def games(deals: int, decks: int) -> Iterator[tuple[Position, list[Move]]]:
    """Each deal played eagerly, and by drawing whenever possible, which keeps the columns tall."""
    for number, rules, choice in product(range(1, deals + 1), Rules, (0, -1)):
        position = start = deal(number, rules, decks)
        moves = []
        while not position.is_over:
            moves.append(position.legal_moves[choice])
            position = position.play(moves[-1])
        yield start, moves


def report(name: str, jobs: list[Work]) -> None:
    jobs[0]()
    times = [seconds(job) for job in jobs]
    slowest = jobs[times.index(max(times))]
    print(
        f"{name:<32}{len(jobs):>6}{statistics.median(times) * 1000:>11.0f}"
        f"{max(times) * 1000:>10.0f}{peak_megabytes(slowest):>14.0f}",
        flush=True,
    )


def against_exact(deals: int) -> None:
    """Each estimate is timed right beside the exact work that it stands in for."""
    review(deal(2), ["3"])
    print(
        f"{'seconds':<20}{'advice':>8}{'exact':>8}{'share':>8}{'review':>8}{'exact':>8}{'share':>8}"
    )
    for number, rules in zip(range(1, 2 * deals + 1), cycle(Rules)):
        start = deal(number, rules)
        moves = eager_game(start, number)
        pairs = (
            (
                partial(advise, start.visible),
                partial(exact_values, views_along(start.visible), False, 1),
            ),
            (partial(review, start, moves), partial(review, start, moves, exact=True)),
        )
        times = [(seconds(quick), seconds(exact)) for quick, exact in pairs]
        row = "".join(f"{quick:8.2f}{exact:8.2f}{quick / exact:8.1%}" for quick, exact in times)
        print(f"{f'deal {number}, {rules}':<20}{row}", flush=True)
    print(f"Exact advice had one thread, and the exact review {THREADS}.")


@natively()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2, help="one-deck deals; half as many on two")
    deals = parser.parse_args().deals

    against_exact(deals)
    print(f"\n{'':<32}{'runs':>6}{'median ms':>11}{'worst ms':>10}{'MB of worst':>14}")
    for decks, count in (1, deals), (2, max(1, deals // 2)):
        played = list(games(count, decks))
        seen = [
            start.play(moves[:made]).visible
            for start, moves in played
            for made in range(0, len(moves), 5)
        ]
        report(f"advice, {decks} deck(s)", [partial(advise, visible) for visible in seen])
        report(f"hint odds, {decks} deck(s)", [partial(odds, visible) for visible in seen])
        report(f"first review, {decks} deck(s)", [partial(review, *game) for game in played])


if __name__ == "__main__":
    main()
