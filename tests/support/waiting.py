"""Waiting for something that another thread or process does."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import psutil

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


def until_ended(processes: Sequence[psutil.Process]) -> None:
    """Wait for processes to end by themselves. If they do not, kill them and fail."""

    def is_alive(process: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    try:
        until(lambda: not any(map(is_alive, processes)), "the processes to end")
    finally:
        for process in filter(is_alive, processes):
            process.kill()
