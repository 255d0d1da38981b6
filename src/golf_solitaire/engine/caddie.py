"""The caddie: the best move, and the odds of every move, without seeing the order of the stock."""

from dataclasses import dataclass, field

from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.protocol import Answer, Progress, position_numbers
from golf_solitaire.engine.questions import ask, ask_exactly, require_numba
from golf_solitaire.game import drawing
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Move, Position, Visible
from golf_solitaire.game.validation import layout_of

__all__ = ["Advice", "Goal", "Odds", "advise", "best_value", "odds"]


@dataclass(frozen=True, slots=True)
class Advice:
    """Each legal move's expected score or chance of winning, and the standard error of that.

    With `rough`, the table is too large for a close estimate, and the values are fitted to how the
    caddie's own games turn out. `certain` marks each chance that is proved to be 0 or 1, so it
    marks nothing when the goal is the score.
    """

    best: Move
    values: dict[Move, float]
    errors: dict[Move, float]
    exact: bool
    at_least: bool = False  # Always false: no method gives only a bound.
    certain: dict[Move, bool] = field(default_factory=dict)
    rough: bool = False

    def __repr__(self) -> str:
        return f"<Advice {self.best}: {self.values[self.best]:z.2f}, {self._kind}>"

    def _repr_html_(self) -> str:
        rows = (
            (move, f"{value:z.2f}", "best" * (move == self.best))
            for move, value in self.values.items()
        )
        return drawing.table([("Move", f"Value ({self._kind})", ""), *rows])

    @property
    def _kind(self) -> str:
        return "exact" if self.exact else "a rough estimate" if self.rough else "an estimate"


@dataclass(frozen=True, slots=True)
class Odds:
    """Each legal move's worth to a player aiming at score, and to one aiming to win."""

    best: Move  # aiming at score
    score: dict[Move, float]
    win: dict[Move, float]
    exact: bool
    certain: dict[Move, bool]  # as in Advice


def advise(
    visible: Visible,
    goal: Goal = Goal.SCORE,
    *,
    exact: bool = False,
    progress: Progress | None = None,
) -> Advice:
    """The best move for a goal. Equal chances of winning are settled by expected score.

    The answer is exact when that is quick, and otherwise an estimate. `exact=True` insists, which
    at the deal takes seconds and gigabytes, or raises NotEnoughMemoryError. Exact work calls
    `progress` with the share done, and stops if that raises.
    """
    question = [*_numbers(visible), Goal(goal) is Goal.WIN, True]
    answer = ask_exactly("advise", question, progress) if exact else ask("advise", question)
    return _read_advice(answer)


def odds(visible: Visible) -> Odds:
    """Both goals at once, at playing speed."""
    score, win = advise(visible), _read_advice(ask("advise", [*_numbers(visible), True, False]))
    return Odds(score.best, score.values, win.values, score.exact, win.certain)


def best_value(visible: Visible, goal: Goal, progress: Progress) -> float:
    """The exact lowest expected score or highest chance of winning, worked out on one thread."""
    require_numba()
    from golf_solitaire.engine.native import exact

    return exact.best_value(_numbers(visible), goal is Goal.WIN, progress)


def _numbers(visible: Visible) -> list[int]:
    """Raises GolfError unless the caddie can advise a move."""
    position = Position(visible.columns, visible.waste, visible.unseen, visible.rules)
    numbers = position_numbers(position, layout_of(position))
    if position.is_over:
        raise GolfError("The game is over, so there is no move to advise")
    return numbers


def _read_advice(answer: Answer) -> Advice:
    moves, best, exact, rough = answer.moves(), answer.move(), answer.flag(), answer.flag()
    values, errors = ({move: answer.number() for move in moves} for _ in range(2))
    certain = {move: answer.flag() for move in moves}
    return Advice(best, values, errors, exact, certain=certain, rough=rough)
