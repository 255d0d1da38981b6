"""The `golf` command, from the start of its process to the end."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import cache, partial

from benchmarks.speed.floors import kernels, plus
from benchmarks.speed.programs import board_files, peer, run
from benchmarks.speed.tables import Measure, Row, Timed, steady, table
from benchmarks.speed.tasks import with_simple_game
from golf_solitaire import deal
from tests.support.servers import GOLF

METHOD = "Whole processes. The floor includes starting Python. `review` runs once for each deal."


@cache
def empty_python() -> float:
    return steady(partial(run, sys.executable, "-c", "")).seconds


def golf(field: str | None, *arguments: object) -> Timed:
    """The answers are one field of the command's JSON. Without a field, it prints text."""
    seconds, lines = run(GOLF, *arguments, *["--json"] * bool(field))
    return Timed(seconds, field and [json.loads(line)[field] for line in lines])


def over_a_range(field: str | None, *arguments: str) -> Measure:
    return lambda deals: golf(field, *arguments, f"{deals[0]}-{deals[-1]}")


def reviews(deals: range) -> Timed:
    games = ((number, " ".join(with_simple_game(deal(number))[1])) for number in deals)
    runs = [golf("best_possible", "review", "--deal", n, "--moves", moves) for n, moves in games]
    return Timed(sum(each.seconds for each in runs), [each.answers[0] for each in runs])


def winnable_files(deals: range) -> Timed:
    with board_files(deals) as files:
        seconds, scores = golf("score", "solve", *files)
    return Timed(seconds, [score <= 0 for score in scores])


def report(options: Namespace) -> Iterator[str]:
    def once(*tasks: str) -> Measure:
        return plus(lambda _: empty_python(), kernels(*tasks))

    each_review = plus(lambda deals: len(deals) * empty_python(), kernels("review"))
    rows = [
        Row("`solve`", (1, 1000), over_a_range(None, "solve", "--deal"), once("line", "deal")),
        Row("`grade`", (1, 100), over_a_range("grade", "grade", "--deal"), once("grade")),
        Row("`advise`", (1, 10), over_a_range("best", "advise", "--deal"), once("advice")),
        Row("`review`", (1, 10), reviews, each_review),
        Row(
            "`study`",
            (100, 10_000),
            over_a_range(None, "study", "--deals"),
            once("score", "simple", "deal"),
        ),
    ]
    if options.peer:
        theirs = partial(peer, options.peer, rules="classic")
        rows.append(Row("`solve` files, against the peer", (1, 50), winnable_files, theirs))
    return table("The command", METHOD, "Deals", rows)
