"""Makes a child process notice that its parent has died, however it died."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import psutil

POLL_SECONDS = 0.2


def when_parent_dies(parent: int, stop: Callable[[], object]) -> None:
    """Call `stop`, on a background thread, once the process with the id `parent` has ended."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            # A killed process is a zombie until its own parent waits for it, which may be never.
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(POLL_SECONDS)
        stop()

    Thread(target=watch, daemon=True).start()
