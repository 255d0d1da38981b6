"""Studies, each in a program that has just started."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.speed.floors import kernels
from benchmarks.speed.programs import in_a_new_process
from benchmarks.speed.tables import Row, table

METHOD = "`golf.study` with one job, in a new process."
WORK = [
    ("`solver`", "study of solver", ("score", "deal"), (100, 10_000)),
    ("`simple`", "study of simple", ("simple", "deal"), (100, 100_000)),
    ("`tips`", "study of tips", ("tips", "deal"), (100, 20_000)),
    ("Your own `simple`", "study of own", ("simple", "deal"), (100, 2000)),
    ("`caddie`", "study of caddie", ("caddie",), (1, 10)),
    ("`simple`, with regret", "study with regret", ("simple", "review"), (1, 10)),
]


def report(_: Namespace) -> Iterator[str]:
    rows = (
        Row(work, sizes, in_a_new_process(task), kernels(*floor))
        for work, task, floor, sizes in WORK
    )
    return table("A study", METHOD, "Deals", rows)
