"""What a command reads, and what it answers.

A command is a pure function from saved games, a request, the time and chance to changes to store.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.play.game import Game, Summary
from golf_solitaire.club.play.rounds import Round, Scorecard
from golf_solitaire.club.settings import Choices


class SavedGames(Protocol):
    """One player's stored things. Asking for a game or a round that is not there is refused."""

    @property
    def choices(self) -> Choices: ...

    def game(self, game_id: str) -> Game: ...

    def scorecard(self, round_id: str) -> Scorecard: ...

    def open_games(self) -> Sequence[Summary]:
        """The last touched first."""

    def rounds_in_progress(self) -> Sequence[Scorecard]:
        """The last touched first."""

    def families(self, ids: Collection[str]) -> dict[str, list[Copy]]: ...

    def families_holding(self, ids: Collection[str]) -> dict[str, list[Copy]]:
        """Those that have a game or a round with one of these ids."""

    def drills(self) -> list[Drill]: ...


@dataclass
class Changes:
    """To be stored all together or not at all. A changed round comes with one of its holes."""

    games: list[Game] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    # The ids of games that become the latest, in order. The last is the one to come back to.
    touched: list[str] = field(default_factory=list)
    # Ids of what lives on, whole, under another id.
    dropped_games: list[str] = field(default_factory=list)
    dropped_rounds: list[str] = field(default_factory=list)
    choices: Choices | None = None
    # All of them, if any has changed.
    drills: list[Drill] = field(default_factory=list)

    def add(self, other: "Changes") -> None:
        """Take in the changes to another family."""
        self.games += other.games
        self.rounds += other.rounds
        self.touched += other.touched
        self.dropped_games += other.dropped_games
        self.dropped_rounds += other.dropped_rounds

    def __bool__(self) -> bool:
        return bool(self.games or self.touched or self.drills) or self.choices is not None
