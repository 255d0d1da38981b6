"""Answers go to standard output; everything else goes to standard error."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TextIO

BAD_INPUT = 2


def print_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row), flush=True)


def note(message: str) -> None:
    print(f"golf: {message}", file=sys.stderr)


@contextmanager
def reserved_output() -> Iterator[TextIO]:
    """The only way left to standard output. What any other code writes there goes to errors.

    Descriptor 1 is never given back: a C library's buffer, or an exit handler, writes to it last.
    """
    answer = sys.stdout
    with ExitStack() as stack:
        if answer is sys.__stdout__:
            answer = stack.enter_context(os.fdopen(os.dup(1), "w", errors="backslashreplace"))
            os.dup2(2, 1)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield answer
