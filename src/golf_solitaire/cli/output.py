"""Answers go to standard output; everything else goes to standard error."""

import json
import sys
from collections.abc import Mapping

BAD_INPUT = 2


def print_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row), flush=True)


def note(message: str) -> None:
    print(f"golf: {message}", file=sys.stderr)
