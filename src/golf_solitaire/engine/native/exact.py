"""Exact odds of any size: the value of best play when every order of the stock is equally likely.

This runs a sweep in slices, on several threads, once there is memory for it.
"""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import zip_longest

import numpy as np

from golf_solitaire.engine.kernels.caddie import exact_plan
from golf_solitaire.engine.kernels.caddie.exact_kernel import Game, Probes, sweep
from golf_solitaire.engine.kernels.caddie.exact_plan import SHARED_COLUMNS, Plan
from golf_solitaire.engine.kernels.core.vectors import LARGEST_STOCK
from golf_solitaire.engine.kernels.core.views import Values, Views, views_of
from golf_solitaire.engine.kernels.exports import position_of
from golf_solitaire.engine.memory import MemoryGate, NotEnoughMemoryError
from golf_solitaire.engine.native import runner
from golf_solitaire.engine.protocol import Progress
from golf_solitaire.game.errors import GolfError

# Progress is reported, and cancelling is possible, after about this many cells.
SLICE_CELLS = 30_000_000
# Each thread adds 3% to the memory, and more than a few only queue for it.
THREADS = min(4, os.cpu_count() or 1)

_gate = MemoryGate()


def run(name: str, question: Sequence[int], progress: Progress | None) -> Iterator[float]:
    """An export's answer, from exact values. A second sweep, to settle a tie, counts as done."""
    reports = [progress, progress and (lambda _: progress(1.0))]

    def insist(views: Views, to_win: bool) -> Values:
        return exact_values(views, to_win, progress=reports.pop(0))

    return runner.run(name, question, insist)


def best_value(question: Sequence[int], to_win: bool, progress: Progress) -> float:
    """What best play expects of a position, worked out on one thread."""
    views = views_of(*position_of(np.array(question)))
    return float((np.nanmax if to_win else np.nanmin)(exact_values(views, to_win, 1, progress)))


def exact_values(
    views: Views, to_win: bool, threads: int = THREADS, progress: Progress | None = None
) -> Values:
    """What best play expects of each legal move in each view.

    Raises NotEnoughMemoryError before starting if the sweep cannot fit.
    """
    if (stock := views.unseen[0].sum()) > LARGEST_STOCK:
        raise GolfError(
            f"Exact odds need a stock of at most {LARGEST_STOCK} cards, and this one has {stock}"
        )
    report = progress or (lambda _: None)
    plan, is_quick = exact_plan.plan_of(views), exact_plan.is_quick(views)
    threads = 1 if is_quick else min(threads, _layer(plan))
    size = exact_plan.rows_held(plan, threads) * int(plan.length) * np.uint16().itemsize
    size += int(plan.rows) * 3  # The bytes that say which rows play can reach.
    probes, asked = exact_plan.probes_of(views, plan)
    with nullcontext() if is_quick else _gate.reserve(size, lambda: report(0.0)):
        try:
            _run(plan, exact_plan.game_of(views, plan, to_win), probes, threads, report)
        except MemoryError:
            raise NotEnoughMemoryError.needing(size, "which the system refused") from None
    return exact_plan.values_of(views, probes, asked, to_win)


def _layer(plan: Plan) -> int:
    """How many rows in succession have the same heights in the shared columns."""
    return int(plan.strides[-SHARED_COLUMNS])


def _schedule(plan: Plan, threads: int) -> Iterator[tuple[range | None, ...]]:
    """For each step, the rows that each thread takes.

    A row needs the one at the same place in earlier layers, so the threads take the layers in
    turn, each one slice behind the last.
    """
    layer = _layer(plan) if threads > 1 else plan.rows
    slices = min(layer, max(threads, layer * plan.length // SLICE_CELLS))
    queues = [
        [None] * thread
        + [
            range(start + layer * part // slices, start + layer * (part + 1) // slices)
            for start in range(thread * layer, plan.rows, threads * layer)
            for part in range(slices)
        ]
        for thread in range(threads)
    ]
    return zip_longest(*queues)


def _run(plan: Plan, game: Game, probes: Probes, threads: int, report: Progress) -> None:
    cells, names = exact_plan.allocate(plan, threads)
    shares = [exact_plan.rows_of(plan, cells, names, thread) for thread in range(threads)]

    def work(thread: int, rows: range | None) -> int:
        if rows:
            sweep(game, shares[thread], probes, rows.start, rows.stop)
        return len(rows or ())

    try:
        with ThreadPoolExecutor(threads) as pool:
            each = pool.map if threads > 1 else map
            done = 0
            for step in _schedule(plan, threads):
                done += sum(each(work, range(threads), step))
                report(done / int(plan.rows))
    finally:  # A traceback that someone keeps must not keep the memory too.
        del cells
        shares.clear()
