"""What a study covers, and the batches that it is played in."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, TypeAlias

from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.deals import LAYOUTS, Layout, Start
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules
from golf_solitaire.study.job import DECIMALS, Job, Outcome, Outcomes, Player
from golf_solitaire.study.own import Choose, OwnPlay, PlayerError, imported, own_player
from golf_solitaire.study.players import PLAYERS

# Each is a built-in player's name, MODULE:FUNCTION, or a function.
Players: TypeAlias = Iterable[str | Choose] | Mapping[str, str | Choose]

# A player's name must stay plain text in a CSV file, and in a spreadsheet that opens it.
NAME = re.compile(r"\w[\w .:+-]{0,79}")
# A house layout can be far slower to solve, and a player of the user's own can be any speed.
HOUSE_BATCH, FEWEST_BATCHES = 25, 64
# A study of one batch with at most this many deals is over before native code would have loaded.
BRIEF = 250


class Entry(NamedTuple):
    """A row of the study's table."""

    rules: Rules
    player: str


class Batch(NamedTuple):
    deals: Sequence[int]
    outcomes: dict[Entry, Outcomes]
    seconds: dict[Entry, float]
    failure: PlayerError | None = None  # On the deal after these.

    def rows(self) -> Iterator[tuple[int, Entry, Outcome]]:
        for index, deal in enumerate(self.deals):
            for entry, outcomes in self.outcomes.items():
                yield deal, entry, outcomes[index]


@dataclass(frozen=True)
class Plan:
    deals: Sequence[int]
    entries: tuple[Entry, ...]
    players: dict[str, Player]
    layout: Layout
    start: Start
    goal: Goal
    regret: bool = False
    is_brief: bool = False

    @classmethod
    def of(
        cls,
        deals: Sequence[int],
        rules: Iterable[Rules],
        players: Players,
        layout: Layout = LAYOUTS[1],
        start: Start = Start.CARD,
        goal: Goal = Goal.SCORE,
        regret: bool = False,
    ) -> "Plan":
        """A plan whose entries are in a fixed order, however the options were given."""
        chosen, named = set(rules), _named(players)
        if not (chosen and named):
            raise GolfError("A study needs at least one rule set and one player")
        for name, player in named.items():
            if layout.decks not in player.batch:
                raise GolfError(f"The {name} player cannot play {layout.decks} decks")
            if not (player.plays_house_layouts or layout in LAYOUTS.values()):
                raise GolfError(f"The {name} player cannot play the {layout} layout")
        names = [name for name in PLAYERS if name in named] + sorted(named.keys() - PLAYERS)
        entries = (Entry(*pair) for pair in product(Rules, names) if pair[0] in chosen)
        plan = cls(deals, tuple(entries), named, layout, start, goal, regret)
        return replace(plan, is_brief=plan.size <= min(BRIEF, plan._batch_size))

    @property
    def size(self) -> int:
        """How many deals there are, which can be too many for `len`."""
        deals = self.deals
        return deals.index(deals[-1]) + 1 if isinstance(deals, range) else len(deals)

    @property
    def for_workers(self) -> "Plan":
        """Without its deals, which would otherwise all travel with every batch."""
        return replace(self, deals=())

    @property
    def own_plays(self) -> list[OwnPlay]:
        return [each.play for each in self.players.values() if isinstance(each.play, OwnPlay)]

    @property
    def has_house_rules(self) -> bool:
        return self.layout not in LAYOUTS.values() or self.start is not Start.CARD

    @property
    def title(self) -> str:
        setting = "one deck" if self.layout.decks == 1 else "two decks"
        setting += f" laid out {self.layout}" * (self.layout not in LAYOUTS.values())
        setting += ", starting on an empty waste" * (self.start is Start.EMPTY)
        if isinstance(self.deals, range) and self.deals.step == 1:
            return f"Golf, {setting}, deals {self.deals[0]:,} to {self.deals[-1]:,}"
        return f"Golf, {setting}, chosen deals: {self.size:,}"

    @property
    def _batch_size(self) -> int:
        step = min(player.batch[self.layout.decks] for player in self.players.values())
        if self.layout not in LAYOUTS.values():
            step = min(step, HOUSE_BATCH)
        if self.own_plays:
            step = min(step, self.size // FEWEST_BATCHES + 1)
        return 1 if self.regret else step  # A review takes about a second.

    def batches(self, skip: int) -> Iterator[Sequence[int]]:
        step = self._batch_size
        for first in range(skip, self.size, step):
            yield self.deals[first : first + step]

    def play(
        self, deals: Sequence[int], progress: Callable[[float], None] = lambda _: None
    ) -> Batch:
        """If a player fails, the batch ends before that deal."""
        outcomes, seconds, failure = dict[Entry, Outcomes](), dict[Entry, float](), None
        for entry in self.entries:
            progress(0)
            began, outcomes[entry] = time.perf_counter(), []
            job = Job(deals, entry.rules, self.layout, self.start, self.goal, self.regret, progress)
            try:
                with natively(not self.is_brief):
                    for outcome in self.players[entry.player].play(job) if deals else ():
                        outcomes[entry].append(tuple([round(each, DECIMALS) for each in outcome]))
            except PlayerError as error:
                deals, failure = deals[: len(outcomes[entry])], error
            seconds[entry] = time.perf_counter() - began
        whole = {entry: played[: len(deals)] for entry, played in outcomes.items()}
        return Batch(deals, whole, seconds, failure)


def _named(players: Players) -> dict[str, Player]:
    named: dict[str, Player] = {}
    given = players.items() if isinstance(players, Mapping) else ((None, each) for each in players)
    for label, each in given:
        if isinstance(each, str) and ":" not in each:
            name, player = each.lower(), PLAYERS.get(each.lower())
            if player is None:
                choices = f"{', '.join(PLAYERS)} or MODULE:FUNCTION"
                raise GolfError(f"Unknown player {each!r}: choose {choices}")
            name = label or name
        elif isinstance(each, str):
            name = label or each
            player = own_player(name, imported(each))
        else:
            name = label or getattr(each, "__name__", type(each).__name__).strip("<_>")
            is_top_level = getattr(each, "__qualname__", "").isidentifier()
            player = own_player(name, each, is_anonymous=not (label or is_top_level))
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise GolfError(
                f"{name!r} is not a name: use up to 80 letters, digits, spaces and .:+-"
            )
        if named.setdefault(name, player) != player:
            raise GolfError(f"Two players are called {name}: give them as {{name: player}}")
    return named
