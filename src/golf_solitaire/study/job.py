"""What a study asks of a player, and what it gets back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.review import steps_of
from golf_solitaire.game.deals import Layout, Start, deal
from golf_solitaire.game.position import Move, Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.study.positions import Positions

# A deal's score and whether it was cleared, or the expected score and the chance. The regret
# follows where it was asked for, and the player has one.
Outcome: TypeAlias = tuple[float, ...]
Outcomes: TypeAlias = list[Outcome]
# Outcomes are rounded at once, so that a study resumed from its CSV adds up the same numbers.
DECIMALS = 4


class Game(NamedTuple):
    start: Position
    moves: list[Move]
    score: int


class Job(NamedTuple):
    deals: Sequence[int]
    rules: Rules
    layout: Layout
    start: Start
    goal: Goal
    regret: bool
    # Long work calls this often, with its share done. It raises once the study is stopped.
    progress: Callable[[float], None]

    @property
    def is_numbered(self) -> bool:
        return not isinstance(self.deals, Positions)

    def opening(self, number: int) -> Position:
        if isinstance(self.deals, Positions):
            return replace(self.deals.at(number), rules=self.rules)
        return deal(
            number, self.rules, self.layout.decks, layout=str(self.layout), start=self.start
        )

    def play(self, number: int, choose: Callable[[Position, list[Move]], Move]) -> Game:
        """One game, move by move. `choose` is given the position, and the moves that led to it."""
        start = position = self.opening(number)
        moves: list[Move] = []
        while position.legal_moves:
            self.progress(0)
            moves.append(choose(position, moves))
            position = position.play(moves[-1])
        return Game(start, moves, position.score)

    def outcome(self, game: Game) -> Outcome:
        (outcome,) = finished([game.score])
        if not self.regret:
            return outcome
        steps = steps_of(game.start, game.moves, progress=self.progress)
        return *outcome, sum(step.cost for step in steps)


class Player(NamedTuple):
    play: Callable[[Job], Iterable[Outcome]]
    # For each number of decks that it plays, the deals to a job: under a second's worth, or 1.
    batch: dict[int, int]
    plays_house_layouts: bool = True


def finished(scores: Sequence[int]) -> Outcomes:
    return [(score, int(score <= 0)) for score in scores]
