"""Fit the rough odds to the caddie's own games, and write the numbers into the engine.

    python -m scripts.fit_odds GAMES.jsonl

The file keeps the games, and any that it lacks are played. Rebuild the module afterwards.
"""

import sys
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.window_games import Game, Setting, games
from golf_solitaire.engine.kernels.caddie import window_fit
from golf_solitaire.engine.kernels.caddie.window_odds import stroke_terms, terms_of

RULES = ("classic", "queens", "classic", "wrap")
# House layouts whose stock or table is too large for the shortlist at the deal.
LAYOUTS = (
    *("3x3", "10x4", "4x7", "9x4", "6x5", "8x5", "5x4", "10x3", "7x7"),
    *("8x4", "9x5", "7x4", "8x6", "7x6", "6x3", "10x5", "5x6"),
)
# Two decks from the deal, two decks after careless play, and house layouts.
SETTINGS = [
    setting
    for number, rules, layout in zip(range(1, 149), cycle(RULES), cycle(LAYOUTS))
    for setting in (
        Setting(number, rules),
        Setting(500 + number, rules, carelessness=1),
        Setting(750 + number, rules, carelessness=4),
        Setting(number, rules, layout, carelessness=int(number % 3 == 0)),
    )
]
SETTINGS += [Setting(number, rules) for number in range(1001, 1151) for rules in sorted({*RULES})]

MODULE = '''\
"""The weights of the terms in `window_odds.py`. `scripts/fit_odds.py` writes this file."""

LEFT = {}
SPARED = {}
WIN = {}
STROKES = {}
LOG_ODDS = {:.3f}
# The root-mean-square differences from the close estimate, where that takes over.
SCORE_ERROR, WIN_ERROR = {:.1f}, {:.2f}
'''


class Choices:
    """Every choice in some games, as arrays."""

    def __init__(self, played: list[Game]) -> None:
        rows = [(game, choice) for game in played for choice in game.choices()]
        self.terms = np.array([terms_of(it.view, it.cost) for _, it in rows])
        self.cards = np.array([it.view.heights.sum() for _, it in rows])
        self.stock = np.array([it.view.unseen.sum() for _, it in rows])
        self.luck = np.array([it.luck for _, it in rows])
        self.is_handover = np.array([it.is_handover for _, it in rows])
        self.score, self.win = np.array([(game.score, game.win) for game, _ in rows]).T
        self._games = [game for game, _ in rows]

    def to_the_end(self, amounts: np.ndarray) -> np.ndarray:
        """For each choice, the sum of `amounts` from it to the end of its game."""
        sums = amounts.copy()
        for row in reversed(range(len(sums) - 1)):
            sums[row] += sums[row + 1] * (self._games[row] is self._games[row + 1])
        return sums


def logistic(numbers: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-numbers.clip(-30, 30)))


def regress(terms: np.ndarray, results: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(terms, results, rcond=None)[0]


def fit_chance(terms: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances = logistic(terms @ weights)
        weights += regress(terms.T * chances * (1 - chances) @ terms, terms.T @ (wins - chances))
    return weights


def scores_of(choices: Choices, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The expected scores under the weights of both shares, and their derivatives."""
    shares = logistic(weights @ choices.terms.T)
    parts = shares * (choices.cards, -choices.stock)
    return parts.sum(0), np.hstack([choices.terms * it[:, None] for it in parts * (1 - shares)])


def fit_score(choices: Choices, scores: np.ndarray) -> np.ndarray:
    """Least squares, by short Gauss-Newton steps from a fit of each share alone."""
    shares = scores.clip(0) / choices.cards, -scores.clip(None, 0) / choices.stock
    weights = np.array([fit_chance(choices.terms, share.clip(0, 1)) for share in shares])
    for _ in range(60):
        expected, derivatives = scores_of(choices, weights)
        weights += 0.3 * regress(derivatives, scores - expected).reshape(weights.shape)
    return weights


def main(file: str) -> None:
    choices = Choices(games(SETTINGS, Path(file)))
    terms, luck, score = choices.terms, choices.luck, choices.score

    # The luck of a draw is a random change of cost. So a first fit shows what a unit of cost is
    # worth, in log-odds and in strokes. The second has the luck taken out of the results.
    chances = logistic(terms @ fit_chance(terms, choices.win))
    swings = choices.to_the_end(luck * chances * (1 - chances))[:, None]
    log_odds = regress(swings, choices.win - chances)
    win = fit_chance(terms, choices.win - swings @ log_odds)

    swings = np.array(list(map(stroke_terms, choices.stock, chances))) * luck[:, None]
    swings, expected = choices.to_the_end(swings), scores_of(choices, fit_score(choices, score))[0]
    strokes = regress(swings, score - expected)
    shares = fit_score(choices, score - swings @ strokes)

    # The caddie takes the move of least cost, so a higher cost must never have better odds.
    assert log_odds[0] < 0 < strokes.min()
    gaps = scores_of(choices, shares)[0] - score, logistic(terms @ win) - choices.win
    errors = (np.sqrt(np.mean(gap[choices.is_handover] ** 2)) for gap in gaps)
    weights = (tuple(each.round(3).tolist()) for each in (*shares, win, strokes))
    Path(window_fit.__file__).write_text(text := MODULE.format(*weights, *log_odds, *errors))
    print(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
