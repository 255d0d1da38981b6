"""Times the page's engine under Node against the native one, in one run.

python -m benchmarks.wasm
"""

import gzip
import statistics
import time
from collections.abc import Callable
from itertools import product

from benchmarks.odds import eager_game
from golf_solitaire.engine.caddie import advise
from golf_solitaire.engine.grades import find_deal
from golf_solitaire.engine.questions import natively
from golf_solitaire.engine.review import review
from golf_solitaire.engine.solver import best_score, find_win, solve
from golf_solitaire.game.deals import deal
from golf_solitaire.game.rules import Rules
from tests.support.positions import caddie_line
from tests.support.wasm import MODULE, timed


def compare(name: str, method: str, native: Callable[..., object], cases: list[tuple]) -> None:
    """The first case is timed apart: it finds the module fresh, and not yet optimised."""
    native(*cases[0])
    here = []
    for case in cases:
        began = time.perf_counter()
        native(*case)
        here.append(time.perf_counter() - began)
    first, *there = (seconds for _, seconds in timed([(method, *it) for it in cases[:1] + cases]))
    figures = statistics.mean(here), statistics.mean(there), max(there), first
    print(
        f"{name:<30}{len(cases):>6}{''.join(f'{1000 * it:9.1f}' for it in figures)}"
        f"{sum(there) / sum(here):8.2f}",
        flush=True,
    )


@natively()
def main() -> None:
    size = MODULE.read_bytes()
    print(f"{MODULE.name}: {len(size):,} bytes, {len(gzip.compress(size)):,} gzipped. Times in ms.")
    print(f"{'':<30}{'runs':>6}{'native':>9}{'wasm':>9}{'worst':>9}{'first':>9}{'ratio':>8}")

    def deals(count: int, decks: int = 1) -> list[tuple]:
        return [(deal(n, rules, decks),) for n, rules in product(range(1, count + 1), Rules)]

    def advice(position, goal):
        return advise(position.visible, goal)

    compare("best score", "bestScore", best_score, deals(200))
    compare("best line", "solve", solve, deals(200))
    compare("two decks, a win", "findWin", find_win, deals(3, 2))
    for goal in "score", "win":
        compare(f"advice at the deal, {goal}", "advise", advice, [(*it, goal) for it in deals(4)])
    compare("advice, two decks", "advise", advice, [(*it, "score") for it in deals(4, 2)])
    compare("review", "reviewOf", review, [(start, eager_game(start, 1)) for (start,) in deals(2)])
    compare("the caddie's whole game", "caddieLine", caddie_line, deals(1))
    for wanted, decks in ("easy", 1), ("medium", 1), ("hard", 1), ("easy", 2):
        cases = [
            (wanted, rules, decks, str(n * 10**5)) for n, rules in product(range(1, 21), Rules)
        ]
        name = f"a graded deal: {wanted}, {decks} deck(s)"
        compare(name, "findDeal", lambda *case: find_deal(*case[:3], int(case[3])), cases)


if __name__ == "__main__":
    main()
