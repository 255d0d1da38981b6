"""Opening a database: check that it is Golf's and undamaged, then migrate it."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, create_engine, exc, inspect

from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db import files
from golf_solitaire.store.db.database import Database, UnavailableError
from golf_solitaire.store.db.tables import metadata

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x676F6C66  # "golf"
_SQLITE_ATTEMPTS = 40


def prepare(database: Database) -> None:
    """Make the database ready for play, or raise GolfError and leave it untouched."""
    try:
        if database.is_sqlite:
            if database.path.exists():
                check_file(database.path)
                files.make_private(database.path)
            else:
                files.create(database.path)
            _migrate_sqlite(database)
        else:
            _migrate_postgres(database)
    except (UnavailableError, OSError, exc.DBAPIError) as error:
        cause = getattr(error, "orig", error)
        raise GolfError(f"Cannot open the database {database}: {cause}") from None


def require_current(database: Database) -> None:
    """Raise unless the database exists and is migrated.

    Tools must not migrate it under a server.
    """
    if database.is_sqlite:
        if not database.path.is_file():
            raise GolfError(f"There is no database at {database}")
        check_file(database.path)
    with database.read() as connection:
        _check_revision(connection, str(database))
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision != ScriptDirectory(str(_MIGRATIONS)).get_current_head():
        raise GolfError(f"The database {database} is empty or older: start this release's server")


def check_file(path: Path) -> None:
    """Raise GolfError unless the file is a whole SQLite database that this release can use."""
    engine = create_engine("sqlite://", creator=lambda: open_read_only(path))
    try:
        with engine.connect() as connection:
            # One snapshot, in case another server is migrating the file right now.
            connection.exec_driver_sql("BEGIN")
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
            if verdict == "ok":
                _check_revision(connection, str(path))
                return
    except exc.OperationalError as error:
        raise GolfError(f"Cannot open the database {path}: {error.orig}") from None
    except exc.DatabaseError as error:
        verdict = error.orig
    finally:
        engine.dispose()
    raise GolfError(
        f"The database {path} is damaged ({verdict}), and was left untouched. "
        "Restore a backup, or move it away to start afresh."
    )


def open_read_only(path: Path) -> sqlite3.Connection:
    # `as_uri` would turn the server of a Windows share into a URI's host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(bytes(path), safe='')}?mode=ro", uri=True)


def _check_revision(connection: Connection, name: str) -> None:
    revision = MigrationContext.configure(connection).get_current_revision()
    tables = set(inspect(connection).get_table_names()) - {"alembic_version"}
    named_like_ours = tables & set(metadata.tables)
    if revision is None:
        # A PostgreSQL database may be shared, as long as the names do not clash.
        is_foreign = bool(named_like_ours if connection.dialect.name == "postgresql" else tables)
    else:
        is_foreign = not named_like_ours
    if is_foreign:
        raise GolfError(f"The database {name} is another program's, and was left untouched.")
    known = {script.revision for script in ScriptDirectory(str(_MIGRATIONS)).walk_revisions()}
    if revision is not None and revision not in known:
        raise GolfError(
            f"The database {name} is from a newer release of Golf (schema {revision}), "
            "and was left untouched. Upgrade Golf to open it."
        )


def _migrate_postgres(database: Database) -> None:
    with database.write() as connection:
        # Servers that start together take turns, however long the first one needs.
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        _check_revision(connection, str(database))
        _upgrade(connection)


def _migrate_sqlite(database: Database) -> None:
    _switch_to_wal(database.path)
    with database.read() as connection:
        # With foreign keys on, a migration that rebuilds a table would delete its children.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _upgrade(connection)
            connection.exec_driver_sql("COMMIT")
        finally:
            connection.invalidate()


def _switch_to_wal(path: Path) -> None:
    """Retry while the file is busy, since SQLite's busy timeout does not cover this pragma."""
    for attempts_left in reversed(range(_SQLITE_ATTEMPTS)):
        try:
            with closing(sqlite3.connect(path)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not attempts_left or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise UnavailableError(str(error)) from error
            time.sleep(0.05)


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
