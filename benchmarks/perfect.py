"""How often perfect play wins with the stock hidden, and what it scores.

    python -m benchmarks.perfect FOLDER [--scheduler ADDRESS]

There are three samples. FOLDER keeps them in a study's CSV files, so the same command resumes.

1. A deal's exact odds take seconds, so only a few deals get them. They measure the small, steady
   error of the caddie's close estimate.
2. Some hundreds get the close estimate. It varies widely by deal, but mostly in step with how the
   solver fares over reshuffles of that deal's stock, which is quick to find.
3. Very many get the solver alone. That shows how far the second sample was kinder or harsher than
   deals in general, and a regression takes that out.
"""

import argparse
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from golf_solitaire import Rules
from golf_solitaire.engine.caddie import odds
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.native.ranges import best_scores, openings
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.deals import LAYOUTS, Start
from golf_solitaire.study.job import Player
from golf_solitaire.study.plan import Entry, Plan
from golf_solitaire.study.players import PLAYERS
from golf_solitaire.study.run import run
from golf_solitaire.study.tally import Z_95

RESHUFFLES = 200


def wins(scores):
    return scores, scores <= 0


def margins(scores):
    """A player who cannot see the stock needs the solver to win with cards to spare."""
    return np.maximum(scores, 0), scores <= -2


def close(job):
    for number in job.deals:
        with natively():
            found = odds(job.opening(number).visible)
        yield min(found.score.values()), max(found.win.values())


def reshuffled(figures, job):
    for number in job.deals:
        deal = openings([number] * RESHUFFLES, job.rules, 1)
        np.random.default_rng(number).permuted(deal.tops[:, 1:], axis=1, out=deal.tops[:, 1:])
        yield tuple(float(figure.mean()) for figure in figures(np.array(best_scores(deal))))


CONTROLS = {each.__name__: Player(partial(reshuffled, each), {1: 1}) for each in (wins, margins)}


def sample(name, size, players, options):
    """For each rule set and player, a row for each deal: the score, and the chance of winning."""
    entries = tuple(Entry(*pair) for pair in product(Rules, players))
    plan = Plan(range(1, size + 1), entries, players, LAYOUTS[1], Start.CARD, Goal.SCORE)
    rows = {entry: [] for entry in entries}

    def take(batch):
        for entry, outcomes in batch.outcomes.items():
            rows[entry] += outcomes

    run(plan, take, print, options.folder / f"{name}.csv", options.jobs, options.scheduler)
    return {entry: np.array(outcomes, float) for entry, outcomes in rows.items()}


def estimate(exact, close, controls, population):
    """The mean of each column of `exact` over all deals, and its standard error.

    `exact` is for the first deals of `close`. `controls` is for all of those, and has the same
    expectation as `population`. The error has a part for each of the three samples.
    """
    design = np.column_stack([np.ones(len(close)), controls - population.mean(axis=0)])
    inverse = np.linalg.pinv(design)
    fit = inverse @ close
    noise = ((close - design @ fit) ** 2).sum(axis=0) / (len(close) - len(fit))
    gaps = exact - close[: len(exact)]
    variance = (
        noise * (inverse[0] @ inverse[0])
        + (population @ fit[1:]).var(axis=0, ddof=1) / len(population)
        + gaps.var(axis=0, ddof=3) / len(gaps)  # The variance of Student's t, as they are few.
    )
    return fit[0] + gaps.mean(axis=0), np.sqrt(variance)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--exact", type=int, default=25, help="deals with exact odds")
    parser.add_argument("--close", type=int, default=720, help="deals with a close estimate")
    parser.add_argument("--solved", type=int, default=200_000, help="deals for the solver")
    parser.add_argument("--jobs", type=int, help="threads; exact odds take up to 3 GB each")
    parser.add_argument("--scheduler", help="the address of a Dask cluster")
    options = parser.parse_args()
    if not (4 <= options.exact <= options.close <= options.solved and options.close > 5):
        parser.error("give at least 4 exact deals and 6 close, and no fewer in each later sample")
    options.folder.mkdir(parents=True, exist_ok=True)

    near = sample("close", options.close, {"close": Player(close, {1: 1})}, options)
    exact = sample("exact", options.exact, {"optimal": PLAYERS["optimal"]}, options)
    controls = sample("reshuffled", options.close, CONTROLS, options)
    solved = sample("solved", options.solved, {"solver": PLAYERS["solver"]}, options)
    print("| Rules | Perfect play wins, at 95% | Mean score, at 95% |\n| --- | ---: | ---: |")
    for rules in Rules:
        scores = solved[rules, "solver"][:, 0]
        (score, chance), errors = estimate(
            exact[rules, "optimal"],
            near[rules, "close"],
            np.column_stack([controls[rules, name] for name in CONTROLS]),
            np.column_stack([*wins(scores), *margins(scores)]),
        )
        strokes, points = Z_95 * errors * (1, 100)
        print(f"| {rules} | {chance:.2%} ± {points:.2f} | {score:.2f} ± {strokes:.2f} |")


if __name__ == "__main__":
    main()
