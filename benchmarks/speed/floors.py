"""The least that each piece of work could take: the time of its native kernels alone."""

import json
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from unittest import mock

from numba.core import event

from benchmarks.speed import tasks
from benchmarks.speed.tables import Measure, Timed, steady
from golf_solitaire import Position, Rules, Visible, deal, format_board
from golf_solitaire.engine.caddie import odds
from golf_solitaire.engine.grades import find_deal
from golf_solitaire.engine.native import ranges, runner
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.position import DRAW
from golf_solitaire.study import habits


def first_choice(position: Position) -> Visible:
    while position.legal_moves == (DRAW,):
        position = position.play(DRAW)
    return position.visible


TASKS: dict[str, tasks.Task] = tasks.TASKS | {
    "odds": tasks.each(odds, first_choice),
    "medium deal": lambda deals, rules: (
        lambda: [str(find_deal("medium", rules, 1, far_apart(number))) for number in deals]
    ),
}
BATCHES = {
    "score": ranges.best_scores,
    "simple": ranges.simple_scores,
    "tips": lambda dealt: habits.scores(dealt, habits.tips).tolist(),
}
BATCH = 2000


def far_apart(number: int) -> int:
    """Searches that start from neighbouring deals would find the same one."""
    return number * 10_000


def timed(work: Callable[[], Any]) -> Timed:
    began = time.process_time()
    answers = work()
    return Timed(time.process_time() - began, answers)


def in_kernels(task: str, deals: range, rules: str = "classic") -> Timed:
    """Do a task natively, and count only the time that its questions spend in the kernels."""
    work, run, seconds = TASKS[task](deals, rules), runner.run, []

    def counted(*question: Any) -> Any:
        with event.install_recorder("numba:compiler_lock") as compiling:
            taken, answer = timed(partial(run, *question))
        if compiling.buffer:  # It compiled or loaded a kernel, so time it again.
            return counted(*question)
        seconds.append(taken)
        return answer

    with natively(), mock.patch.object(runner, "run", counted):
        answers = work()
    return Timed(sum(seconds), answers)


def _in_batches(task: str, deals: range) -> Timed:
    """These kernels take many deals in one call."""
    BATCHES[task](ranges.openings(deals[:1], Rules.CLASSIC, 1))  # This compiles them.
    parts = []
    for first in range(0, len(deals), BATCH):
        dealt = ranges.openings(deals[first : first + BATCH], Rules.CLASSIC, 1)
        parts.append(timed(partial(BATCHES[task], dealt)))
    return Timed(sum(part.seconds for part in parts), [it for part in parts for it in part.answers])


@cache
def _least(task: str, deals: range) -> Timed:
    """Several interfaces share a floor, and a slow one is not worth measuring again."""
    if task == "deal":
        ranges.openings(deals[:1], Rules.CLASSIC, 1)
        shuffle = partial(ranges.openings, deals, Rules.CLASSIC, 1)
        return Timed(steady(partial(timed, shuffle)).seconds)
    if task == "read":
        boards = [format_board(deal(number), "solvitaire") for number in deals]
        return Timed(steady(lambda: timed(lambda: list(map(json.loads, boards)))).seconds)
    return steady(partial(_in_batches if task in BATCHES else in_kernels, task, deals))


def kernels(task: str, *others: str) -> Measure:
    """The time of all these tasks, with the answers of the first."""

    def floor(deals: range) -> Timed:
        seconds = sum(_least(name, deals).seconds for name in (task, *others))
        return Timed(seconds, _least(task, deals).answers)

    return floor


def plus(overhead: Callable[[range], float], floor: Measure) -> Measure:
    """A floor, with what an interface costs even when it has nothing to do."""
    return lambda deals: floor(deals)._replace(seconds=floor(deals).seconds + overhead(deals))
