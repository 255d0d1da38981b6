"""`golf study`: how players fare over many deals."""

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from golf_solitaire.cli.options import DecksOption, JsonOption, deal_range
from golf_solitaire.cli.output import note, print_json
from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.rules import Rules

if TYPE_CHECKING:
    from golf_solitaire.study.plan import Batch, Entry, Plan
    from golf_solitaire.study.tally import Tally

INTERRUPTED = 130


def study(
    deals: Annotated[str, typer.Option(metavar="A-B", help="The deals to play, such as 1-1000.")],
    rules: Annotated[
        list[Rules] | None,
        typer.Option(
            case_sensitive=False,
            metavar="R",
            help="classic (the default), queens or wrap. May be repeated.",
        ),
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar="P",
            help="solver, simple, caddie or optimal. May be repeated. Default: the first two.",
        ),
    ] = None,
    goal: Annotated[
        Goal, typer.Option(case_sensitive=False, help="What the caddie plays for.")
    ] = Goal.SCORE,
    decks: DecksOption = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=1024, metavar="N", help="Threads. Default: one for each core."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a row for each deal, or resume from them."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the scores: .png, .svg or .pdf.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure how often players win, and what they score, over a range of deals."""
    numbers = deal_range(deals)

    from golf_solitaire.study import plot as charts
    from golf_solitaire.study.plan import Plan

    players = player or ["solver", "simple"]
    plan = Plan.of(numbers, rules or [Rules.CLASSIC], players, decks or 1, goal)
    if plot:
        charts.check_plot(plot)
    try:
        tallies = _run(plan, csv, jobs or _cores(), scheduler)
    except KeyboardInterrupt:
        note(f"Stopped. The same command resumes from {csv}" if csv else "Stopped")
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        for entry, tally in tallies.items():
            print_json(_row(plan, entry, tally))
    else:
        _print_table(tallies)
    if plot:
        charts.plot(plot, plan, tallies)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(plan: "Plan", csv: Path | None, jobs: int, scheduler: str | None) -> "dict[Entry, Tally]":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from golf_solitaire.study.journal import Journal
    from golf_solitaire.study.tally import Tally
    from golf_solitaire.study.workers import on_cluster, on_threads

    tallies = {entry: Tally() for entry in plan.entries}

    def count(batch: "Batch") -> int:
        for entry, tally in tallies.items():
            tally.add(batch.outcomes[entry], batch.seconds[entry])
        return len(batch.deals)

    journal = Journal(csv, plan) if csv else None
    done = sum(map(count, journal.resume())) if journal else 0
    if done:
        note(f"{done:,} of {plan.size:,} deals are already in {csv}")
    batches = on_cluster(plan, done, scheduler, note) if scheduler else on_threads(plan, done, jobs)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar, closing(batches):
        task = bar.add_task("Deals", total=plan.size, completed=done)
        for batch in batches:
            if journal:
                journal.append(batch)
            bar.advance(task, count(batch))
    return tallies


def _row(plan: "Plan", entry: "Entry", tally: "Tally") -> dict[str, object]:
    return {
        **entry._asdict(),
        "decks": plan.decks,
        "goal": plan.goal,
        "deals": tally.deals,
        "cleared": round(tally.cleared, 4),
        "rate": tally.rate,
        "interval": tally.interval,
        "mean_score": tally.mean_score,
        "score_error": tally.score_error,
        "seconds": round(tally.seconds, 3),
    }


def _print_table(tallies: "dict[Entry, Tally]") -> None:
    """Padded by hand, since Rich would cut numbers short in a narrow terminal."""
    rows = [("Rules", "Player", "Deals", "Cleared", "Rate", "95% interval", "Mean score", "Time")]
    for entry, tally in tallies.items():
        low, high = tally.interval
        error = "" if tally.score_error is None else f" ± {tally.score_error:.3f}"
        rows.append(
            (
                *entry,
                f"{tally.deals:,}",
                f"{round(tally.cleared, 2):,}",
                f"{tally.rate:.2%}",
                f"{100 * low:.2f}-{high:.2%}",
                f"{tally.mean_score:.3f}{error}",
                f"{tally.seconds:.1f} s",
            )
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        names = map(str.ljust, row[:2], widths)
        print(*names, *map(str.rjust, row[2:], widths[2:]), sep="  ")
