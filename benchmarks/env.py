"""The Gymnasium environment's steps a second, under random legal play, with its resets.

python -m benchmarks.env
"""

import random
import time

import gymnasium

STEPS = 100_000


def steps_a_second(env, choose):
    chance, began = random.Random(1), time.process_time()
    _, info = env.reset(seed=1)
    for _ in range(STEPS):
        _, _, terminated, truncated, info = env.step(choose(chance, info))
        if terminated or truncated:
            _, info = env.reset()
    return STEPS / (time.process_time() - began)


if __name__ == "__main__":
    golf = steps_a_second(
        gymnasium.make("golf_solitaire.env:Golf-v0"),
        lambda chance, info: chance.choice(info["action_mask"].nonzero()[0].tolist()),
    )
    pole = steps_a_second(gymnasium.make("CartPole-v1"), lambda chance, _: chance.randrange(2))
    print(f"{golf:,.0f} steps a second, {golf / pole:.2f} times as many as CartPole-v1")
