"""Chooses which of the two runners answers a question. Both give the same answer.

The WebAssembly module is ready at once, so it is the default. Native code is up to twice as fast,
but takes half a second to load and many seconds to compile the first time.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib.util import find_spec
from typing import ParamSpec, TypeVar

from golf_solitaire.engine.protocol import Answer, Progress
from golf_solitaire.game.errors import GolfError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Native code is loaded once a function has had MANY calls, and has taken as long as loading would.
MANY, LOOP_SECONDS = 100, 0.5

_is_native = ContextVar("is_native", default=False)


def is_native() -> bool:
    return _is_native.get()


def ask(name: str, question: Sequence[int]) -> Answer:
    if is_native():
        from golf_solitaire.engine.native import runner

        return Answer(runner.run(name, question))
    from golf_solitaire.engine import module

    return Answer(module.run(name, question))


def ask_exactly(name: str, question: Sequence[int], progress: Progress | None) -> Answer:
    """Like `ask`, but the odds are exact however much time and memory they take."""
    if ask("is_quick", question).flag():
        return ask(name, question)
    require_numba()
    from golf_solitaire.engine.native import exact

    return Answer(exact.run(name, question, progress))


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


def require_numba() -> None:
    if not has_numba():
        raise GolfError(
            "Exact odds of so large a position need Numba, which is not installed. "
            "It has no build for Alpine, or for Python 3.11 on Windows on ARM; "
            "elsewhere, pip install numba"
        )


@contextmanager
def natively(wanted: bool = True) -> Iterator[None]:
    """Within the block, native code answers this thread's questions, if Numba is installed."""
    token = _is_native.set(is_native() or (wanted and has_numba()))
    try:
        yield
    finally:
        _is_native.reset(token)


def native_in_loops(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Switches a function to native code once its caller turns out to be in a long loop."""
    calls, seconds = 0, 0.0

    @wraps(function)
    def counted(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        nonlocal calls, seconds
        began = time.perf_counter()
        with natively(calls >= MANY and seconds >= LOOP_SECONDS):
            result = function(*args, **kwargs)
        calls, seconds = calls + 1, seconds + time.perf_counter() - began
        return result

    return counted
