"""The input and output of a command.

A command is a pure function. It takes the saved games, a request, the time and a source of
randomness, and returns the changes to store.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.history.lists import Lists
from golf_solitaire.club.play.game import Game, Summary
from golf_solitaire.club.play.rounds import Round, Scorecard
from golf_solitaire.club.settings import Choices


class SavedGames(Protocol):
    """One player's stored data. Asking for a missing game or round raises RefusedError."""

    @property
    def choices(self) -> Choices: ...

    @property
    def site_defaults(self) -> Mapping[str, Any]:
        """The publisher's settings, which hold wherever the player has made no choice."""

    def game(self, game_id: str) -> Game: ...

    def scorecard(self, round_id: str) -> Scorecard: ...

    def open_games(self) -> Sequence[Summary]:
        """The games to play on, the most recently used first. An abandoned round has none."""

    def rounds_in_progress(self) -> Sequence[Scorecard]:
        """The unfinished rounds, the most recently used first."""

    def families(self, ids: Collection[str]) -> dict[str, list[Copy]]: ...

    def families_holding(self, ids: Collection[str]) -> dict[str, list[Copy]]:
        """The families that have a game or a round with one of these ids."""

    def drills(self) -> list[Drill]: ...

    def lists(self) -> Lists: ...


@dataclass
class Changes:
    """What a command stores, in one transaction. A changed round needs one of its holes with it."""

    games: list[Game] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    # The ids of games that were just used, in order. The last is the one that the player returns
    # to.
    touched: list[str] = field(default_factory=list)
    # The ids to delete. A merge has kept their moves under other ids.
    dropped_games: list[str] = field(default_factory=list)
    dropped_rounds: list[str] = field(default_factory=list)
    choices: Choices | None = None
    # The whole list of drills if any has changed, and otherwise empty.
    drills: list[Drill] = field(default_factory=list)
    # Likewise all the lists, or none.
    lists: Lists = field(default_factory=dict)

    def add(self, other: "Changes") -> None:
        """Append the changes to another family."""
        self.games += other.games
        self.rounds += other.rounds
        self.touched += other.touched
        self.dropped_games += other.dropped_games
        self.dropped_rounds += other.dropped_rounds

    def __bool__(self) -> bool:
        return any((self.games, self.touched, self.drills, self.lists)) or self.choices is not None
