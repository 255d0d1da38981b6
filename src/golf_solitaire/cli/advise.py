"""`golf advise`: the best move and the odds of each, with the order of the stock hidden."""

import sys
from collections.abc import Callable
from dataclasses import asdict

from golf_solitaire.cli import options
from golf_solitaire.cli.exact import exact_option, progress_bar
from golf_solitaire.cli.options import deal_range
from golf_solitaire.cli.output import BAD_INPUT, note, print_json
from golf_solitaire.cli.positions import Setup, read_field, setup_options
from golf_solitaire.engine import caddie
from golf_solitaire.engine.caddie import Advice
from golf_solitaire.engine.goal import Goal
from golf_solitaire.engine.questions import native_in_loops
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW, Move, Position, Visible, in_any_order


@options.file
@options.deals
@options.moves
@options.choice("--goal", Goal.SCORE, "The lowest score, or the best chance to clear.")
@exact_option
@setup_options
@options.as_json
def advise(
    file: str | None,
    deals: str | None,
    moves: str,
    goal: Goal,
    exact: bool,
    setup: Setup,
    as_json: bool,
) -> None:
    """Find the best move and the odds of each, without seeing the order of the stock.

    Give a board file, - for standard input, or --deal.
    """

    @native_in_loops
    def ask(position: Position | Visible) -> tuple[Visible, Advice]:
        visible = in_any_order(position.play(moves)).visible
        with progress_bar(exact) as progress:
            return visible, caddie.advise(visible, goal, exact=exact, progress=progress)

    if file is None and deals is not None and "-" in deals.replace("–", "-"):
        _advise_range(deal_range(deals), setup, ask, goal, as_json)
        return
    position, reading = setup.look(file, deals)
    visible, advice = ask(position)
    if as_json:
        print_json(asdict(advice) | read_field(reading))
        return
    print(_report(visible, goal, advice))
    if reading:
        print(reading)


def _advise_range(
    numbers: range,
    setup: Setup,
    ask: Callable[[Position], tuple[Visible, Advice]],
    goal: Goal,
    as_json: bool,
) -> None:
    """A line for each deal. As in `golf solve`, one that fails does not stop the rest."""
    failed = False
    for number in numbers:
        row = {"source": str(number), "rules": setup.rules}
        try:
            _, advice = ask(setup.deal(number))
        except GolfError as error:
            failed = True
            note(f"Deal {number}: {error}")
            if as_json:
                print_json(row | {"error": str(error)})
            continue
        if as_json:
            print_json(row | asdict(advice))
            continue
        figures = (f"({move}) {_figure(goal, advice, move).strip()}" for move in advice.values)
        headline = f"Deal {number}, {setup.rules}: best move {advice.best}"
        print(f"{headline}. {_heading(goal, advice)} {', '.join(figures)}", flush=True)
    if failed:
        sys.exit(BAD_INPUT)


def _heading(goal: Goal, advice: Advice) -> str:
    measure = "Expected score" if goal is Goal.SCORE else "Chance of winning"
    kind = "exact" if advice.exact else "a rough estimate" if advice.rough else "a close estimate"
    return f"{measure}, {kind}:"


def _report(position: Visible, goal: Goal, advice: Advice) -> str:
    lines = [f"Best move: {_name(position, advice.best)}", _heading(goal, advice)]
    for move in sorted(advice.values, key=advice.values.__getitem__, reverse=goal is Goal.WIN):
        lines.append(f"  {_name(position, move):<14}{_figure(goal, advice, move)}")
    return "\n".join(lines)


def _figure(goal: Goal, advice: Advice, move: Move) -> str:
    value, error = advice.values[move], advice.errors[move]
    if advice.certain[move]:
        return "Wins for certain" if value else "Cannot be won"
    if goal is Goal.SCORE:
        return f"{value:z7.1f} ± {error:.1f}" if advice.rough else f"{value:z7.2f}"
    # Only a proof may read as 100% or as 0%.
    if advice.rough:
        return f"{'< 1%' if value < 0.005 else f'{min(value, 0.99):.0%}':>7} ± {error:.0%}"
    return f"{'< 0.1%' if value < 0.0005 else f'{min(value, 0.999):.1%}':>7}"


def _name(position: Visible, move: Move) -> str:
    return "d (draw)" if move == DRAW else f"{move} (play {position.columns[int(move) - 1][-1]})"
