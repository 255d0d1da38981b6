"""The Gymnasium environments against CartPole, and the players and `deal` against a release.

python -m benchmarks.env [PYTHON]

PYTHON is an interpreter that has another release installed. Each pair is timed in turns, in
processor time.
"""

import pickle
import random
import subprocess
import sys
import time

import gymnasium
import numpy as np

GOLF, POLE = "golf_solitaire.env:Golf-v0", "CartPole-v1"
TURNS, GAMES = 20, 4096

# Run by each interpreter. For each line that it reads, it times more deals that are new to it.
CALLS = """
import itertools, pickle, sys, time
import golf_solitaire as golf

numbers = itertools.count(700_001)
golf.players.simple(golf.deal(1).visible)
for _ in sys.stdin:
    deals, timings = list(itertools.islice(numbers, 15)), {}
    began = time.process_time()
    starts = [golf.deal(number) for number in deals]
    timings["deal"] = time.process_time() - began, [golf.format_board(each) for each in starts]
    for player in golf.players.simple, golf.players.tips:
        seen = []
        for position in starts:
            while not position.is_over:
                seen.append(position.visible)
                position = position.play(player(seen[-1]))
        began = time.process_time()
        moves = list(map(player, seen))
        timings[player.__name__] = time.process_time() - began, moves
    pickle.dump(timings, sys.stdout.buffer)
    sys.stdout.flush()
"""


def single(name, steps=2000):
    """Yields the seconds that a step took in each turn, with resets and the choice of an action."""
    env, chance = gymnasium.make(name), random.Random(1)
    _, info = env.reset(seed=1)
    while True:
        began = time.process_time()
        for _ in range(steps):
            legal = info["action_mask"].nonzero()[0].tolist() if name == GOLF else (0, 1)
            _, _, terminated, truncated, info = env.step(chance.choice(legal))
            if terminated or truncated:
                _, info = env.reset()
        yield (time.process_time() - began) / steps


def batched(name, steps=500):
    """The same without the choice of actions, which would take as long as the step."""
    games = gymnasium.make_vec(name, GAMES, vectorization_mode="vector_entry_point")
    gymnasium.make_vec(name).reset()  # Compiling takes over a second, once in each process.
    chance, began = np.random.default_rng(1), time.process_time()
    _, info = games.reset(seed=1)  # It counts, since it shuffles deals ahead of time.
    seconds = time.process_time() - began
    while True:
        for _ in range(steps):
            legal = info["action_mask"] if name == GOLF else np.ones((GAMES, 2), np.int8)
            actions = (legal * chance.integers(1, 2**15, legal.shape, np.int16)).argmax(axis=1)
            began = time.process_time()
            *_, info = games.step(actions)
            seconds += time.process_time() - began
        yield seconds / steps / GAMES
        seconds = 0


def against_cartpole(label, timer):
    turns = zip(range(TURNS), timer(GOLF), timer(POLE), strict=False)
    _, golf, pole = np.mean(list(turns), axis=0)
    print(f"{label}: {1 / golf:,.0f} steps a second, {pole / golf:.2f} times CartPole's")


def against_release(python):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", CALLS], **pipes) as ours,
        subprocess.Popen([python, "-c", CALLS], **pipes) as theirs,
    ):
        turns = [(turn_of(ours), turn_of(theirs)) for _ in range(TURNS)]
    for name in turns[0][0]:
        assert all(new[name][1] == old[name][1] for new, old in turns), f"{name} has changed"
        count = sum(len(new[name][1]) for new, _ in turns)
        new, old = (sum(turn[side][name][0] for turn in turns) for side in (0, 1))
        print(f"{name}: {new / count * 1e6:.1f} µs a call, {old / new:.1f} times as fast")


def turn_of(process):
    process.stdin.write(b"\n")
    process.stdin.flush()
    return pickle.load(process.stdout)


if __name__ == "__main__":
    against_cartpole("One environment", single)
    against_cartpole(f"{GAMES:,} environments", batched)
    for python in sys.argv[1:]:
        against_release(python)
