"""PostgreSQL as it is really deployed: behind a pooler, and on a network that can go silent."""

import selectors
import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Engine, event, exc

from golf_solitaire.game.errors import GolfError

T = TypeVar("T")

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class _Connection(psycopg.Connection[Any]):
    """Gives up on a silent server. No setting does: a frozen one still acknowledges packets."""

    silence: float | None = None

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(self._watched(gen) if self.silence else gen, *arguments, **options)

    def _watched(self, exchange: PQGen[T]) -> PQGen[T]:
        """Psycopg wakes an exchange ten times a second, with nothing if the socket is not ready."""
        heard_at = time.monotonic()
        try:
            awaited = next(exchange)
            while True:
                if ready := (yield awaited):
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > (self.silence or 0):
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"no answer in {self.silence} s")
                awaited = exchange.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result


def adapt(engine: Engine, connect_seconds: int, silence: float | None) -> None:
    @event.listens_for(engine, "do_connect")
    def connect(_: object, __: object, arguments: Any, given: dict[str, Any]) -> _Connection:
        defaults: dict[str, Any] = {"connect_timeout": connect_seconds, "client_encoding": "utf8"}
        connection = _Connection.connect(*arguments, **defaults | given, autocommit=True)
        connection.silence = silence
        query = "SELECT pg_backend_pid(), current_setting('server_encoding')"
        ((process, encoding),) = connection.execute(query)
        if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores any bytes as they come
            connection.close()
            raise GolfError(f"The database's encoding is {encoding}: create one with UTF8")
        # A pooler announces a process of its own. Statements prepared through it would collide.
        if process != connection.info.backend_pid:
            connection.prepare_threshold = None
        return connection

    @event.listens_for(engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        # An idle connection hears nothing unless the server has closed it. A ping would tell the
        # same, for a round trip before every query.
        with _Selector() as selector:
            selector.register(connection, selectors.EVENT_READ)
            if selector.select(0):
                raise exc.DisconnectionError
