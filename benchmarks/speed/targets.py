"""The project's targets for speed. The two sides of each take turns, so that drift slows both."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from operator import attrgetter
from pathlib import Path

from benchmarks.speed import environment
from benchmarks.speed.floors import in_kernels, timed
from benchmarks.speed.programs import library, peer
from benchmarks.speed.tables import Timed, check, deals, duration, figure, steady, table_row
from golf_solitaire import Rules, deal, solve
from golf_solitaire.engine.questions import natively
from golf_solitaire.study.plan import Plan

Side = Callable[..., Timed]

SOLVER_TURNS = list(product([deals(50), deals(50, 50)], map(str, Rules)))
STUDY_TURNS = [(deals(4000), str(rules)) for rules in Rules]
GAME_TURNS = [(deals(1, turn), str(rules)) for turn, rules in enumerate([*Rules] * 3)]
PLAYER_TURNS = [(deals(20, 20 * turn), str(rules)) for turn, rules in enumerate([*Rules] * 3)]
METHOD = """\
The two sides take turns, and the better of two runs counts. Times are for one step, call or deal.
Under each rule set the solver gets 100 deals (4,000 against 3.0), and the caddie three."""


def race(work: str, ours: Side, theirs: Side, turns: list[tuple]) -> tuple[float, float]:
    """Each side's seconds for one item. A turn's better run counts: its first may compile."""
    results = []
    for turn in turns:
        runs = [(ours(*turn), theirs(*turn)) for _ in range(2)]
        results.append([min(side, key=attrgetter("seconds")) for side in zip(*runs, strict=True)])
    for pair in results:
        check(work, *pair)
    items = sum(len(turn[0]) for turn in turns)
    return tuple(sum(pair[side].seconds for pair in results) / items for side in (0, 1))


def faster(work: str, against: str, times: tuple[float, float]) -> str:
    ours, theirs = times
    return table_row(work, duration(ours), against, f"{figure(theirs / ours, 3)}× as fast")


def environments() -> Iterator[str]:
    for work, steps, size, each in [
        ("4,096 environments", environment.batched, 4096, environment.BATCH_STEPS),
        ("One environment", environment.single, 20_000, 1),
    ]:
        sides = (partial(steps, name) for name in (environment.GOLF, environment.POLE))
        ours, theirs = race(work, *sides, [(deals(size, turn),) for turn in range(3)])
        yield faster(work, "CartPole-v1", (ours / each, theirs / each))


def players(earlier: Path) -> Iterator[str]:
    with library() as new, library(earlier=earlier) as old:
        for work, task in ("`players.simple`", "simple's calls"), ("`players.tips`", "tips' calls"):
            games = [game for turn in PLAYER_TURNS for game in new(task, *turn).answers]
            calls = sum(map(len, games)) / len(games)
            ours, theirs = race(work, partial(new, task), partial(old, task), PLAYER_TURNS)
            yield faster(work, "3.0", (ours / calls, theirs / calls))


def caddie(earlier: Path) -> Iterator[str]:
    def game(ask: Side, *turn: object) -> Timed:
        """Two releases' caddies need not play the same moves."""
        return Timed(ask("caddie", *turn).seconds)

    for runner in "module", "native":
        with library(runner) as new, library(runner, earlier) as old:
            for work, sides in [
                (f"Review, {runner}", (partial(new, "review"), partial(old, "review"))),
                (f"Caddie's game, {runner}", (partial(game, new), partial(game, old))),
            ]:
                yield faster(work, "3.0", race(work, *sides, GAME_TURNS))


def study_scores(numbers: range, rules: str) -> Timed:
    """Deals and solves one batch of a long study, as each of its workers does."""
    plan = Plan.of(deals(10**6), [Rules(rules)], ["solver"])
    seconds, batch = timed(partial(plan.play, numbers))
    return Timed(seconds, [score for _, _, (score, _) in batch.rows()])


@natively()
def dealt_lines(numbers: range, rules: str) -> Timed:
    return timed(lambda: [solve(deal(number, rules)).score for number in numbers])


def verdicts(numbers: range, rules: str) -> Timed:
    seconds, scores = steady(partial(study_scores, numbers, rules))
    return Timed(seconds, [score <= 0 for score in scores])


def solver(program: Path | None, earlier: Path | None) -> Iterator[str]:
    for work, against, *sides in [
        (
            "Best line, kernels",
            "Best score",
            *(partial(in_kernels, it) for it in ("line", "score")),
        ),
        ("`solve(deal(n))`, native", "A study's score", dealt_lines, study_scores),
    ]:
        line, score = race(work, *sides, SOLVER_TURNS * 10)
        yield table_row(work, duration(line), against, f"{figure(line / score, 3)}× as long")
    work = "A study's score"
    if earlier:
        with library() as new, library(earlier=earlier) as old:
            sides = (partial(ask, "study of solver") for ask in (new, old))
            yield faster(work, "3.0", race(work, *sides, STUDY_TURNS))
    if program:
        yield faster(work, "The peer", race(work, verdicts, partial(peer, program), SOLVER_TURNS))


def report(options: Namespace) -> Iterator[str]:
    yield f"\n### Comparisons\n\n{METHOD}\n"
    yield table_row("Work", "Time", "Against", "Ratio")
    yield table_row("---", "---:", "---", "---:")
    yield from environments()
    if options.earlier:
        yield from players(options.earlier)
        yield from caddie(options.earlier)
    yield from solver(options.peer, options.earlier)
