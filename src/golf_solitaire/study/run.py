"""Running a plan: resuming it, spreading it over workers, and showing how far it is."""

import os
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from golf_solitaire.game.errors import GolfError
from golf_solitaire.study.journal import Journal, open_journal
from golf_solitaire.study.plan import Batch, Plan
from golf_solitaire.study.workers import on_cluster, on_processes, on_threads

# Before a study resumes, the user's named players must repeat their scores on this many deals.
REPLAYED_DEALS = 100


def run(
    plan: Plan,
    take: Callable[[Batch], None],
    note: Callable[[str], None],
    csv: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Hand every batch to `take`, in order. A player's failure is raised after the deals before."""

    def play(plan: Plan, skip: int = 0) -> Generator[Batch, None, None]:
        if scheduler:
            return on_cluster(plan, skip, scheduler, note)
        return (on_processes if plan.own_plays else on_threads)(plan, skip, jobs or _cores())

    with ExitStack() as stack:
        journal = stack.enter_context(open_journal(csv, plan)) if csv else None
        done = 0
        if journal:
            _check_players(plan, journal, play)
            for batch in journal.resume():
                take(batch)
                done += len(batch.deals)
        if done:
            note(f"{done:,} of {plan.size:,} deals are already in {csv}")

        bar = stack.enter_context(_progress_bar())
        task = bar.add_task("Deals", total=plan.size, completed=done)
        for batch in stack.enter_context(closing(play(plan, done))):
            if journal:
                journal.append(batch)
            take(batch)
            bar.advance(task, len(batch.deals))
            if batch.failure:
                raise batch.failure


def _check_players(
    plan: Plan, journal: Journal, play: Callable[[Plan], Generator[Batch, None, None]]
) -> None:
    """Replay stored deals, and raise GolfError unless the user's own players score as they did.

    A hash of a player's code could not tell: it misses new weights or a changed import, and would
    refuse a player that was only mended where it had failed.
    """
    if not (own := {each.name: each for each in plan.own_plays}):
        return
    limit = None if any(each.is_anonymous for each in own.values()) else REPLAYED_DEALS
    if not (stored := list(islice(journal.resume(), limit))):
        return
    scores = {(deal, entry): score for each in stored for deal, entry, (score, *_) in each.rows()}
    entries = tuple(entry for entry in plan.entries if entry.player in own)
    replay = replace(plan, deals=plan.deals[: len(stored)], entries=entries, regret=False)
    with closing(play(replay)) as batches:
        for batch in batches:
            for deal, entry, (score, _) in batch.rows():
                if score != scores[deal, entry]:
                    raise GolfError(
                        f"{journal.path} was made by another player called {entry.player}: it has "
                        f"a score of {scores[deal, entry]} on deal {deal}, where this one scores "
                        f"{score}. Name another file. To resume, a player must take its random "
                        "numbers or seeds from Python's random"
                    )
            if batch.failure:
                raise batch.failure


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    shown = console.is_terminal or (console.is_jupyter and find_spec("ipywidgets"))
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not shown)
