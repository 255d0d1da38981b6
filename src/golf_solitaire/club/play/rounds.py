"""A round: nine different deals on the same terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from golf_solitaire.club.play.game import Game, Instant, Kind, Summary, new_game
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.refusals import require
from golf_solitaire.club.settings import Level, Terms
from golf_solitaire.game.scoring import Scoring

HOLES = 9
PAR_PER_HOLE = 5


class RoundStatus(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Round:
    id: str
    terms: Terms
    winnable_only: bool
    deals: tuple[int, ...]
    started_at: Instant
    abandoned: bool = False
    # Set aside by a merge, in favour of the round with this id.
    fork_of: str | None = None
    # Of every hole, if the round was dealt by grade.
    grade: Level | None = None

    def __post_init__(self) -> None:
        require(len(self.deals) == len(set(self.deals)) == HOLES, "nine_deals")

    @property
    def like(self) -> tuple[object, ...]:
        """Equal for rounds that compare."""
        return *self.terms, self.winnable_only, self.grade

    def game_id(self, hole_number: int) -> str:
        # Fixed, so that a repeated request cannot deal a hole twice.
        return f"{self.id}-{hole_number}"

    def tee_off(self, hole_number: int, now: Instant) -> Game:
        deal = self.deals[hole_number - 1]
        game = new_game(self.game_id(hole_number), Kind.ROUND, deal, self.terms, now)
        return replace(game, grade=self.grade, round_id=self.id, hole_number=hole_number)


@dataclass(frozen=True)
class Scorecard:
    """A round with the holes dealt so far, in order."""

    round: Round
    holes: Sequence[Summary]

    @property
    def finished_holes(self) -> list[Summary]:
        """A stuck hole goes on the card as the player goes on, and the ninth as it stands."""
        is_over = len(self.holes) == HOLES and self.holes[-1].status is not Status.PLAYING
        return [hole for hole in self.holes if hole.closed or is_over]

    @property
    def status(self) -> RoundStatus:
        if len(self.finished_holes) == HOLES:
            return RoundStatus.FINISHED
        is_left = self.round.abandoned or self.round.fork_of
        return RoundStatus.ABANDONED if is_left else RoundStatus.PLAYING

    @property
    def played_at(self) -> Instant:
        return max(hole.acted_at for hole in self.holes)

    @property
    def total(self) -> int:
        return sum(hole.tally for hole in self.finished_holes)

    @property
    def par(self) -> int | None:
        return HOLES * PAR_PER_HOLE if self.round.terms.scoring is Scoring.GOLF else None

    @property
    def to_par(self) -> int | None:
        return self.total - PAR_PER_HOLE * len(self.finished_holes) if self.par else None

    @property
    def excellent(self) -> bool:
        lower_is_better = not self.round.terms.scoring.higher_is_better
        return self.status is RoundStatus.FINISHED and lower_is_better and self.total <= 0
