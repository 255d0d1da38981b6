"""`golf review`: how much of a game's score was luck, and how much was the play."""

from collections.abc import Iterator
from dataclasses import asdict

import click

from golf_solitaire.cli import options
from golf_solitaire.cli.exact import exact_option, progress_bar
from golf_solitaire.cli.output import print_json
from golf_solitaire.cli.positions import Setup, read_field, setup_options
from golf_solitaire.engine import review as engine
from golf_solitaire.engine.review import Review
from golf_solitaire.game.position import DRAW, Position, split_moves

COSTLIEST = 3


@options.file
@click.option("--deal", "number", metavar="N", help="A numbered deal, in place of a file.")
@click.option(
    "--moves", required=True, metavar="M", help='The game: columns from 1, d to draw. "5 d 2"'
)
@exact_option
@setup_options
@options.as_json
def review(
    file: str | None, number: str | None, moves: str, exact: bool, setup: Setup, as_json: bool
) -> None:
    """Split a game's score into deal, luck and decisions. Stopping early counts as resigning.

    Give a board file, - for standard input, or --deal.
    """
    position, reading = setup.load(file, number)
    with progress_bar(exact) as progress:
        found = engine.review(position, split_moves(moves), exact=exact, progress=progress)
    if as_json:
        print_json({**asdict(found), "best_line": " ".join(found.best_line), **read_field(reading)})
        return
    paragraphs = (
        _table(position, found),
        [engine.summary(found)],
        _costliest(found),
        _hindsight(found, len(split_moves(moves))),
        [str(reading)] if reading else [],
    )
    print("\n\n".join(filter(None, map("\n".join, paragraphs))))


def _table(start: Position, found: Review) -> Iterator[str]:
    position = start
    if found.steps:
        yield "  #  Move    Card  Expected    Luck    Cost  Better"
    for count, step in enumerate(found.steps, 1):
        card = ""
        if step.move in position.legal_moves:
            position = position.play(step.move)
            card = position.waste or ""
        after = f"{'' if step.exact else '~'}{step.after:z.2f}"
        luck = f"{step.luck:+z.2f}" if step.move == DRAW else ""
        cost, better = (f"{step.cost:.2f}", step.best) if round(step.cost, 2) else ("", "")
        yield f"{count:3}  {step.move:8}{card:4}{after:>10}{luck:>8}{cost:>8}  {better}".rstrip()
    if found.steps and not found.exact:
        offer = "; --exact works them out" if engine.can_be_exact(start) else ""
        yield f"Rows with ~ are estimates{offer}."


def _costliest(found: Review) -> Iterator[str]:
    mistakes = [(count, step) for count, step in enumerate(found.steps, 1) if round(step.cost, 2)]
    if mistakes:
        yield "Costliest decisions:"
    for count, step in sorted(mistakes, key=lambda mistake: -mistake[1].cost)[:COSTLIEST]:
        cost = f"{step.cost:.2f}" if step.exact else f"about {step.cost:.1f}"
        yield f"  Move {count}: {step.move} instead of {step.best} cost {cost}"


def _hindsight(found: Review, played: int) -> Iterator[str]:
    yield "In hindsight, seeing the stock:"
    if found.lost_at is not None:
        when = "when you resigned" if found.lost_at > played else f"until move {found.lost_at}"
        yield f"  The deal could still be won {when}."
    elif found.best_possible is not None and found.best_possible > 0:
        yield "  The deal could never be won."
    kind = "Best line found" if found.best_possible is None else "Best line"
    yield f"  {kind}, scoring {found.best_line_score}: {' '.join(found.best_line) or 'no moves'}"
