"""Real server processes that are killed, raced, and cut off from their database."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random
from threading import Barrier

import httpx2
import psycopg
import pytest

from tests.support.forked import ForkedServer
from tests.support.players import Player, refused
from tests.support.waiting import until

KILLS = 20


class Client:
    """Plays as fast as it can, and remembers what the server has acknowledged."""

    def __init__(self, url, seed):
        self.player = Player.at(url)
        self.random = Random(seed)
        self.game = self.player.start(winnable_only=False)
        self.logs = {self.game["id"]: []}
        self.unanswered = None

    @property
    def acknowledged(self):
        return sum(map(len, self.logs.values()))

    def play_until_cut_off(self):
        try:
            while True:
                if self.game["status"] != "playing":
                    self.game = self.player.start(winnable_only=False)
                    self.logs[self.game["id"]] = []
                undo = ["undo"] if self.game["moves"] else []
                draw = ["d"] if self.game["stock"] else []
                self.unanswered = str(self.random.choice(self.game["playable"] + draw + undo))
                self._note(self.player.play(self.game, self.unanswered))
        except httpx2.TransportError:
            return

    def reconnect(self, url):
        """Send again the action that got no answer. It may or may not have been stored."""
        self.player.http.base_url = url
        if self.unanswered:
            response = self.player.attempt(self.game, self.unanswered)
            assert response.status_code in (200, 409), response.text
            self._note(self.player.read(self.game))
        stored = {game["id"]: game.get("log", "") for game in self.player.export()["games"]}
        for game_id, actions in self.logs.items():
            assert [entry.partition("@")[0] for entry in stored[game_id].split()] == actions

    def _note(self, game):
        self.logs[game["id"]].append(self.unanswered)
        self.game, self.unanswered = game, None


def kill_in_mid_play(server, clients, pool):
    targets = [client.acknowledged + 3 for client in clients]
    turns = [pool.submit(client.play_until_cut_off) for client in clients]

    def all_under_way():
        each = zip(clients, targets, turns, strict=True)
        return all(one.acknowledged >= target or turn.done() for one, target, turn in each)

    until(all_under_way, "every client to be playing")
    server.kill()
    for turn in turns:
        turn.result()


@pytest.mark.both_databases
def test_no_acknowledged_action_is_lost_or_doubled_by_twenty_kills(serve):
    with ThreadPoolExecutor(4) as pool, serve() as server:
        clients = [Client(server.url, seed) for seed in range(4)]
        for _ in range(KILLS):
            kill_in_mid_play(server, clients, pool)
            server.start()
            for client in clients:
                client.reconnect(server.url)
    assert all(client.acknowledged >= 3 * KILLS for client in clients)


@pytest.mark.both_databases
def test_of_racing_actions_on_two_servers_exactly_one_goes_through(serve):
    with serve() as first, serve(log="second") as second, ThreadPoolExecutor(4) as pool:
        player = Player.at(first.url)
        game = player.start(deal="24")
        tabs = [Player.at(s.url, cookies=player.http.cookies) for s in (first, second) * 2]
        together = Barrier(len(tabs))

        def draw(tab):
            together.wait()
            return tab.attempt(game, "d").status_code

        for draws in range(1, 16):
            assert sorted(pool.map(draw, tabs)) == [200, 409, 409, 409]
            game = player.read(game)
            assert (game["version"], game["stock"]) == (draws, 16 - draws)


def test_a_retried_request_never_plays_twice(serve):
    with serve() as server:
        player = Player.at(server.url)
        card = player.post("/api/rounds", deals=list(map(str, range(2, 11))), winnable_only=False)
        game = player.hole(card, 1)
        for action in "hint", "d", "undo", "resign":  # Among several moves, a hint is spent.
            answer = player.play(game, action)
            refused(player.attempt(game, action), 409)
            game = player.read(game)
            assert (game, game["last_action"]) == (answer, action)
        assert player.hole(card, 2) == player.hole(card, 2)
        assert len(player.export()["games"]) == 2


@contextmanager
def locked(server, url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(url) as connection:
            connection.execute("LOCK TABLE games IN EXCLUSIVE MODE")
            yield


@contextmanager
def full(server, url):
    if url.startswith("sqlite"):
        server.fill_disk()
        Player.at(server.url).get("/healthz")  # the signal is handled before this is answered
        yield
        server.free_disk()
        return
    # The error that a full disk gives, since filling one would take privileges.
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_space BEFORE INSERT OR UPDATE ON games EXECUTE FUNCTION no_space()"
        )
        yield
        connection.execute("DROP TRIGGER no_space ON games")


@pytest.mark.parametrize("fault", [locked, full])
@pytest.mark.both_databases
def test_a_database_that_cannot_be_written_gives_503_and_play_goes_on(serve, database_url, fault):
    with serve() as server:
        player = Player.at(server.url)
        game = player.play(player.start(), "d")
        with fault(server, database_url):
            response = player.attempt(game, "d")
            assert "database" in refused(response, 503)
            assert response.headers["retry-after"]
            assert player.read(game) == game
        assert player.play(game, "d")["version"] == 2


def test_play_goes_on_after_postgres_crashes_and_comes_back(postgres, tmp_path):
    arguments = "serve", "--port", "0", "--database", postgres.new_database()
    with ForkedServer(tmp_path / "log", *arguments) as server:
        player = Player.at(server.url)
        game = player.play(player.start(), "d")
        postgres.crash()
        try:
            assert "database" in refused(player.attempt(game, "d"), 503)
            refused(player.http.get("/healthz"), 503)
        finally:
            postgres.start()
        game = player.play(game, "d")

        postgres.crash()  # and back, with no request in between to find out
        postgres.start()
        assert player.play(game, "d")["version"] == 3
        assert postgres.password not in server.output
