"""How well the caddie plays two decks, and how true its rough odds are.

    python -m benchmarks.two_decks GAMES.jsonl [CLASSIC DEALS]

The file keeps the games, and any that it lacks are played, at about a second each. The play was
tuned on none of these deals. The odds were fitted on the first 150, so only the rest test them.
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.window_games import Choice, Game, Setting, games
from golf_solitaire.engine.kernels.caddie.window_fit import LOG_ODDS
from golf_solitaire.engine.kernels.caddie.window_odds import logistic, outlook_of

FIRST_DEAL, FITTED = 1001, 150
STAGES = {"At the deal": 40, "With 30 in the stock": 30, "With 22 in the stock": 22}


def interval(values: np.ndarray, decimals: int = 2) -> str:
    """The mean, with half its 95% interval."""
    half = 1.96 * values.std(ddof=1) / len(values) ** 0.5
    return f"{values.mean():.{decimals}f} ± {half:.{decimals}f}"


def compare(game: Game, choices: list[Choice]) -> tuple[float, float, float, float]:
    """For the first choice: its expected score and the result, then likewise for the chance.

    The result has the luck of the later draws taken out, which lessens noise and adds no bias.
    """
    outlooks = [outlook_of(it.view, it.cost) for it in choices]
    score, win = game.score, game.win
    for choice, (_, log_odds, strokes) in zip(choices, outlooks, strict=True):
        score -= choice.luck * strokes
        win -= choice.luck * LOG_ODDS * logistic(log_odds) * logistic(-log_odds)
    return outlooks[0].score, score, 100 * logistic(outlooks[0].log_odds), 100 * win


def calibration(played: list[Game]) -> None:
    choices = [list(game.choices()) for game in played]
    for stage, stock in STAGES.items():
        later = ([it for it in each if it.view.unseen.sum() <= stock] for each in choices)
        rows = np.array([compare(*pair) for pair in zip(played, later, strict=True) if pair[1]])
        for goal, (said, came) in ("score", rows.T[:2]), ("chance", rows.T[2:]):
            fifths = np.array_split(said.argsort(), 5)
            gaps = (f"{said[it].mean():.1f}: {interval((came - said)[it], 1)}" for it in fifths)
            print(f"| {stage}, {goal} | {' | '.join(gaps)} |")
    handovers = zip(played, (each[-1:] for each in choices), strict=True)
    rows = np.array(
        [compare(game, last) for game, last in handovers if last and last[0].is_handover]
    )
    for goal, jumps in ("strokes", rows[:, 1] - rows[:, 0]), ("points", rows[:, 3] - rows[:, 2]):
        typical = np.sqrt(np.mean(jumps**2))
        print(f"{len(jumps)} handovers move by {interval(jumps)} {goal}, typically {typical:.1f}")


def main(file: str, count: str = "1000") -> None:
    for rules, size in ("queens", FITTED), ("wrap", FITTED), ("classic", int(count)):
        deals = range(FIRST_DEAL, FIRST_DEAL + size)
        played = games((Setting(number, rules) for number in deals), Path(file))
        scores, wins = np.array([(game.score, 100 * game.win) for game in played]).T
        print(f"{rules}, {len(deals)} deals: score {interval(scores)}, wins {interval(wins, 1)}%")
    print("Classic: in each fifth, the mean estimate, and the result less the estimate.")
    calibration(played[FITTED:])


if __name__ == "__main__":
    main(*sys.argv[1:])
