"""The few statements that every move runs: compiled once, and handed straight to the driver.

SQLAlchemy's own way of running a statement costs more than these queries do.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import Connection, Dialect, Select, Update, exc


class Prepared:
    """Give it the same names at every run, with values that need no converting for the driver."""

    def __init__(self, statement: Select[Any] | Update) -> None:
        self._statement = statement
        self._by_dialect: dict[str, _Compiled] = {}

    def first(self, connection: Connection, values: Mapping[str, object]) -> Any:
        """The first row as a named tuple, or None."""
        rows, _ = self._run(connection, values)
        return rows[0] if rows else None

    def rows_changed(self, connection: Connection, values: Mapping[str, object]) -> int:
        return self._run(connection, values)[1]

    def _run(self, connection: Connection, values: Mapping[str, object]) -> tuple[list[Any], int]:
        dialect = connection.dialect
        if dialect.name not in self._by_dialect:
            self._by_dialect[dialect.name] = _Compiled(self._statement, dialect, list(values))
        compiled = self._by_dialect[dialect.name]
        driver: Any = connection.connection.dbapi_connection
        try:
            cursor = driver.execute(compiled.sql, compiled.parameters(values))
            rows = cursor.fetchall() if compiled.converters else []
        except dialect.loaded_dbapi.Error as error:
            if dialect.is_disconnect(error, driver, None):
                connection.invalidate(error)
            raise exc.DBAPIError.instance(None, None, error, dialect.loaded_dbapi.Error) from error
        return [compiled.row(row) for row in rows], cursor.rowcount


class _Compiled:
    def __init__(self, statement: Select[Any] | Update, dialect: Dialect, names: list[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=names)
        columns = statement.exported_columns
        self.sql = compiled.string
        self.converters: list[Callable[[Any], Any] | None] = [
            column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns
        ]
        self._constants = compiled.params
        self._order = compiled.positiontup
        self._row: Any = namedtuple("Row", map(str, columns.keys()))  # type: ignore[misc]

    def parameters(self, values: Mapping[str, object]) -> object:
        named = {**self._constants, **values}
        return named if self._order is None else [named[name] for name in self._order]

    def row(self, raw: tuple[Any, ...]) -> Any:
        cells = zip(self.converters, raw, strict=True)
        return self._row._make([convert(cell) if convert else cell for convert, cell in cells])
