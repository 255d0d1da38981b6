"""`golf advise`: the best move and the odds of each, with the order of the stock hidden."""

from dataclasses import asdict
from typing import Annotated

import typer

from golf_solitaire.cli.exact import ExactOption, progress_bar
from golf_solitaire.cli.options import (
    DealOption,
    DecksOption,
    FileArgument,
    JsonOption,
    LayoutOption,
    MovesOption,
    RowsOption,
    RulesOption,
    StartOption,
)
from golf_solitaire.cli.output import print_json
from golf_solitaire.cli.positions import Setup, read_field
from golf_solitaire.engine import caddie
from golf_solitaire.engine.caddie import Advice
from golf_solitaire.engine.goal import Goal
from golf_solitaire.game.deals import Start
from golf_solitaire.game.position import DRAW, Move, Visible
from golf_solitaire.game.rules import Rules


def advise(
    file: FileArgument = None,
    number: DealOption = None,
    moves: MovesOption = "",
    goal: Annotated[
        Goal,
        typer.Option(case_sensitive=False, help="The lowest score, or the best chance to clear."),
    ] = Goal.SCORE,
    exact: ExactOption = False,
    rules: RulesOption = Rules.CLASSIC,
    decks: DecksOption = None,
    layout: LayoutOption = None,
    start: StartOption = Start.CARD,
    rows: RowsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Find the best move and the odds of each, without seeing the order of the stock."""
    position, reading = Setup(rules, decks, layout, start, rows).look(file, number)
    position = position.play(moves)
    position = position if isinstance(position, Visible) else position.visible
    with progress_bar(exact) as progress:
        advice = caddie.advise(position, goal, exact=exact, progress=progress)
    if as_json:
        print_json(asdict(advice) | read_field(reading))
        return
    print(_report(position, goal, advice))
    if reading:
        print(reading)


def _report(position: Visible, goal: Goal, advice: Advice) -> str:
    measure = "Expected score" if goal is Goal.SCORE else "Chance of winning"
    kind = "exact" if advice.exact else "a rough estimate" if advice.rough else "a close estimate"
    lines = [f"Best move: {_name(position, advice.best)}", f"{measure}, {kind}:"]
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
