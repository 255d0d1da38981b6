"""The caddie: the best move, and the odds of every move, without seeing the order of the stock."""

from collections.abc import Iterable
from dataclasses import dataclass

from golf_solitaire.engine.estimate import Estimator
from golf_solitaire.engine.exact import Progress, Sweep
from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Move, Position, Visible
from golf_solitaire.game.validation import validate

__all__ = ["Advice", "Goal", "Odds", "advise", "odds"]


@dataclass(frozen=True, slots=True)
class Advice:
    """Each legal move's expected score or chance of winning, and the standard error of that."""

    best: Move
    values: dict[Move, float]
    errors: dict[Move, float]
    exact: bool


@dataclass(frozen=True, slots=True)
class Odds:
    """Each legal move's worth to a player aiming at score, and to one aiming to win."""

    best: Move  # aiming at score
    score: dict[Move, float]
    win: dict[Move, float]
    exact: bool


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
    goal = Goal(goal)
    values, errors, is_exact = _weigh(visible, goal, exact, progress)
    best = _best_of(values, values, goal)
    if goal is Goal.WIN and len(best) > 1:
        still_working = progress and (lambda _: progress(1.0))
        scores, _, _ = _weigh(visible, Goal.SCORE, exact, still_working)
        best = _best_of(best, scores, Goal.SCORE)
    return Advice(best[0], values, errors, is_exact)


def odds(visible: Visible) -> Odds:
    """Both goals at once, at playing speed."""
    advice = advise(visible)
    chances, _, _ = _weigh(visible, Goal.WIN)
    return Odds(advice.best, advice.values, chances, advice.exact)


def _weigh(
    visible: Visible, goal: Goal, exact: bool = False, progress: Progress | None = None
) -> tuple[dict[Move, float], dict[Move, float], bool]:
    """Each legal move's value, their errors, and whether they are exact."""
    validate(Position(visible.columns, visible.waste, visible.unseen, visible.rules))
    moves = visible.legal_moves
    if not moves:
        raise GolfError("The game is over, so there is no move to advise")
    sweep = Sweep(visible)
    if exact or sweep.is_quick:
        (worth,) = sweep.worths([visible], goal, progress=progress)
        return worth.moves, dict.fromkeys(moves, 0.0), True
    estimator = Estimator(visible, goal)
    values, errors = zip(*(estimator.after(visible, move) for move in moves), strict=True)
    return dict(zip(moves, values, strict=True)), dict(zip(moves, errors, strict=True)), False


def _best_of(moves: Iterable[Move], values: dict[Move, float], goal: Goal) -> list[Move]:
    costs = {move: goal.cost(values[move]) for move in moves}
    return [move for move, cost in costs.items() if cost == min(costs.values())]
