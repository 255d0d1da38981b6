"""Measures the caddie's estimates against the exact sweep.

    python -m benchmarks.odds [--deals 12] [--games 100] [--cache FOLDER]

Each deal takes six exact sweeps and each game one, so this runs for many minutes. `--cache` keeps
their values for the next run.
"""

import argparse
import json
import math
import random
import statistics
import tempfile
from itertools import cycle, product
from pathlib import Path

from golf_solitaire.engine.caddie import Goal, advise
from golf_solitaire.engine.kernels.core.views import legal_moves, part
from golf_solitaire.engine.native.exact import exact_values
from golf_solitaire.engine.questions import natively
from golf_solitaire.engine.review import review
from golf_solitaire.game.deals import deal
from golf_solitaire.game.position import DRAW, Move, Position
from golf_solitaire.game.rules import Rules
from tests.support.native import views_along
from tests.support.positions import caddie_line

# What makes a positive error a gloomy one, in strokes or in points of chance.
SCALES = {Goal.SCORE: 1, Goal.WIN: -100}


def eager_game(position: Position, seed: int) -> list[Move]:
    """Play any card that fits, and draw only when none does."""
    chance, moves = random.Random(seed), []
    while legal := position.legal_moves:
        moves.append(chance.choice([move for move in legal if move != DRAW] or [DRAW]))
        position = position.play(moves[-1])
    return moves


def truths(
    number: int, rules: Rules, goal: Goal, moves: list[Move], cache: Path, first: int = 0
) -> list[dict[Move, float]]:
    """The exact value of every legal move at each step of a game, from the `first`."""
    file = cache / f"{number}-{rules}-{goal}-{''.join(moves[first:])}.json"
    if not file.exists():
        views = part(views_along(deal(number, rules), " ".join(moves)), first, len(moves))
        steps = [
            {DRAW if move < 0 else str(move + 1): values[move] for move in legal_moves(views, step)}
            for step, values in enumerate(exact_values(views, goal is Goal.WIN, threads=1))
        ]
        file.write_text(json.dumps(steps))
    return json.loads(file.read_text())


def report(name: str, errors: list[float]) -> None:
    sizes = [abs(error) for error in errors]
    root = math.sqrt(statistics.mean(size**2 for size in sizes))
    figures = "".join(
        f"{it:9.3f}" for it in (statistics.mean(sizes), root, max(sizes), min(errors))
    )
    print(f"{name:<36}{len(errors):>6}{figures}", flush=True)


def measure_estimates(deals: range, cache: Path) -> None:
    games = [(n, rules, eager_game(deal(n, rules), n)) for n, rules in product(deals, Rules)]
    for goal, scale in SCALES.items():
        best, at_deal, others, regrets = [], [], [], []
        for number, rules, moves in games:
            regrets.append(0.0)
            for made, truth in enumerate(truths(number, rules, goal, moves, cache)):
                advice = advise(deal(number, rules).play(moves[:made]).visible, goal)
                if advice.exact:
                    break
                shown = {move: scale * value for move, value in advice.values.items()}
                least = min(scale * value for value in truth.values())
                best.append(shown.pop(advice.best) - least)
                regrets[-1] += scale * truth[advice.best] - least
                at_deal += best[-1:] if made == 0 else []
                others += [value - scale * truth[move] for move, value in shown.items()]
        report(f"{goal}: best move", best)
        report(f"{goal}: best move, at the deal", at_deal)
        report(f"{goal}: other moves", others)
        report(f"{goal}: lost by a game's advice", regrets)

    expected, costs = [], []
    for number, rules, moves in games:
        found, steps = (
            review(deal(number, rules), moves),
            truths(number, rules, Goal.SCORE, moves, cache),
        )
        expected.append(found.expected - min(steps[0].values()))
        costs.append(found.decision_cost - strokes_lost(moves, steps))
    report("review: expected", expected)
    report("review: decision cost", costs)


def strokes_lost(moves: list[Move], steps: list[dict[Move, float]]) -> float:
    return sum(truth[move] - min(truth.values()) for move, truth in zip(moves, steps, strict=True))


def measure_strength(games: int, cache: Path) -> None:
    lost = []
    for number, rules in zip(range(1, games + 1), cycle(Rules)):
        start = deal(number, rules)
        moves, forced = list(caddie_line(start)), 0
        # Forced moves lose nothing, and the sweep is far smaller after them.
        while forced < len(moves) - 1 and len(start.play(moves[:forced]).legal_moves) == 1:
            forced += 1
        steps = truths(number, rules, Goal.SCORE, moves, cache, forced)
        lost.append(strokes_lost(moves[forced:], steps))
    report("strokes that the caddie loses a game", lost)


@natively()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=12, help="each under all three rules")
    parser.add_argument("--games", type=int, default=100, help="for the caddie to play")
    parser.add_argument("--cache", type=Path)
    options = parser.parse_args()
    print(f"{'':<36}{'count':>6}{'mean':>9}{'rms':>9}{'worst':>9}{'least':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        if options.deals:
            measure_estimates(range(1, options.deals + 1), cache)
        if options.games:
            measure_strength(options.games, cache)


if __name__ == "__main__":
    main()
