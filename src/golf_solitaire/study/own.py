"""The user's own player: a Python function from what can be seen to a move."""

import importlib
import os
import random
import reprlib
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from threading import RLock
from typing import TypeAlias

from golf_solitaire.game.deals import LAYOUTS, Start
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Move, Position, Visible
from golf_solitaire.study.job import Job, Outcome, Player

Choose: TypeAlias = Callable[[Visible], Move]

BATCH = 20

_random_lock = RLock()
if hasattr(os, "register_at_fork"):  # A forked child lacks the thread that may hold the lock.
    os.register_at_fork(after_in_child=lambda: globals().update(_random_lock=RLock()))


class PlayerError(GolfError):
    """A player of your own raised an error or made an illegal move, which stopped the study.

    `moves`, played on `deal` under `rules`, reach the position where it did. `rows` are the
    study's rows for the deals before.
    """

    deal: int
    rules: str
    moves: tuple[Move, ...]
    rows: list[dict[str, object]]


def own_player(name: str, choose: Choose, is_anonymous: bool = False) -> Player:
    if not callable(choose):
        raise GolfError(f"The player {name} is not a function")
    return Player(OwnPlay(name, choose, is_anonymous), dict.fromkeys(LAYOUTS, BATCH))


def imported(name: str) -> Choose:
    """The function that MODULE:FUNCTION names."""
    module_name, _, path = name.rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in f"{module_name}.{path}".split(".")):
        raise GolfError(f"Cannot import {name}: for choose in mine.py, write mine:choose")
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise GolfError(f"Cannot import {module_name}: {_described(error)}") from error
    try:
        return reduce(getattr, path.split("."), module)  # type: ignore[return-value]
    except AttributeError:
        where = getattr(module, "__file__", None) or module_name
        raise GolfError(f"There is no function {path} in {where}") from None


@contextmanager
def _seeded(number: int) -> Iterator[None]:
    """Seed `random` for one deal. All threads share its generator, so they must take turns."""
    with _random_lock:
        state = random.getstate()
        # The number alone would give the same sequence that shuffled the deal.
        random.seed(f"deal {number}")
        try:
            yield
        finally:
            random.setstate(state)


@dataclass(frozen=True)
class OwnPlay:
    name: str
    choose: Choose
    # True if unrelated players get the same name, as lambdas, closures and partials do.
    is_anonymous: bool

    def __call__(self, job: Job) -> Iterator[Outcome]:
        for number in job.deals:
            with _seeded(number):
                game = job.play(number, partial(self._move, job, number))
            yield job.outcome(game)

    def _move(self, job: Job, number: int, position: Position, moves: list[Move]) -> Move:
        try:
            move = self.choose(position.visible)
        except (Exception, SystemExit) as error:
            raise self._failure(f"raised {_described(error)}", job, number, moves) from error
        if str(move) not in (legal := position.legal_moves):
            fault = f"chose {reprlib.repr(move)}, where the legal moves are {legal}"
            raise self._failure(fault, job, number, moves)
        return str(move)

    def _failure(self, fault: str, job: Job, number: int, moves: list[Move]) -> PlayerError:
        options = f"--rules {job.rules}"
        options += " --decks 2" * (job.layout.decks == 2)
        options += f" --layout {job.layout}" * (job.layout not in LAYOUTS.values())
        options += " --start empty" * (job.start is Start.EMPTY)
        line = f'"{" ".join(moves)}"'
        error = PlayerError(
            f"On deal {number}, {self.name} {fault}. This shows the position:\n"
            f"  golf deal {number} {options} --moves {line}"
            if job.is_numbered
            else f"On position {number}, under {job.rules} rules after {line}, {self.name} {fault}"
        )
        error.deal, error.rules, error.moves, error.rows = number, job.rules, tuple(moves), []
        return error


def _described(error: BaseException) -> str:
    """The error, and the last line of the user's own code that it passed through."""
    package = str(Path(__file__).parents[1])
    places = [
        f" ({Path(frame.filename).name}, line {frame.lineno})"
        for frame in traceback.extract_tb(error.__traceback__)
        if not (frame.filename.startswith((package, "<")) or _is_installed(frame.filename))
    ]
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{''.join(places[-1:])}"


def _is_installed(file: str) -> bool:
    return "site-packages" in file or file.startswith(str(Path(random.__file__).parent))
