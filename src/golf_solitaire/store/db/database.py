"""Connections and transactions, on SQLite or PostgreSQL."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, exc, make_url
from sqlalchemy.dialects.postgresql import insert as postgres_insert
from sqlalchemy.dialects.sqlite import insert as sqlite_insert

from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db import sqlite

T = TypeVar("T")

# The timeout in seconds for getting a lock or a connection.
LOCK_TIMEOUT = 3
# The timeout in seconds for PostgreSQL's answer to a statement.
ANSWER_TIMEOUT = 5
CONNECTIONS = 8

_BEGIN_ISOLATED = "BEGIN ISOLATION LEVEL REPEATABLE READ"


class UnavailableError(Exception):
    """The database cannot be used just now: it is full, locked or unreachable."""


class Database:
    def __init__(self, address: str, answer_timeout: float | None = None) -> None:
        self.url = parse_url(address)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = self._engine(CONNECTIONS, answer_timeout)
        self._engines = [self.engine]
        if self.is_sqlite:
            self._engines.append(self._engine(1, answer_timeout, timeout=sqlite.POLL))
            self._writer = sqlite.Writer(self._engines[-1], LOCK_TIMEOUT)

    @property
    def path(self) -> Path:
        """The file of a SQLite database."""
        return Path(self.url.database or "")

    def __str__(self) -> str:
        """A name for messages, without any password."""
        return str(self.path) if self.is_sqlite else str(self.url.set(query={}))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with _outages(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For several reads that must agree with each other."""
        begin = "BEGIN" if self.is_sqlite else _BEGIN_ISOLATED
        with self.read() as connection, _transaction(connection, begin):
            yield connection

    @contextmanager
    def write(self, *, isolated: bool = False) -> Iterator[Connection]:
        """A transaction, which is on disk when the block ends.

        An `isolated` one fails rather than touch a row that has changed since it began.
        """
        if self.is_sqlite:
            with _outages(), self._writer.write() as connection:
                yield connection
            return
        # SET LOCAL, since a pooler gives the session to another client after each transaction.
        timeout = f"SET LOCAL lock_timeout = '{LOCK_TIMEOUT}s'"
        begin = f"{_BEGIN_ISOLATED if isolated else 'BEGIN'}; {timeout}"
        with self.read() as connection, _transaction(connection, begin):
            yield connection

    def close(self) -> None:
        for engine in self._engines:
            engine.dispose()

    def _engine(
        self, size: int, answer_timeout: float | None, timeout: float = LOCK_TIMEOUT
    ) -> Engine:
        make = partial(
            create_engine,
            self.url,
            isolation_level="AUTOCOMMIT",
            pool_size=size,
            max_overflow=0,
            pool_use_lifo=True,  # The one used last has the warmest caches.
            pool_timeout=LOCK_TIMEOUT,
            hide_parameters=True,
        )
        if self.is_sqlite:
            engine = make(connect_args={"timeout": timeout})
            sqlite.adapt(engine)
            return engine
        try:
            from golf_solitaire.store.db import postgres
        except ImportError:
            advice = "install Golf with its postgres extra"
            raise GolfError(f"PostgreSQL needs psycopg: {advice}") from None
        engine = make()
        postgres.adapt(engine, LOCK_TIMEOUT, answer_timeout)
        return engine


def parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise GolfError(
            "The database must be a URL such as sqlite:///golf.db or postgresql://host/golf, "
            "with any @ in a password written as %40"
        ) from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        # The rest of the password would pass for the host or the name, and be shown in messages.
        if url.password is not None and _has_stray_at(address):
            raise GolfError("The database's URL has a second @: in a password, write it as %40")
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise GolfError(f"Golf stores games in sqlite or postgresql, not in {backend}")
    if url.database in (None, "", ":memory:"):
        raise GolfError("A SQLite database needs a file, as in sqlite:///golf.db")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser()))


def _has_stray_at(address: str) -> bool:
    """Whether an @ follows the one that ends the password, other than in a parameter's value."""
    after_user = address.split(":", 2)[2]
    return "@" in re.sub(r"[?&][a-z_]+=[^&]*", "", after_user.partition("@")[2])


def insert_if_new(connection: Connection, table: Table) -> Insert:
    """An INSERT that leaves an existing row as it is."""
    if connection.dialect.name == "sqlite":
        return sqlite_insert(table).on_conflict_do_nothing()
    return postgres_insert(table).on_conflict_do_nothing()


@cache
def upsert(dialect: str, table: Table, keep: tuple[str, ...] = ()) -> Insert:
    """An INSERT that overwrites an existing row, except for the columns to `keep`."""
    insert = sqlite_insert(table) if dialect == "sqlite" else postgres_insert(table)
    names = [one.name for one in table.c if not one.primary_key and one.name not in keep]
    fresh = {name: insert.excluded[name] for name in names}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=fresh)


def batches(values: Collection[T]) -> Iterator[list[T]]:
    """Split values into lists that are short enough for SQL's IN."""
    rest = iter(values)
    while batch := list(islice(rest, 500)):
        yield batch


def rows_for(
    connection: Connection, query: Any, player: str, ids: Collection[str]
) -> Iterator[Any]:
    """The rows of a query with the parameters `player` and `ids`, for any number of ids."""
    for batch in batches(ids):
        yield from connection.execute(query, {"player": player, "ids": batch})


@contextmanager
def _transaction(connection: Connection, begin: str) -> Iterator[None]:
    # Both drivers run in autocommit, so that a plain read pays for no BEGIN and COMMIT.
    connection.exec_driver_sql(begin)
    yield
    connection.exec_driver_sql("COMMIT")


@contextmanager
def _outages() -> Iterator[None]:
    """Turn the errors that mean that the database is down into UnavailableError."""
    try:
        yield
    except exc.TimeoutError as error:
        raise UnavailableError("every connection is busy") from error
    except (exc.IntegrityError, exc.DataError, exc.ProgrammingError):
        raise
    except exc.DBAPIError as error:
        raise UnavailableError(str(error.orig).partition("\n")[0]) from error
