"""Learn to play with NumPy alone, in about a minute. Needs the extra `gym`.

    python examples/learn.py [GAMES A ROUND] [GAMES REVIEWED]

A player's only choice is where to stop and draw. So play many games, and fit the score to expect
at a stop to a few of its features: from the last draw backwards, each to the best stop of the draw
that followed. Then play by that fit, and fit again.
"""

import sys

import gymnasium
import numpy as np

import golf_solitaire as golf
from golf_solitaire.env import observe

ROUNDS, DRAWS, FEATURES = 2, 16, 17


def runs(columns, top):
    """Each line of actions that classic rules allow on `top`, with the columns that it leaves."""
    yield (), columns
    for index, column in enumerate(columns):
        if column and top != 13 and abs(column[0] - top) == 1:
            rest = (*columns[:index], column[1:], *columns[index + 1 :])
            for actions, left in runs(rest, column[0]):
                yield (index + 1, *actions), left


def features(columns):
    """The cards left of each rank, the ranks that are free, and the columns' shape."""
    left = np.bincount([rank - 1 for column in columns for rank in column], minlength=13)
    free = {column[0] for column in columns if column}
    squares = sum(len(column) ** 2 for column in columns)
    return [*left, len(free), squares, left.sum() ** 2 / 7, 1]


def best_run(weights, observation):
    """The actions to take before the next draw, and every stop's features, the best first."""
    cells = observation.tolist()
    columns = tuple(tuple(filter(None, cells[start : start + 5])) for start in range(0, 35, 5))
    stops = {left: actions for actions, left in runs(columns, cells[35])}
    table = np.array([features(left) for left in stops])
    order = np.argsort(table @ weights[sum(cells[36:])])
    return list(stops.values())[order[0]], table[order]


def play(env, weights):
    """A table of stops for each waste card of a game."""
    observation, _ = env.reset()
    tables, is_over = [], False
    while not is_over:
        actions, table = best_run(weights, observation)
        tables.append(table)
        for action in (*actions, 0):
            observation, _, is_over, _, _ = env.step(action)
    return tables


def learn(games):
    """Weights for each number of draws left. At first, and with none left, each card costs 1."""
    env = gymnasium.make("golf_solitaire.env:Golf-v0")
    env.reset(seed=1)
    weights, played = np.zeros((DRAWS + 1, FEATURES)), []
    weights[:, :13] = 1
    for _ in range(ROUNDS):
        played += [play(env, weights) for _ in range(games)]
        for left in range(1, DRAWS + 1):
            pairs = [game[DRAWS - left :][:2] for game in played if len(game) > DRAWS - left + 1]
            stops = [table[0] for table, _ in pairs]
            scores = [(following @ weights[left - 1]).min() for _, following in pairs]
            weights[left] = np.linalg.lstsq(stops, scores)[0]
    return weights


if __name__ == "__main__":
    games, reviewed = map(int, sys.argv[1:] or (3000, 10))
    weights = learn(games)

    def learned(seen):
        actions, _ = best_run(weights, observe(seen))
        return actions[0] if actions else "d"

    # It trained on random 19-digit deals, so it has seen none of these.
    print(golf.study(range(1, games // 3 + 1), [learned, "simple"]), end="\n\n")
    print(golf.study(range(1, reviewed + 1), learned, regret=True))
