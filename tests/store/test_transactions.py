from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date

import pytest

from golf_solitaire.club.archive import Archive
from golf_solitaire.club.settings import Settings
from golf_solitaire.store import games, merge, players
from golf_solitaire.store.database import Database, UnavailableError
from golf_solitaire.store.schema import prepare
from tests.support.games import casual, played
from tests.support.waiting import until


def enrol(database, game):
    with database.write() as connection:
        players.add(connection, "me", 0)
        games.add(connection, "me", game)
    return game


def save(connection, game):
    return games.save(connection, "me", game, game.summary, game.version - 1)


def load(database):
    with database.read() as connection:
        return games.load(connection, "me", "game")


def test_a_game_is_stored_whole(database):
    game = enrol(database, played(casual(3, decks=2, scoring="points"), "d d d undo hint", now=5))
    assert load(database) == game


def test_a_game_comes_back_with_the_types_that_it_had(database):
    game = enrol(database, replace(casual(), day=date(2025, 3, 10), by_number=True))
    assert load(database) == game
    assert load(database).by_number is True


def test_only_a_cookie_loads_its_holders_game(database):
    game = enrol(database, casual())
    with database.write() as connection:
        players.add(connection, "other", 0)
        players.grant(connection, "me", "cookie", "mine")
        players.grant(connection, "me", "recovery", "code")
        players.grant(connection, "other", "cookie", "theirs")
        assert games.load_by_cookie(connection, "mine", "game") == ("me", game)
        for secret, game_id in ("mine", "another"), ("theirs", "game"), ("code", "game"):
            assert games.load_by_cookie(connection, secret, game_id) is None


def test_the_latest_game_is_the_one_saved_last(database):
    each = {name: enrol(database, replace(casual(), id=name)) for name in "abc"}
    with database.write() as connection:
        for name in "ccaabcbbac":
            each[name] = played(each[name], "d")
            assert save(connection, each[name])
            assert games.latest(connection, "me") == each[name]


def test_a_connection_that_is_cut_in_mid_move_is_an_outage_and_is_replaced(postgres, caplog):
    with closing(Database(postgres.new_database())) as database:
        prepare(database)
        moved = played(enrol(database, casual()), "d")
        with pytest.raises(UnavailableError), database.write_once() as connection:
            backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
            with database.read() as other:
                other.exec_driver_sql(f"SELECT pg_terminate_backend({backend}, 60000)")
            save(connection, moved)
        assert not caplog.records
        with database.write_once() as connection:
            assert save(connection, moved)


def test_only_the_first_save_of_a_version_is_taken(database):
    game = enrol(database, casual())
    with database.write_once() as connection:
        assert save(connection, played(game, "d"))
        assert not save(connection, played(game, "resign"))
    assert load(database) == played(game, "d")


def test_a_transaction_that_fails_leaves_nothing(database):
    game = enrol(database, casual())
    with pytest.raises(KeyError), database.write() as connection:
        save(connection, played(game, "d"))
        raise KeyError
    assert load(database) == game


def test_a_snapshot_does_not_see_later_writes(database):
    game = enrol(database, casual())
    with database.snapshot() as snapshot:
        assert games.latest(snapshot, "me") == game
        with database.write() as connection:
            save(connection, played(game, "d"))
        assert games.latest(snapshot, "me") == game


def test_an_import_that_is_overtaken_by_a_move_changes_nothing(database, monkeypatch):
    game = enrol(database, casual())
    further, plan = played(game, "d d"), merge.plan

    def plan_and_then_move(*arguments):
        todo = plan(*arguments)
        with database.write() as connection:
            save(connection, played(game, "resign"))
        return todo

    monkeypatch.setattr(merge, "plan", plan_and_then_move)
    archive = Archive(Settings(sounds=True), [], [(further, further.summary)])
    with pytest.raises(merge.OvertakenError):
        merge.merge(database, "me", archive)
    assert load(database) == played(game, "resign")
    with database.read() as connection:
        assert players.settings(connection, "me") == Settings()


def test_the_sweep_does_not_take_a_first_move_made_at_the_same_moment(postgres):
    """SQLite has one writer at a time, so only PostgreSQL has this race."""
    with closing(Database(postgres.new_database())) as database, ThreadPoolExecutor() as pool:
        prepare(database)
        moved = played(enrol(database, casual()), "d")
        with database.write() as connection:
            save(connection, moved)
            sweep = pool.submit(players.forget_visitors, database, 1)
            waiters = "SELECT count(*) FROM pg_locks WHERE NOT granted"
            until(lambda: sweep.done() or connection.exec_driver_sql(waiters).scalar(), "the sweep")
        with suppress(UnavailableError):
            sweep.result()
        assert load(database) == moved


def test_after_a_large_import_postgres_finds_a_game_by_its_key(postgres):
    """Without statistics it takes another index, and reads all of the player's games."""
    with closing(Database(postgres.new_database())) as database:
        prepare(database)
        game = enrol(database, casual())
        copies = [(replace(game, id=f"g{n}"), game.summary) for n in range(1000)]
        merge.merge(database, "me", Archive(Settings(), [], copies))
        with database.read() as connection:
            query = "EXPLAIN SELECT * FROM games WHERE player_id = 'me' AND id = 'g1'"
            assert "games_pkey" in connection.exec_driver_sql(query).scalar()
