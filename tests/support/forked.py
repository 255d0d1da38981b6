"""Server and pool processes that start in a fraction of a second, for tests that start many.

They are forked from a process that has already done the slow part: see `preload`.
"""

import multiprocessing.forkserver
import os
import resource
import signal
import sys
from contextlib import chdir
from pathlib import Path

from loky import ProcessPoolExecutor

from golf_solitaire import cli
from tests.support.servers import Server

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preload"])


class ForkedServer(Server):
    @property
    def exit_status(self) -> int | None:
        return self._process.exitcode

    def fill_disk(self) -> None:
        """Make the operating system refuse the server's writes to files."""
        os.kill(self.pid, signal.SIGUSR1)

    def free_disk(self) -> None:
        os.kill(self.pid, signal.SIGUSR2)

    def _spawn(self) -> None:
        self._process = _forks.Process(target=_golf, args=[self.log, self.arguments])
        _start_the_parent_of_forks()
        self._process.start()


def forked_executor(*arguments, **options) -> ProcessPoolExecutor:
    """The pool's executor, with processes that have no imports left to do."""
    _start_the_parent_of_forks()
    return ProcessPoolExecutor(*arguments, context=_forks, **options)


def _start_the_parent_of_forks() -> None:
    with chdir(Path(__file__).parents[2]):  # It imports from its working directory.
        multiprocessing.forkserver.ensure_running()


def _golf(log: Path, arguments: tuple[str, ...]) -> None:
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGUSR1, lambda *_: _limit_files(0, usual[1]))
    signal.signal(signal.SIGUSR2, lambda *_: _limit_files(*usual))
    sys.argv = ["golf", *arguments]
    cli.main()


def _limit_files(size: int, ceiling: int) -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, ceiling))
