"""What a program asks of the library. As a script, this file times the tasks that it is sent.

Release 3.0 runs it too, so it imports only what that release has.
"""

import json
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import golf_solitaire as golf
from golf_solitaire.engine import questions

Choose: TypeAlias = Callable[[golf.Visible], str]
# Makes the inputs for some deals under a rule set, and returns the work that is to be timed.
Task: TypeAlias = Callable[[range, str], Callable[[], list[Any]]]


def moves_of(player: Choose, position: golf.Position) -> list[str]:
    moves = []
    while not position.is_over:
        moves.append(player(position.visible))
        position = position.play(moves[-1])
    return moves


def score_of(player: Choose, position: golf.Position) -> int:
    while not position.is_over:
        position = position.play(player(position.visible))
    return position.score


def with_simple_game(start: golf.Position) -> tuple[golf.Position, list[str]]:
    return start, moves_of(golf.players.simple, start)


def views_of(player: Choose, start: golf.Position) -> list[golf.Visible]:
    moves = moves_of(player, start)
    return [start.play(moves[:made]).visible for made in range(len(moves))]


def own_player(visible: golf.Visible) -> str:
    return golf.players.simple(visible)


def each(
    ask: Callable[[Any], Any], prepare: Callable[..., Any] = lambda it: it, **how: Any
) -> Task:
    """A loop over positions that are dealt, and prepared, before the clock starts."""

    def task(deals: range, rules: str) -> Callable[[], list[Any]]:
        inputs = [prepare(golf.deal(number, rules, **how)) for number in deals]
        return lambda: list(map(ask, inputs))

    return task


def calls(player: Choose) -> Task:
    return each(lambda views: list(map(player, views)), partial(views_of, player))


def study(player: str | Choose, **options: Any) -> Task:
    def scores(deals: range, rules: str) -> list[int]:
        return [row["score"] for row in golf.study(deals, player, rules, jobs=1, **options)]

    return lambda deals, rules: partial(scores, deals, rules)


TASKS: dict[str, Task] = {
    "deal": lambda deals, rules: lambda: [golf.deal(number, rules).waste for number in deals],
    "read": each(lambda text: golf.parse_board(text).waste, golf.format_board),
    "score": each(golf.best_score),
    "line": each(lambda start: golf.solve(start).score),
    "line, 10x4": each(lambda start: golf.solve(start).score, layout="10x4"),
    "line, two decks": each(lambda start: golf.solve(start).score, decks=2),
    "grade": each(golf.grade),
    "advice": each(lambda start: golf.advise(start).best),
    "advice, two decks": each(lambda start: golf.advise(start).best, decks=2),
    "review": each(lambda game: golf.review(*game).best_possible, with_simple_game),
    "caddie": each(partial(score_of, golf.players.caddie)),
    "tips": each(partial(score_of, golf.players.tips)),
    "simple's calls": calls(golf.players.simple),
    "tips' calls": calls(golf.players.tips),
    **{f"study of {name}": study(name) for name in ("solver", "simple", "tips", "caddie")},
    "study of own": study(own_player),
    "study with regret": study("simple", regret=True),
}


def serve(runner: str) -> None:
    """`runner` is "module" or "native" to allow only that one, or "either" as users have it."""
    if runner == "module":
        questions.LOOP_SECONDS = math.inf
    with questions.natively(runner == "native"):
        for request in sys.stdin:
            name, first, stop, rules = json.loads(request)
            work = TASKS[name](range(first, stop), rules)
            began = time.process_time()
            answers = work()
            print(json.dumps([time.process_time() - began, answers]), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
