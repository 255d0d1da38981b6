"""The library, called in a loop by a program that has just started."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.speed.floors import kernels
from benchmarks.speed.programs import in_a_new_process
from benchmarks.speed.tables import Row, table

METHOD = """\
A loop in a new process, including loading the engine. The floor of `parse_board` is `json.loads`,
and that of `tips` is its NumPy form."""
WORK = [
    ("`deal`", "deal", (100, 10_000)),
    ("`parse_board`", "read", (100, 3000)),
    ("`solve`", "line", (100, 10_000)),
    ("`solve`, 10x4", "line, 10x4", (5, 50)),
    ("`solve`, two decks", "line, two decks", (1, 10)),
    ("`grade`", "grade", (10, 100)),
    ("`advise`", "advice", (1, 10)),
    ("`advise`, two decks", "advice, two decks", (1, 10)),
    ("`review`", "review", (1, 10)),
    ("`players.tips`, whole games", "tips", (100, 2000)),
]


def report(_: Namespace) -> Iterator[str]:
    rows = (Row(work, sizes, in_a_new_process(task), kernels(task)) for work, task, sizes in WORK)
    return table("The library", METHOD, "Deals", rows)
