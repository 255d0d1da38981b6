"""Makes PostgreSQL connections work behind a pooler, and time out when the server hangs."""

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
    """A connection with a read timeout.

    No TCP setting gives one, since a frozen server still acknowledges packets.
    """

    answer_timeout: float | None = None

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(
            self._watched(gen) if self.answer_timeout else gen, *arguments, **options
        )

    def _watched(self, exchange: PQGen[T]) -> PQGen[T]:
        """Wrap psycopg's generator for one exchange with the server, and raise if no data comes.

        Psycopg resumes the generator ten times a second, with a false value if the socket is not
        ready.
        """
        heard_at = time.monotonic()
        try:
            awaited = next(exchange)
            while True:
                if ready := (yield awaited):
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > (self.answer_timeout or 0):
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"no answer in {self.answer_timeout} s")
                awaited = exchange.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result


def adapt(engine: Engine, connect_seconds: int, answer_timeout: float | None) -> None:
    @event.listens_for(engine, "do_connect")
    def connect(_: object, __: object, arguments: Any, given: dict[str, Any]) -> _Connection:
        defaults: dict[str, Any] = {"connect_timeout": connect_seconds, "client_encoding": "utf8"}
        connection = _Connection.connect(*arguments, **defaults | given, autocommit=True)
        connection.answer_timeout = answer_timeout
        query = "SELECT pg_backend_pid(), current_setting('server_encoding')"
        ((process, encoding),) = connection.execute(query)
        if encoding not in ("UTF8", "SQL_ASCII"):  # SQL_ASCII stores any bytes unchanged.
            connection.close()
            raise GolfError(f"The database's encoding is {encoding}: create one with UTF8")
        # A pooler reports a process id of its own. Through one, the names of prepared statements
        # would collide, so none are prepared.
        if process != connection.info.backend_pid:
            connection.prepare_threshold = None
        return connection

    @event.listens_for(engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        # An idle connection becomes readable only when the server has closed it. Checking that is
        # cheaper than a ping before every query.
        with _Selector() as selector:
            selector.register(connection, selectors.EVENT_READ)
            if selector.select(0):
                raise exc.DisconnectionError
