import os
import re
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db.database import Database, parse_url
from golf_solitaire.store.db.schema import open_read_only, prepare
from golf_solitaire.store.db.tables import metadata
from tests.support.forked import ForkedServer
from tests.support.players import Player


def run(database, statement):
    with database.write() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


@pytest.mark.both_databases
def test_the_migrations_build_the_tables_that_the_code_uses(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for name, table in metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == [column.name for column in table.primary_key]


@pytest.mark.both_databases
def test_servers_that_start_together_migrate_once(database_url, tmp_path):
    arguments = "serve", "--port", "0", "--database", database_url
    servers = [ForkedServer(tmp_path / f"log{number}", *arguments) for number in range(4)]
    try:
        for server in servers:
            server.launch()
        for server in servers:
            server.wait_until_healthy()
            Player.at(server.url).start()
    finally:
        for server in servers:
            server.kill()
    with closing(Database(database_url)) as database:
        assert len(run(database, "SELECT * FROM alembic_version")) == 1
        assert len(run(database, "SELECT * FROM games")) == 4


@pytest.mark.both_databases
def test_a_newer_database_is_named_and_left_alone(database):
    run(database, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(GolfError, match=r"newer release of Golf \(schema 999\)"):
        prepare(database)
    assert run(database, "SELECT * FROM alembic_version") == [("999",)]


@pytest.mark.parametrize("table", ["games", "alembic_version"])
@pytest.mark.both_databases
def test_another_programs_database_is_left_alone(database_url, table):
    with closing(Database(database_url)) as database:
        run(database, f"CREATE TABLE {table} (version_num TEXT)")
        run(database, f"INSERT INTO {table} VALUES ('1')")
        with pytest.raises(GolfError, match="another program's"):
            prepare(database)
        assert inspect(database.engine).get_table_names() == [table]


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database, " * 100,
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:8192] + b"\xff" * 20_000 + whole[28_192:],
    ],
    ids=["text", "cut short", "overwritten"],
)
def test_a_damaged_file_is_named_and_left_untouched(tmp_path, damage):
    path = tmp_path / "golf #1.db"
    with closing(Database(f"sqlite:///{path}")) as database:
        prepare(database)
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(GolfError, match=f"{re.escape(str(path))} is damaged"):
        prepare(Database(f"sqlite:///{path}"))
    assert path.read_bytes() == damaged


def test_an_unreachable_database_is_named_without_its_password(postgres):
    with pytest.raises(GolfError, match=r"Cannot open the database .*/absent") as caught:
        prepare(Database(postgres.url("absent")))
    assert postgres.password not in str(caught.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [("golf.db", "must be a URL"), ("mysql://localhost/x", "not in mysql"), ("sqlite://", "file")],
)
def test_a_bad_url_is_explained(url, cause):
    with pytest.raises(GolfError, match=cause):
        Database(url)


class OnAShare(PureWindowsPath):
    def resolve(self):
        return self


@pytest.mark.skipif(os.name == "nt", reason="Only elsewhere is a share's path a plain file name")
def test_a_path_on_a_windows_share_reaches_sqlite_whole(tmp_path, monkeypatch):
    share = OnAShare(r"\\server\my games\golf #1.db")
    for spelling in share, share.as_posix():
        assert PureWindowsPath(parse_url(f"sqlite:///{spelling}").database) == share
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(str(share))) as connection:
        connection.execute("PRAGMA user_version = 7")
    with closing(open_read_only(share)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (7,)
