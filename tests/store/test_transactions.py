from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date

import pytest

from golf_solitaire.club.history.saved import Changes
from golf_solitaire.store.admin import removal
from golf_solitaire.store.db import sqlite
from golf_solitaire.store.db.database import (
    Database,
    UnavailableError,
)
from golf_solitaire.store.db.schema import prepare
from golf_solitaire.store.player import checksums, games, players
from golf_solitaire.store.player.quota import weight
from golf_solitaire.store.player.saved import StoredGames
from tests.support.games import casual, played
from tests.support.waiting import until

pytestmark = pytest.mark.both_databases


def saved(database):
    with database.write() as connection:
        players.add(connection, "me", "sync-id", 0)
        return StoredGames(database, players.load(connection, "me"))


def move(game):
    return Changes([game], touched=[game.id])


def enrol(database, game):
    assert saved(database).store(move(game), 0)
    return game


def put(connection, game):
    games.put(connection, [games.row_of("me", game, 9, 9)])


def load(database):
    return saved(database).game("game")


def test_a_game_is_stored_whole(database):
    game = enrol(database, played(casual(3, decks=2, scoring="points"), "d d d undo hint", now=5))
    assert (load(database), load(database).hint) == (game, game.hint)


def test_a_game_comes_back_with_the_types_that_it_had(database):
    game = enrol(database, replace(casual(), day=date(2025, 3, 10), by_number=True))
    assert load(database) == game
    assert load(database).by_number is True


def test_a_write_works_out_the_weight_and_digest_without_an_earlier_read(database):
    first, second = casual(), replace(casual(), id="second")
    later = played(first, "d d")
    for changes in Changes([first, second]), Changes([later], dropped_games=["second"]):
        assert saved(database).store(changes, 0)
    player = saved(database).player
    assert (player.weight, player.digest) == (weight(later), checksums.total([later]))


def test_only_a_cookie_is_a_cookie(database):
    saved(database)
    with database.write() as connection:
        players.grant(connection, "me", "cookie", "mine")
        players.grant(connection, "me", "recovery", "code")
        assert players.by_secret(connection, "cookie", "mine").id == "me"
        assert players.by_secret(connection, "cookie", "code") is None


def test_the_latest_game_is_the_one_touched_last(database):
    each = {name: enrol(database, replace(casual(), id=name)) for name in "abc"}
    for name in "ccaabcbbac":
        each[name] = enrol(database, played(each[name], "d"))
        assert saved(database).store(Changes([each["b"]]), 0)
        with database.read() as connection:
            assert games.latest(connection, "me") == each[name]


def test_a_connection_that_is_cut_in_mid_move_is_an_outage_and_is_replaced(postgres, caplog):
    with closing(Database(postgres.new_database())) as database:
        prepare(database)
        moved = played(enrol(database, casual()), "d")
        with pytest.raises(UnavailableError), database.write() as connection:
            backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
            with database.read() as other:
                other.exec_driver_sql(f"SELECT pg_terminate_backend({backend}, 60000)")
            put(connection, moved)
        assert not caplog.records
        enrol(database, moved)


def test_changes_that_were_overtaken_store_nothing(database):
    game = enrol(database, casual())
    first, second = saved(database), saved(database)
    assert first.store(move(played(game, "d")), 0)
    assert not second.store(replace(move(played(game, "resign")), choices={"sounds": (1, True)}), 0)
    assert (load(database), saved(database).choices) == (played(game, "d"), {})


def test_a_transaction_that_fails_leaves_nothing(database):
    game = enrol(database, casual())
    with pytest.raises(KeyError), database.write() as connection:
        put(connection, played(game, "d"))
        raise KeyError
    assert load(database) == game


def test_a_snapshot_does_not_see_later_writes(database):
    game = enrol(database, casual())
    with database.snapshot() as snapshot:
        assert games.latest(snapshot, "me") == game
        enrol(database, played(game, "d"))
        assert games.latest(snapshot, "me") == game


def test_the_sweep_does_not_take_a_first_move_made_at_the_same_moment(postgres):
    """SQLite has one writer at a time, so only PostgreSQL has this race."""
    with closing(Database(postgres.new_database())) as database, ThreadPoolExecutor() as pool:
        prepare(database)
        moved, me = played(enrol(database, casual()), "d"), saved(database).player
        with database.write() as connection:
            players.advance(connection, me, me._replace(counter=9), 0)
            put(connection, moved)
            sweep = pool.submit(removal.forget_visitors, database, 1)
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
        saved(database).store(Changes([replace(game, id=f"g{n}") for n in range(1000)]), 0)
        with database.read() as connection:
            query = "EXPLAIN SELECT * FROM games WHERE player_id = 'me' AND id = 'g1'"
            assert "games_pkey" in connection.exec_driver_sql(query).scalar()


def test_writes_that_share_a_commit_succeed_and_fail_each_by_itself(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'golf.db'}")) as database:
        prepare(database)

        def add(number):
            with suppress(KeyError), database.write() as connection:
                players.add(connection, f"p{number}", "sync-id", 0)
                if number % 3 == 0:
                    raise KeyError
            with database.read() as connection:
                return bool(players.load(connection, f"p{number}").sync_id)

        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(add, range(300))) == [number % 3 != 0 for number in range(300)]


def test_when_a_shared_commit_fails_every_write_in_it_does(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_LINGER", 60)
    with (
        closing(Database(f"sqlite:///{tmp_path / 'g.db'}")) as database,
        ThreadPoolExecutor() as pool,
    ):
        prepare(database)

        def lose_the_transaction():
            with database.write() as connection:
                connection.exec_driver_sql("ROLLBACK")  # as SQLite does when the disk is full
                raise KeyError

        with pytest.raises(UnavailableError), database.write() as connection:
            players.add(connection, "first", "sync-id", 0)
            second = pool.submit(lose_the_transaction)
            until(lambda: database._writer._queue, "the second write to queue")
        assert isinstance(second.exception(), KeyError)
        enrol(database, casual())
        with database.read() as connection:
            assert not players.load(connection, "first").sync_id


def test_sqlite_flushes_the_drives_own_cache(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'golf.db'}")) as database, database.write() as it:
        flags = [
            it.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")
        ]
        assert flags == [2, 1]
