"""Real `golf play` and `golf serve` processes on loopback."""

import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import httpx2
import psutil

from tests.support.waiting import GIVE_UP_SECONDS, until

GOLF = Path(sys.executable).with_name("golf")


class Server:
    """`with Server(log_file, "serve", "--port", "0", ...) as server:` then use `server.url`."""

    def __init__(self, log: Path, *arguments: str) -> None:
        self.log = log
        self.arguments = arguments
        self.url = ""

    def __enter__(self) -> Self:
        self.launch()
        try:
            self.wait_until_healthy()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def output(self) -> str:
        return self.log.read_text()

    def start(self) -> None:
        """Start, or start again, and wait until games can be dealt."""
        self.launch()
        self.wait_until_healthy()

    def launch(self) -> None:
        self.log.write_text("")
        self._spawn()

    def wait_until_healthy(self) -> None:
        self.url = until(self._address, "the server's address").rstrip("/")
        with httpx2.Client(timeout=GIVE_UP_SECONDS, trust_env=False, verify=False) as client:
            until(lambda: client.get(f"{self.url}/healthz").is_success, "a healthy server")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Ask the server to stop, and return its exit status."""
        psutil.Process(self.pid).send_signal(how)
        until(lambda: self.exit_status is not None, "the server to stop")
        return self.exit_status

    def kill(self) -> None:
        """SIGKILL, for the workers too."""
        if self.exit_status is None:
            parent = psutil.Process(self.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            until(lambda: self.exit_status is not None, "the server to die")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def _spawn(self) -> None:
        with self.log.open("ab") as log:
            self._process = subprocess.Popen([GOLF, *self.arguments], stdout=log, stderr=log)

    def _address(self) -> str | None:
        if self.exit_status is not None:
            raise RuntimeError(f"The server stopped with status {self.exit_status}:\n{self.output}")
        found = re.search(r"Golf is at (\S+)\s", self.output)
        return found and found[1]
