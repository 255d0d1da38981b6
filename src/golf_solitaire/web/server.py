"""Runs the application under uvicorn."""

import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from golf_solitaire._processes import when_parent_dies
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db import files
from golf_solitaire.store.db.database import parse_url
from golf_solitaire.web.app import create_app
from golf_solitaire.web.config import Config
from golf_solitaire.web.services import Site

_CONFIG_VARIABLE = "_GOLF_WORKER_CONFIG"
# Only an import that is being stored can need so long. Other work is refused, or ends sooner.
SHUTDOWN_SECONDS = 60
_OPEN_FILES = 65_536
MAX_HEADER_BYTES = 64 * 1024


class _BoundedProtocol(HttpToolsProtocol):
    """Uvicorn's fast parser, which by itself buffers a URL, headers or trailers of any size."""

    _room = MAX_HEADER_BYTES

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            if not self._room:
                self.send_400_response(f"The headers exceed {MAX_HEADER_BYTES // 1024} KB.")
                return
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            super().data_received(piece)

    def on_headers_complete(self) -> None:
        self._room = MAX_HEADER_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEADER_BYTES
        super().on_body(body)


def listen(host: str, port: int, *, or_any_port: bool = False) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if or_any_port and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return listen(host, 0)
        raise cannot_listen(host, port, error) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def cannot_listen(host: str, port: int, error: OSError) -> GolfError:
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
    return GolfError(f"Cannot listen on {host}, port {port}: {cause}")


def run(
    config: Config, listener: socket.socket, workers: int = 1, proxies: Sequence[str] = ()
) -> None:
    _allow_many_connections()
    os.environ[_CONFIG_VARIABLE] = config.model_dump_json()
    settings = uvicorn.Config(
        f"{__name__}:{worker_app.__name__}",
        factory=True,
        workers=workers,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        log_level="warning",
        access_log=False,
        server_header=False,
        http=_BoundedProtocol,
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        # Compiling for an exact review can keep a worker from answering its supervisor.
        timeout_worker_healthcheck=60,
    )
    try:
        if workers > 1:
            Multiprocess(settings, sockets=[listener]).run()
        else:
            server = uvicorn.Server(settings)
            # Uvicorn raises SIGTERM again once it has stopped, which by default would skip all
            # clean-up. A handler must not raise an exception, since that can be swallowed or can
            # leave the event loop half started.
            signal.signal(signal.SIGTERM, server.handle_exit)
            server.run(sockets=[listener])
    finally:
        if (url := parse_url(config.database)).get_backend_name() == "sqlite":
            files.checkpoint(Path(url.database or ""))


def worker_app() -> FastAPI:
    config = Config.model_validate_json(os.environ[_CONFIG_VARIABLE])
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("golf").setLevel(logging.INFO if config.hosted else logging.WARNING)
    # A move gives up the interpreter lock many times, and by default waits 5 ms to get it back
    # from a long request or an exact review each time.
    sys.setswitchinterval(0.0005)
    # Requests leave few cycles, and each collection of the oldest objects is a pause for all.
    gc.set_threshold(10_000)
    site = Site(config)
    for number in signal.SIGINT, signal.SIGTERM:
        _also_on(number, site.closing)
    if supervisor := multiprocessing.parent_process():
        when_parent_dies(supervisor.pid or 0, lambda: signal.raise_signal(signal.SIGTERM))
    return create_app(site)


def _allow_many_connections() -> None:
    """Each open page keeps one, and the usual soft limit is 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _also_on(number: signal.Signals, event: Event) -> None:
    """Uvicorn tells the application of a shutdown only once its requests have ended."""
    uvicorns = signal.getsignal(number)

    def handle(*arguments: Any) -> None:
        event.set()
        if callable(uvicorns):
            uvicorns(*arguments)

    signal.signal(number, handle)
