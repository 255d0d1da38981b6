"""The Gymnasium environments, making random legal moves, against CartPole."""

import random
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

import gymnasium
import numpy as np

from benchmarks.speed.tables import Row, Timed, table

GOLF, POLE = "golf_solitaire.env:Golf-v0", "CartPole-v1"
BATCH_STEPS = 2000
METHOD = """\
Random legal moves, with resets, against CartPole-v1. A batch's time leaves out compiling and
choosing actions."""


def single(name: str, steps: range) -> Timed:
    env, chance = gymnasium.make(name), random.Random(1)
    began = time.process_time()
    _, info = env.reset(seed=steps.start)
    for _ in steps:
        legal = info["action_mask"].nonzero()[0].tolist() if name == GOLF else (0, 1)
        _, _, terminated, truncated, info = env.step(chance.choice(legal))
        if terminated or truncated:
            _, info = env.reset()
    return Timed(time.process_time() - began)


def batched(name: str, games: range) -> Timed:
    gymnasium.make_vec(name).reset()  # This compiles, once in each process.
    envs = gymnasium.make_vec(name, len(games), vectorization_mode="vector_entry_point")
    chance, began = np.random.default_rng(1), time.process_time()
    _, info = envs.reset(seed=games.start)  # It counts, since it shuffles deals ahead of time.
    seconds = time.process_time() - began
    for _ in range(BATCH_STEPS):
        legal = info["action_mask"] if name == GOLF else np.ones((len(games), 2), np.int8)
        actions = (legal * chance.integers(1, 2**15, legal.shape, np.int16)).argmax(axis=1)
        began = time.process_time()
        *_, info = envs.step(actions)
        seconds += time.process_time() - began
    return Timed(seconds)


def report(_: Namespace) -> Iterator[str]:
    work = [
        ("One, by steps", (1000, 50_000), single),
        (f"{BATCH_STEPS:,} steps, by environments", (256, 4096), batched),
    ]
    rows = (Row(*row, partial(steps, GOLF), partial(steps, POLE)) for *row, steps in work)
    return table("The Gymnasium environment", METHOD, "Size", rows)
