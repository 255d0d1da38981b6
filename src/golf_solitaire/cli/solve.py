"""`golf solve`: the best line of files or deals, with the stock known."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

import click

import golf_solitaire as golf
from golf_solitaire.cli import options
from golf_solitaire.cli.options import deal_range
from golf_solitaire.cli.output import BAD_INPUT, note, print_json, printable
from golf_solitaire.cli.positions import STANDARD_INPUT, Reading, Setup, read_field, setup_options
from golf_solitaire.engine.solver import Solution
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW, Move, Position
from golf_solitaire.game.rules import Rules


class Source(NamedTuple):
    name: str
    title: str
    load: Callable[[], tuple[Position, Reading | None]]
    in_range: bool = False


@click.argument("files", nargs=-1, metavar="[FILE|FOLDER|-]...")
@options.deals
@options.moves
@setup_options
@options.as_json
def solve(files: Sequence[str], deals: str | None, moves: str, setup: Setup, as_json: bool) -> None:
    """Find the best possible score and a line that reaches it, seeing the stock.

    Give board files, folders of them, - for standard input, or --deal.
    """
    if bool(files) == (deals is not None):
        raise GolfError("Give either board files (- for standard input) or --deal N")
    failed = False
    sources = _boards(files, setup) if files else _deals(deals or "", setup)
    for source in sources:
        try:
            position, reading = source.load()
            position = position.play(moves)
        except GolfError as error:
            failed = True
            note(f"{source.title}: {error}")
            if as_json:
                print_json({"source": source.name, "rules": setup.rules, "error": str(error)})
        else:
            _answer(source, position, reading, as_json)
    if failed:
        sys.exit(BAD_INPUT)


def _deals(text: str, setup: Setup) -> Iterator[Source]:
    numbers = deal_range(text)
    for number in numbers:
        load = partial(setup.load, None, str(number))
        yield Source(str(number), f"Deal {number}", load, bool(numbers[1:]))


def _boards(names: Sequence[str], setup: Setup) -> Iterator[Source]:
    for name in names:
        is_folder = name != STANDARD_INPUT and os.path.isdir(name)  # noqa: PTH112 (never raises)
        files = _files_under(name) if is_folder else [name]
        if not files:
            yield Source(name, name, _refuse_folder)
        for file in files:
            yield Source(file, file, partial(setup.read, file))


def _refuse_folder() -> NoReturn:
    raise GolfError("The folder holds no files")


def _files_under(folder: str) -> list[str]:
    """Files that are not hidden, with 2.txt before 10.txt."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [str(Path(parent, name)) for name in names if not name.startswith(".")]
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(30), file))


def _answer(source: Source, position: Position, reading: Reading | None, as_json: bool) -> None:
    solution = golf.solve(position)
    line = " ".join(solution.moves)
    if as_json:
        answer = {"verdict": solution.verdict, "score": solution.score, "proved": solution.proved}
        row = {"source": source.name, "rules": position.rules, **answer, "moves": line}
        print_json(row | read_field(reading))
        if not source.in_range and (remark := _other_golf(position, solution)):
            note(f"{source.title}: {remark}")
        return
    print(f"{printable(source.title)}, {position.rules}: {_headline(solution)}")
    if reading:
        print(f"  {reading}")
    for run in _runs(position, solution.moves):
        print(f"  {run}")
    print(f"  Moves: {line or 'none, the game is over'}")
    if remark := _other_golf(position, solution):
        print(f"  {remark}")
    sys.stdout.flush()


def _other_golf(position: Position, solution: Solution) -> str | None:
    """A player of another program may well have won a board that our default rules lose."""
    is_lost = position.rules is Rules.CLASSIC and solution.verdict == "unwinnable"
    if is_lost and golf.solve(replace(position, rules=Rules.QUEENS)).verdict == "winnable":
        return "It can be won with --rules queens, the Golf of PySolFC, KPatience and Politaire."
    return None


def _headline(solution: Solution) -> str:
    if solution.proved:
        return f"{solution.verdict}, best score {solution.score}"
    return f"{solution.verdict}, score {solution.score} (a better one may exist)"


def _runs(position: Position, moves: tuple[Move, ...]) -> list[str]:
    """A row for each waste card: what is played on it, with the columns in brackets."""
    rows = [f"Waste {position.waste or '--'}"]
    for move in moves:
        position = position.play(move)
        if move == DRAW:
            rows.append(f"Draw  {position.waste}")
        else:
            rows[-1] += f"  {position.waste} ({move})"
    return rows
