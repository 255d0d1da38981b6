"""`golf study`: how players fare over many deals."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from golf_solitaire.cli.options import (
    DecksOption,
    JsonOption,
    LayoutOption,
    StartOption,
    deal_range,
)
from golf_solitaire.cli.output import BAD_INPUT, note, reserved_output
from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.deals import Start, layout_named
from golf_solitaire.game.rules import Rules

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
            help="solver, simple, tips, caddie, optimal, or your own as MODULE:FUNCTION. "
            "May be repeated. Default: the first two.",
        ),
    ] = None,
    goal: Annotated[
        Goal, typer.Option(case_sensitive=False, help="What the caddie plays for.")
    ] = Goal.SCORE,
    regret: Annotated[
        bool,
        typer.Option(
            "--regret", help="Review each game, for the strokes that its decisions lose. Slow."
        ),
    ] = False,
    decks: DecksOption = None,
    layout: LayoutOption = None,
    start: StartOption = Start.CARD,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=1024, metavar="N", help="Workers. Default: one for each core."),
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
    numbers, shape = deal_range(deals), layout_named(layout, decks or 1)

    from golf_solitaire.study import plot as charts
    from golf_solitaire.study.own import PlayerError
    from golf_solitaire.study.plan import Plan
    from golf_solitaire.study.results import Results
    from golf_solitaire.study.run import run

    if plot:
        charts.check_plot(plot)
    players = player or ["solver", "simple"]
    if any(":" in name for name in players):
        sys.path.insert(0, str(Path.cwd()))
    with reserved_output() as answer:  # What a player prints is no part of the answer.
        try:
            plan = Plan.of(numbers, rules or [Rules.CLASSIC], players, shape, start, goal, regret)
            results = Results(plan)
            run(plan, results.add, note, csv, jobs, scheduler)
        except KeyboardInterrupt:
            note(f"Stopped. The same command resumes from {csv}" if csv else "Stopped")
            raise typer.Exit(INTERRUPTED) from None
        except PlayerError as error:
            if error.deal != numbers.start:
                kept = f"are kept in {csv}" if csv else "gave:"
                table = [] if csv else results.text().splitlines()
                note(f"The deals before {error.deal} {kept}", *table)
            note(*str(error).splitlines())
            raise typer.Exit(BAD_INPUT) from None
        print(results.json() if as_json else results.text(), file=answer)
    if plot:
        charts.plot(plot, plan, results.tallies)
