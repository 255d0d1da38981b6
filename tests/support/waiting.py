"""Waiting for something that another thread or process does."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Reached only when a test fails. Long enough to compile every kernel on a busy machine.
GIVE_UP_SECONDS = 240


def until(happened: Callable[[], T | None], what: str) -> T:
    """Poll until `happened` gives something true, and return that."""
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not (result := happened()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)
    return result
