"""Learn to beat the player `tips` with NumPy alone, in about a minute. Needs the extra `gym`.

    python examples/learn.py [ROUNDS] [DEALS TO TEST ON]

A player's only choice is where to stop and draw. So play many games, and fit the score to expect
at a stop to its features, taking the value of the best stop after the draw as the truth. Then play
by that fit, and fit again. The finished player also looks one draw ahead.
"""

import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads gain nothing on matrices this small.

import gymnasium
import numpy as np

import golf_solitaire as golf
from golf_solitaire.env import observe

GAMES, DRAWS, FEATURES = 1024, 16, 42
STEPS, MEMORY = 45, 0.8  # The steps in a round, and the weight that earlier rounds keep.
# A card is its rank from 1, and 0 is none. Under classic rules nothing goes on a king.
CARDS = np.arange(14)
FITS = (abs(CARDS[:, None] - CARDS) == 1) & (CARDS[:, None] % 13 > 0) & (CARDS > 0)  # [top, card]
ONE_HOT, TAKES = np.eye(14, dtype=np.float32)[:, 1:], FITS[1:, 1:].astype(np.float32)


def runs(observations):
    """Every run on offer, the empty one too: its game, its first action, and the columns left."""
    game, columns = np.arange(len(observations)), observations[:, :35].reshape(-1, 7, 5)
    top, first, found = observations[:, 35], np.zeros_like(game), []
    while len(game):
        found.append((game, first, columns))
        run, column = FITS[top[:, None], columns[:, :, 0]].nonzero()
        game, first, columns = game[run], np.where(first[run], first[run], column + 1), columns[run]
        played = np.arange(len(run)), column
        top = columns[played][:, 0]
        columns[played] = columns[played][:, [1, 2, 3, 4, 0]] * [1, 1, 1, 1, 0]
    return map(np.concatenate, zip(*found, strict=True))


def features(columns, stock):
    """The cards that are left and those that are free, set against the cards that take them."""
    ranks = ONE_HOT.take(columns.T, axis=0).sum(axis=1)  # [depth, stop, rank]
    left, free, heights = ranks.sum(axis=0), np.minimum(ranks[0], 1), (columns > 0).sum(axis=2)
    from_stock, from_table = stock @ TAKES, left @ TAKES
    totals = [
        free,
        free * from_stock,
        np.minimum(free @ TAKES.T, 1) * stock,
        free * (free @ TAKES),
        np.minimum(ranks[1], 1),
        left * (from_stock == 0),
        left * from_stock,
        left * from_table,
        left**2,
        np.maximum(left - from_stock, 0),
        np.maximum(left - from_stock - from_table, 0),
        left / (1 + from_stock + from_table / 2),
        FITS[columns[:, :, :-1], columns[:, :, 1:]].sum(axis=2),
        heights**2,
        heights > 0,
    ]
    sums = [each @ np.ones(each.shape[1], np.float32) for each in totals]
    return np.column_stack([left, stock, *sums, left.sum(axis=1) ** 2 / 10])


def best_stops(weights, observations):
    """For each game: the action towards its best stop, and that stop's features and value."""
    game, first, columns = runs(observations)
    stock = observations[game, 36:]
    table, draws = features(columns, stock.astype(np.float32)), stock.sum(axis=1)
    values = np.where(columns.any(axis=(1, 2)), np.vecdot(table, weights[draws]), -draws)
    order = np.lexsort([values, game])
    best = order[np.searchsorted(game[order], np.arange(len(observations)))]
    return first[best], table[best], values[best]


def learn(rounds):
    """Weights for each number of draws left. At first, and with none left, each card costs 1."""
    games = gymnasium.make_vec("golf_solitaire.env:Golf-v0", GAMES)
    weights = np.zeros((DRAWS + 1, FEATURES))
    weights[:, :13] = 1
    # The sums that least squares needs: each feature times each other, and times the target.
    sums = np.zeros((DRAWS + 1, FEATURES, FEATURES + 1))
    actions, table, _ = best_stops(weights, games.reset(seed=1)[0])
    is_over = np.zeros(GAMES, bool)
    for _ in range(rounds):
        sums *= MEMORY
        for _ in range(STEPS):
            drew = (actions == 0) & ~is_over  # The step after a game's last only deals again.
            stops = table
            observations, _, is_over, _, _ = games.step(actions)
            actions, table, values = best_stops(weights, observations)
            rows, draws = np.column_stack([stops, values]), observations[:, 36:].sum(axis=1) + 1
            for count in range(1, DRAWS + 1):
                chosen = rows[drew & (draws == count)]
                sums[count] += chosen[:, :-1].T @ chosen
        weights[1:] = np.linalg.solve(sums[1:, :, :-1] + np.eye(FEATURES), sums[1:, :, -1:])[..., 0]
    return weights


def looking_ahead(weights, observation):
    """The action towards the stop that is best on average, over the cards that could be drawn."""
    stock = observation[36:]
    if not stock.any():
        return best_stops(weights, observation[None])[0][0]
    (_, first, columns), ranks = runs(observation[None]), stock.nonzero()[0]
    after = np.empty((len(columns), len(ranks), 49), np.int8)
    after[..., :35] = columns.reshape(-1, 1, 35)
    after[..., 35], after[..., 36:] = ranks + 1, stock - ONE_HOT[ranks + 1]
    values = best_stops(weights, after.reshape(-1, 49))[2].reshape(after.shape[:2])
    return first[np.where(columns.any(axis=(1, 2)), values @ stock[ranks], -np.inf).argmin()]


if __name__ == "__main__":
    rounds, deals = map(int, sys.argv[1:] or (40, 1000))
    weights = learn(rounds)

    def learned(seen):
        if len(seen.legal_moves) == 1:
            return seen.legal_moves[0]
        return str(looking_ahead(weights, observe(seen)) or "d")

    # It trained on random deals of up to 19 digits, so it has seen none of these.
    print(golf.study(range(1, deals + 1), [learned, golf.players.tips], jobs=1))
