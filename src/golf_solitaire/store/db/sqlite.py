"""SQLite's one writer. Writes that queue for it share a commit, and so one wait for the disk."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock

from sqlalchemy import Connection, Engine, event, exc

# Seconds that a commit may be put off for the writes that are queueing.
_LINGER = 0.01
# SQLite's own waits for another process grow to 100 ms, so it is only asked to wait this long.
POLL = 0.002


def adapt(engine: Engine) -> None:
    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        # An answered action must outlive a power cut, not only a crash.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.


class _Group:
    """One transaction, with a savepoint for each write in it."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.due = time.monotonic() + _LINGER
        self.ended = Event()
        self.failure: exc.DBAPIError | None = None


class Writer:
    def __init__(self, engine: Engine, patience: float) -> None:
        self._engine = engine
        self._patience = patience
        self._turn = Lock()
        self._queue: list[None] = []
        self._group: _Group | None = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        deadline = time.monotonic() + self._patience
        self._queue.append(None)
        has_turn = self._turn.acquire(timeout=self._patience)
        self._queue.pop()
        if not has_turn:
            raise exc.OperationalError(None, None, sqlite3.OperationalError("database is locked"))
        group = None
        try:
            group = self._group = self._group or self._begin(deadline)
            with self._savepoint(group):
                yield group.connection
        finally:
            try:
                if group and (not self._queue or time.monotonic() > group.due):
                    self._end(group)
            finally:
                self._turn.release()
            if group and not group.ended.wait(_LINGER):  # The next in the queue may have given up.
                with self._turn:
                    self._end(group)
        if group.failure:
            raise group.failure

    def _begin(self, deadline: float) -> _Group:
        while True:
            connection = None
            try:
                connection = self._engine.connect()
                # IMMEDIATE, because SQLite fails at once when a reader turns into a writer.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return _Group(connection)
            except exc.DBAPIError as error:
                if connection:
                    connection.close()
                is_busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise

    @contextmanager
    def _savepoint(self, group: _Group) -> Iterator[None]:
        try:
            # Never released, which spares a statement: rolling back finds the latest of a name.
            group.connection.exec_driver_sql("SAVEPOINT write")
        except exc.DBAPIError as error:
            self._end(group, error)
            raise
        try:
            yield
        except BaseException:
            try:
                group.connection.exec_driver_sql("ROLLBACK TO write")
            except exc.DBAPIError as error:  # A full disk ends the whole transaction.
                self._end(group, error)
            raise

    def _end(self, group: _Group, failure: exc.DBAPIError | None = None) -> None:
        if group.ended.is_set():
            return
        group.failure = failure
        try:
            if not failure:
                group.connection.exec_driver_sql("COMMIT")
        except exc.DBAPIError as error:
            group.failure = error
        finally:
            self._group = None
            with suppress(exc.DBAPIError):
                group.connection.close()  # which rolls back what was not committed
            group.ended.set()
