"""The solver, which sees the order of the stock."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from golf_solitaire.engine.protocol import Answer, position_numbers
from golf_solitaire.engine.questions import ask
from golf_solitaire.game import drawing
from golf_solitaire.game.deals import Layout
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Move, Position
from golf_solitaire.game.validation import layout_of, one_deck_layout

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]


@dataclass(frozen=True, slots=True)
class Solution:
    """A line that plays to the end of the game, and the score it reaches.

    `proved` says that no line scores better, and always holds for one deck. On two decks the
    verdict is "unknown" when the search neither found a win nor ruled one out.
    """

    verdict: Verdict
    score: int
    proved: bool
    moves: tuple[Move, ...]

    def __repr__(self) -> str:
        kind = "best score" if self.proved else "score"
        return f"<Solution {self.verdict}: {kind} {self.score} in {len(self.moves)} moves>"

    def _repr_html_(self) -> str:
        row = (self.verdict, self.score, "yes" if self.proved else "no", " ".join(self.moves))
        return drawing.table([("Verdict", "Score", "Proved best", "Moves"), row])


def solve(position: Position) -> Solution:
    """The best line from `position`. On one deck, it draws only when every play scores worse."""
    return _search(position, _smallest_layout(position))


def best_score(position: Position) -> int:
    """The exact best score of a one-deck position, without the cost of finding its line."""
    if (layout := _smallest_layout(position)).decks > 1:
        raise GolfError("The best score is exact for one deck only: solve two decks for a line")
    return ask("quick_score", position_numbers(position, layout)).whole()


def proves_winnable(position: Position) -> bool:
    """A quick check. If it holds, `solve` finds a win; for one deck, also the reverse."""
    return ask("quick_score", position_numbers(position, layout_of(position))).whole() <= 0


def find_win(position: Position) -> Solution:
    """As `solve`, but on two decks content with the first win, which is far quicker."""
    return _search(position, layout_of(position), any_win=True)


def read_solution(answer: Answer) -> Solution:
    score, floor = answer.whole(), answer.whole()
    verdict: Verdict = "winnable" if score <= 0 else "unwinnable" if floor > 0 else "unknown"
    return Solution(verdict, score, score == floor, answer.moves())


def _smallest_layout(position: Position) -> Layout:
    """One deck's if possible: in mid-game, a house layout of nine columns looks like two decks."""
    layout = layout_of(position)
    return layout if layout.decks == 1 else one_deck_layout(position) or layout


def _search(position: Position, layout: Layout, *, any_win: bool = False) -> Solution:
    return read_solution(ask("solve", [*position_numbers(position, layout), any_win]))
