"""Sets each piece of work beside its floor, and writes the results as Markdown."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

# Nothing was tuned on the deals from this one on.
FIRST_DEAL = 6_000_001
# Quick work is repeated, up to this many times, until this long has been spent on it.
REPEATS, REPEAT_SECONDS = 5, 0.3


class Timed(NamedTuple):
    seconds: float
    answers: list[object] | None = None  # None if the other side has nothing to compare them with.


Measure: TypeAlias = Callable[[range], Timed]


class Row(NamedTuple):
    work: str
    sizes: tuple[int, int]
    measure: Measure
    floor: Measure


def deals(count: int, skip: int = 0) -> range:
    return range(FIRST_DEAL + skip, FIRST_DEAL + skip + count)


def steady(measure: Callable[[], Timed]) -> Timed:
    """The median time of several runs, if the work is quick enough to repeat."""
    runs, began = [], time.perf_counter()
    while len(runs) < REPEATS and time.perf_counter() - began < REPEAT_SECONDS:
        runs.append(measure())
    return Timed(statistics.median(run.seconds for run in runs), runs[0].answers)


def check(work: str, one: Timed, other: Timed) -> None:
    if None not in (one.answers, other.answers) and one.answers != other.answers:
        raise SystemExit(f"{work}: the two sides gave different answers")


def figure(number: float, digits: int = 2) -> str:
    """With so many significant digits, and no exponent."""
    rounded = float(f"{number:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def duration(seconds: float) -> str:
    units = (1, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")
    scale, unit = next((each for each in units if seconds * each[0] >= 1), units[-1])
    return f"{figure(seconds * scale)} {unit}"


def table_row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def beside_floor(row: Row, size: int) -> str:
    # The floor goes first, since it compiles any native code that the other side will load.
    least, ours = (steady(partial(side, deals(size))) for side in (row.floor, row.measure))
    check(row.work, ours, least)
    return f"{duration(ours.seconds)} ({figure(ours.seconds / least.seconds)}×)"


def table(title: str, method: str, unit: str, rows: Iterable[Row]) -> Iterator[str]:
    yield f"\n### {title}\n\n{method}\n"
    yield table_row("Work", unit, "Small", "Large")
    yield table_row("---", *["---:"] * 3)
    for row in rows:
        sizes = "; ".join(f"{size:,}" for size in row.sizes)
        yield table_row(row.work, sizes, *(beside_floor(row, size) for size in row.sizes))
