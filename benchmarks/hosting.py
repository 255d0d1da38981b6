"""A server and a database of the benchmark's own, on loopback and with durable writes."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.support.postgres import running_postgres
from tests.support.servers import Server
from tests.support.waiting import until

DATABASES = "sqlite", "postgresql"


@contextmanager
def warm_server(kind: str, *options: str) -> Iterator[tuple[Server, str]]:
    """The server, once all its workers have started, and its database's URL."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="golf-benchmark-")))
        if kind == "sqlite":
            url = f"sqlite:///{folder / 'golf.db'}"
        else:
            url = stack.enter_context(running_postgres(durable=True)).new_database()
        server = Server(folder / "log", "serve", "--port", "0", "--database", url, *options)
        stack.enter_context(server)
        until(lambda: _is_idle(server), "the workers")
        yield server, url


def processor_seconds(server: Server) -> float:
    parent = psutil.Process(server.pid)
    return sum(sum(one.cpu_times()[:2]) for one in (parent, *parent.children(recursive=True)))


def _is_idle(server: Server) -> bool:
    before = processor_seconds(server)
    time.sleep(1)
    return processor_seconds(server) - before < 0.05
