"""Answers go to standard output; everything else goes to standard error."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TextIO

# Exit statuses.
BAD_INPUT, INTERRUPTED = 2, 130

# Control characters, line separators, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """Escape what a terminal would obey, which a file's name or contents may hold."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def print_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row), flush=True)


def note(*lines: str) -> None:
    print("golf:", "\n".join(map(printable, lines)), file=sys.stderr)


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
