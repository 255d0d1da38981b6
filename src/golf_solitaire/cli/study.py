"""`golf study`: how players fare over many deals."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from golf_solitaire.cli import options
from golf_solitaire.cli.options import deal_range
from golf_solitaire.cli.output import BAD_INPUT, INTERRUPTED, note, reserved_output
from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.deals import Start, layout_named
from golf_solitaire.game.rules import Rules


@click.option("--deals", required=True, metavar="A-B", help="The deals to play, such as 1-1000.")
@click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    multiple=True,
    metavar="R",
    help="classic (the default), queens or wrap. May be repeated.",
)
@click.option(
    "--player",
    multiple=True,
    metavar="P",
    help="solver, simple, tips, caddie, optimal, or your own as MODULE:FUNCTION. "
    "May be repeated. Default: the first two.",
)
@options.choice("--goal", Goal.SCORE, "What the caddie plays for.")
@options.flag("--regret", help="Review each game, for the strokes that its decisions lose. Slow.")
@options.decks
@options.layout
@options.start
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Workers. Default: one for each core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--csv", type=Path, metavar="FILE", help="Write a row for each deal, or resume from them."
)
@click.option("--plot", type=Path, metavar="FILE", help="Draw the scores: .png, .svg or .pdf.")
@options.as_json
def study(
    deals: str,
    rules: Sequence[Rules],
    player: Sequence[str],
    goal: Goal,
    regret: bool,
    decks: int | None,
    layout: str | None,
    start: Start,
    jobs: int | None,
    scheduler: str | None,
    csv: Path | None,
    plot: Path | None,
    as_json: bool,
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
            sys.exit(INTERRUPTED)
        except PlayerError as error:
            if error.deal != numbers.start:
                kept = f"are kept in {csv}" if csv else "gave:"
                table = [] if csv else results.text().splitlines()
                note(f"The deals before {error.deal} {kept}", *table)
            note(*str(error).splitlines())
            sys.exit(BAD_INPUT)
        print(results.json() if as_json else results.text(), file=answer)
    if plot:
        charts.plot(plot, plan, results.tallies)
