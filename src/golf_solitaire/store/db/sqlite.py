"""Group commit for SQLite, which allows one writer at a time.

Writes that queue for the writer share one transaction, and so one flush to disk.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock

from sqlalchemy import Connection, Engine, event, exc

# The longest that a commit is delayed so that queued writes can join it, in seconds.
_LINGER = 0.01
# SQLite's busy timeout, in seconds. Its own backoff grows to 100 ms, so `Writer` retries instead.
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
    def __init__(self, engine: Engine, timeout: float) -> None:
        self._engine = engine
        self._timeout = timeout
        self._turn = Lock()
        self._queue: list[None] = []
        self._group: _Group | None = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Run the block in a savepoint of the current group, and return once that has committed."""
        deadline = time.monotonic() + self._timeout
        self._queue.append(None)
        has_turn = self._turn.acquire(timeout=self._timeout)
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
            # The next writer was to commit, but it may have timed out.
            if group and not group.ended.wait(_LINGER):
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
            # The savepoint is not released, which saves a statement. ROLLBACK TO finds the latest
            # one with this name.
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
                group.connection.close()  # This rolls back anything not committed.
            group.ended.set()
