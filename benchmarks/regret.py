"""How far a study's regret is from that of exact reviews, and how many games it saves.

python -m benchmarks.regret [DEALS] [DEALS WITH EXACT REVIEWS]
"""

import sys

import numpy as np

import golf_solitaire as golf

PLAYERS = ("simple", "tips")
SCORED = 20_000


def by_player(rows, field):
    return np.array([row[field] for row in rows]).reshape(-1, len(PLAYERS))


def exact_regret(number, player):
    start = position = golf.deal(number)
    moves = []
    while not position.is_over:
        moves.append(getattr(golf.players, player)(position.visible))
        position = position.play(moves[-1])
    return golf.review(start, moves, exact=True).decision_cost


def main(deals=80, checked=10):
    scores = by_player(golf.study(range(1, SCORED + 1), PLAYERS), "score")
    regrets = by_player(golf.study(range(1, deals + 1), PLAYERS, regret=True, jobs=1), "regret")
    print("| Of | Regret | Its deviation | The score's deviation | Games saved |")
    for name, weights in ("simple", (1, 0)), ("tips", (0, 1)), ("tips minus simple", (-1, 1)):
        regret, score = regrets @ weights, (scores @ weights).std(ddof=1)
        spread = regret.std(ddof=1)
        saved = (score / spread) ** 2
        print(f"| {name} | {regret.mean():.2f} | {spread:.2f} | {score:.2f} | {saved:.1f}× |")

    exact = [[exact_regret(number, each) for each in PLAYERS] for number in range(1, checked + 1)]
    gaps = regrets[:checked] - exact
    error = gaps.mean(axis=1).std(ddof=1) / checked**0.5
    print(f"Bias {gaps.mean():+.3f} ± {error:.3f}; the worst game is {abs(gaps).max():.2f} out")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
