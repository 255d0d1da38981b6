"""The coming deals of a batch of environments, shuffled ahead of time because that is quicker."""

from collections.abc import Iterable

import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray

from golf_solitaire.env.shuffles import shuffled
from golf_solitaire.env.task import Task
from golf_solitaire.game.cards import DECK

AHEAD = 32


class Dealer:
    """A queue of deals for each game: those that a single environment with its seed would draw."""

    def __init__(self, task: Task, games: int) -> None:
        self._task = task
        self._generators: dict[int, np.random.Generator] = {}
        self._taken = np.full(games, AHEAD)
        # The queues lie end to end. A deal's cards are one item, so that they are copied as one.
        self._places = np.empty(games * AHEAD, np.int64)
        self._cards = np.empty(games * AHEAD, f"V{len(DECK) * task.layout.decks}")

    def seed(self, seeds: Iterable[tuple[int, int | None]]) -> None:
        """Takes pairs of a game and its seed. With None, a game goes on with its generator."""
        for game, seed in seeds:
            if seed is not None or game not in self._generators:
                self._generators[game], self._taken[game] = seeding.np_random(seed)[0], AHEAD

    def take(self, games: NDArray[np.intp]) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
        """The next deal of each game: its place in the task's deals, and a row of its cards."""
        if (taken := self._taken[games]).max() == AHEAD:
            self._refill()
            taken[:] = 0
        self._taken[games] = taken + 1
        heads = games * AHEAD + taken
        return self._places[heads], self._cards[heads].view(np.int8).reshape(len(games), -1)

    def _refill(self) -> None:
        """Move what is left of each queue to its front, and fill the rest."""
        task, taken, slots = self._task, self._taken[:, None], np.arange(AHEAD)
        left, front = (slots >= taken).ravel(), (slots < AHEAD - taken).ravel()
        places = np.concatenate(
            [
                self._generators[game].integers(len(task.deals), size=count)
                for game, count in enumerate(self._taken.tolist())
            ]
        )
        cards = shuffled(task.deals_at(places), task.layout.decks)
        for queues, fresh in (self._places, places), (self._cards, cards.view(self._cards.dtype)):
            queues[front] = queues[left]
            queues[~front] = fresh.ravel()
        self._taken[:] = 0
