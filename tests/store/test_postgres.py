"""PostgreSQL as operators really have it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import psycopg
import pytest

from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db.database import LOCK_TIMEOUT, Database, UnavailableError
from golf_solitaire.store.db.schema import prepare
from tests.support.players import best_line
from tests.support.postgres import pooled
from tests.support.sites import running_site


def test_players_play_through_pgbouncer_in_transaction_mode(postgres):
    with pooled(postgres) as url, running_site(url) as site, ThreadPoolExecutor(4) as pool:

        def play(_):
            player = site.visit()
            return player.play(player.start(deal="19"), best_line(19))["tally"]

        assert list(pool.map(play, range(4))) == [-4] * 4


def test_a_server_that_stops_answering_is_an_outage_until_it_answers(postgres):
    with closing(Database(postgres.new_database(), answer_timeout=1)) as database:
        with database.read() as connection:
            backend = psutil.Process(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar())
        backend.suspend()
        try:
            with pytest.raises(UnavailableError, match="no answer"), database.write():
                pass
        finally:
            backend.resume()
        with database.read() as connection:
            assert connection.exec_driver_sql("SELECT 1").scalar() == 1


@pytest.mark.parametrize(("query", "seconds"), [("", LOCK_TIMEOUT), ("?connect_timeout=20", 20)])
def test_a_urls_own_connect_timeout_stands(postgres, query, seconds):
    with closing(Database(postgres.url() + query)) as database, database.read() as connection:
        given = connection.connection.driver_connection.info.get_parameters()
        assert given["connect_timeout"] == str(seconds)


def encoded(postgres, encoding):
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    return postgres.url(encoding)


def test_a_database_with_no_encoding_keeps_any_text(postgres):
    with running_site(encoded(postgres, "sql_ascii")) as site:
        league = site.visit().post("/api/leagues", name="Café ⛳", nickname="美咲")
        assert (league["name"], league["members"][0]["nickname"]) == ("Café ⛳", "美咲")


def test_an_encoding_that_cannot_hold_every_name_is_refused(postgres):
    with pytest.raises(GolfError, match="encoding is LATIN1"):
        prepare(Database(encoded(postgres, "latin1")))


@pytest.mark.parametrize("password", ["p@tail", "p@tail/x", "p@tail?x", "p@x:tail", "@tail@tail"])
def test_no_part_of_a_password_with_an_unescaped_at_is_shown(password):
    with pytest.raises(GolfError, match="%40") as caught:
        Database(f"postgresql://golf:{password}@localhost/golf")
    assert "tail" not in str(caught.value)


def test_an_at_may_stand_in_a_users_name_or_a_parameter():
    url = Database("postgresql://me@corp:p%40ss@localhost/golf?application_name=a@b").url
    assert (url.username, url.password, url.host) == ("me@corp", "p@ss", "localhost")
