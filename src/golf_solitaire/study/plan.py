"""What a study covers, and the batches that it is played in."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules
from golf_solitaire.study.players import PLAYERS, Job, Outcomes

# Outcomes are rounded at once, so that a study resumed from its CSV adds up the same numbers.
DECIMALS = 4


class Entry(NamedTuple):
    """A row of the study's table."""

    rules: Rules
    player: str


class Batch(NamedTuple):
    deals: range
    outcomes: dict[Entry, Outcomes]
    seconds: dict[Entry, float]


@dataclass(frozen=True)
class Plan:
    deals: range
    entries: tuple[Entry, ...]
    decks: int
    goal: Goal

    @classmethod
    def of(
        cls,
        deals: range,
        rules: Iterable[Rules],
        players: Iterable[str],
        decks: int = 1,
        goal: Goal = Goal.SCORE,
    ) -> "Plan":
        """A plan whose entries are in a fixed order, however the options were given."""
        chosen, names = set(rules), {name.lower() for name in players}
        for name in sorted(names):
            if name not in PLAYERS:
                raise GolfError(f"Unknown player {name!r}: choose {', '.join(PLAYERS)}")
            if decks not in PLAYERS[name].batch:
                raise GolfError(f"The {name} player cannot play {decks} decks")
        entries = (Entry(*pair) for pair in product(Rules, PLAYERS))
        wanted = (entry for entry in entries if entry.rules in chosen and entry.player in names)
        return cls(deals, tuple(wanted), decks, goal)

    @property
    def size(self) -> int:
        """How many deals there are, which can be too many for `len`."""
        return self.deals.stop - self.deals.start

    def batches(self, skip: int) -> Iterator[range]:
        step = min(PLAYERS[entry.player].batch[self.decks] for entry in self.entries)
        for first in self.deals[skip::step]:
            yield range(first, min(first + step, self.deals.stop))

    def play(self, deals: range, progress: Callable[[float], None] = lambda _: None) -> Batch:
        batch = Batch(deals, {}, {})
        for entry in self.entries:
            progress(0)
            began = time.perf_counter()
            job = Job(deals, entry.rules, self.decks, self.goal, progress)
            batch.outcomes[entry] = [
                (round(score, DECIMALS), round(cleared, DECIMALS))
                for score, cleared in PLAYERS[entry.player].play(job)
            ]
            batch.seconds[entry] = time.perf_counter() - began
        return batch
