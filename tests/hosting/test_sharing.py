"""No sender can take a worker for themselves."""

import asyncio
import json
import os
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event
from urllib.parse import urlsplit

import psutil
import pytest

from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http import visitor
from golf_solitaire.web.http.identity import COOKIE
from golf_solitaire.web.limits import admission
from golf_solitaire.web.limits.admission import EACH_ADDRESS, EACH_SENDER, QUICK_SYNCS
from golf_solitaire.web.limits.concurrency import KeyedSemaphore, Sender, Slots
from golf_solitaire.web.limits.pool import LOW_PRIORITY, Pool
from golf_solitaire.web.limits.uploads import IN_MEMORY, QUICK_BYTES
from golf_solitaire.web.play import games
from tests.support.forked import ForkedServer
from tests.support.players import Player, refused
from tests.support.sites import running_site
from tests.support.waiting import until

GREEDY, MODEST = Sender("greedy", "here"), Sender("modest", "here")


def test_requests_past_the_cap_wait_and_are_then_refused():
    async def crowd_in():
        cap = KeyedSemaphore(2, 0.01, "too_costly")
        free, *_ = [await cap.take(key) for key in ("greedy", "greedy", "modest")]
        with pytest.raises(RefusedError, match="too_costly"):
            await cap.take("greedy")
        free()
        await cap.take("greedy")

    asyncio.run(crowd_in())


@pytest.mark.parametrize(("player_rate", "status"), [(1000, 429), (0, 200)])
def test_a_costly_request_keeps_its_slot_past_its_answer(
    tmp_path, monkeypatch, player_rate, status
):
    monkeypatch.setattr(admission, "_CHEAP_SECONDS", -600)  # Every request is costly.
    monkeypatch.setattr(admission, "_LONGEST_HOLD", 600)
    monkeypatch.setattr(admission, "_WAIT_SECONDS", 0.01)
    with running_site(f"sqlite:///{tmp_path / 'golf.db'}", player_rate=player_rate) as site:
        stranger = site.visit()
        answers = [stranger.http.get("/api/settings").status_code for _ in range(3)]
        assert answers == [200, 200, status]
        site.visit(client=("192.0.2.1", 1)).get("/api/settings")


def test_neither_a_player_nor_an_address_can_take_every_slot():
    slots = Slots("slow work", most=6, each=2)

    def take(*senders):
        with ExitStack() as held:
            for sender in senders:
                held.enter_context(slots.take(sender))

    for senders in [GREEDY] * 3, [GREEDY, GREEDY, MODEST, Sender("third", "here")]:
        with pytest.raises(RefusedError, match="busy"):
            take(*senders)
    take(GREEDY, GREEDY, MODEST, Sender("third", "elsewhere"))


def test_a_senders_long_jobs_leave_a_process_and_a_killed_one_is_replaced(tmp_path):
    pool = Pool("", closing := Event())

    def endless():
        (tmp_path / str(os.getpid())).touch()
        time.sleep(600)

    with ThreadPoolExecutor() as threads:
        try:
            greedy = [threads.submit(pool.run, GREEDY, endless) for _ in range(2)]
            (busy,) = until(lambda: list(tmp_path.iterdir()), "the first job")
            other = psutil.Process(pool.run(MODEST, os.getpid))
            assert other.pid not in (int(busy.name), os.getpid())
            assert other.nice() >= LOW_PRIORITY

            other.kill()
            until(lambda: len(list(tmp_path.iterdir())) == 2, "the second job, in a new process")
        finally:
            closing.set()
            pool.close()
    assert sum(isinstance(one.exception(), RefusedError) for one in greedy) == 1


def pool_jobs(hosted, monkeypatch):
    """Those that the pool is given from now on."""
    jobs, run = [], hosted.site.pool.run
    monkeypatch.setattr(hosted.site.pool, "run", lambda *job: jobs.append(job) or run(*job))
    return jobs


@pytest.mark.both_databases
def test_a_long_history_gets_the_same_answers_from_the_pool(player, hosted, monkeypatch):
    card = player.post("/api/rounds")
    player.play(player.start(), "d")
    paths = "records", "daily", "unfinished", "rounds", f"rounds/{card['id']}", "export"
    short = [player.get(f"/api/{path}") for path in paths]
    jobs = pool_jobs(hosted, monkeypatch)
    monkeypatch.setattr(visitor, "LONG_HISTORY", 0)
    assert [player.get(f"/api/{path}") for path in paths] == short
    assert len(jobs) == len(paths)


def test_a_long_game_is_replayed_in_the_pool_with_the_same_refusals(hosted, player, monkeypatch):
    game = player.play(player.start(deal="2"), "d")
    path = f"/api/games/{game['id']}/actions"
    short = refused(player.http.post(path, json={"action": "9", "version": 1}), 422)
    jobs = pool_jobs(hosted, monkeypatch)
    monkeypatch.setattr(games, "LONG_GAME", 0)
    assert refused(player.http.post(path, json={"action": "9", "version": 1}), 422) == short
    assert player.play(game, "d")["moves"] == player.read(game)["moves"] == "d d"
    assert len(jobs) == 2


def test_a_large_file_is_refused_from_the_pool_with_the_same_cause(hosted, player, monkeypatch):
    player.start(deal="2")
    document = player.export()
    document["games"][0]["log"] = "3@1 3@2"
    jobs = pool_jobs(hosted, monkeypatch)
    small, large = (
        player.http.post("/api/import", content=json.dumps(document) + " " * padding)
        for padding in (0, QUICK_BYTES)
    )
    assert "goes on" in refused(small, 422) and large.json() == small.json()
    assert len(jobs) == 1


@pytest.fixture
def senders(monkeypatch):
    seen, take = [], KeyedSemaphore.take

    def noting(cap, key=""):
        if cap.most == EACH_SENDER:
            seen.append(key)
        return take(cap, key)

    monkeypatch.setattr(KeyedSemaphore, "take", noting)
    return seen


def test_every_route_counts_against_its_player(hosted, senders):
    paths = hosted.visit().get("/openapi.json")["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path != "/healthz"]
    assert ("post", "/api/leagues/{league_id}/today") in routes
    for method, path in routes:
        player = hosted.visit()
        player.choose(sounds=True)
        player.http.request(method, re.sub("{.*?}", "x", path))
        assert re.fullmatch("[0-9a-f]{16}", senders[-1]), path
    assert len(set(senders)) == len(routes) + 1


def test_no_cookie_and_made_up_ones_are_all_one_sender(hosted, senders):
    for cookies in {}, {COOKIE: "one"}, {COOKIE: "another"}:
        hosted.visit(cookies=cookies).get("/api/settings")
    assert len(senders) == 3 and len(set(senders)) == 1


@pytest.mark.parametrize(("cookies", "cap"), [(1, EACH_SENDER), (EACH_ADDRESS, EACH_ADDRESS)])
def test_a_flood_holds_only_its_share_of_threads(tmp_path, monkeypatch, cookies, cap):
    release, begun = Event(), []
    monkeypatch.setattr(StoredGames, "dailies", lambda *_: begun.append(1) or release.wait() * [])
    with (
        running_site(f"sqlite:///{tmp_path / 'golf.db'}", address_rate=1000) as site,
        ThreadPoolExecutor(48) as pool,
    ):
        greedy, other = [site.visit() for _ in range(cookies)], site.visit(client=("192.0.2.1", 1))
        for one in greedy:
            one.choose(sounds=True)
        try:
            asked = [pool.submit(one.get, "/api/daily") for one in greedy * (48 // cookies)]
            until(lambda: len(begun) >= cap, "the flood")
            other.play(other.start(), "d d")
            assert len(begun) == cap
        finally:
            release.set()
        assert all(one.result() for one in asked)


def test_a_backlog_of_syncs_takes_few_threads_and_holds_up_nothing_else(tmp_path, monkeypatch):
    release, begun = Event(), []
    monkeypatch.setattr(admission, "LOCK_TIMEOUT", 600)
    with running_site(f"sqlite:///{tmp_path / 'golf.db'}") as site, ThreadPoolExecutor(12) as pool:
        other, *crowd = (site.visit() for _ in range(13))
        for one in other, *crowd:
            one.choose(sounds=True)
        news = {one: {"player": one.post("/api/sync")["player"]} for one in (other, *crowd)}
        monkeypatch.setattr(
            StoredGames, "drills", lambda *_: begun.append(1) or release.wait() * []
        )
        try:
            asked = [pool.submit(one.http.post, "/api/sync", json=news[one]) for one in crowd]
            until(lambda: len(begun) >= QUICK_SYNCS, "the backlog")
            other.play(other.start(), "d d")
            large = json.dumps(news[other]) + " " * QUICK_BYTES
            assert other.http.post("/api/sync", content=large).json()["state"] == "synced"
            assert len(begun) == QUICK_SYNCS
        finally:
            release.set()
        assert [one.result().json()["state"] for one in asked] == ["synced"] * len(crowd)


def test_stalled_uploads_hold_up_nobody(tmp_path):
    arguments = "serve", "--port", "0", "--database", f"sqlite:///{tmp_path / 'golf.db'}"
    head = b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
    with ForkedServer(tmp_path / "log", *arguments) as server, ExitStack() as held:
        address = urlsplit(server.url)
        for size in [1] * 20 + [2 * IN_MEMORY] * 3:
            stalled = socket.create_connection((address.hostname, address.port))
            held.enter_context(stalled).sendall(head + b" " * size)
        until(
            lambda: re.search(r"import 429 \d+ ms busy", server.output), "the third to be refused"
        )
        player = Player.at(server.url)
        player.play(player.start(), "d")
        padded = player.http.get("/api/export").content + b" " * 2 * IN_MEMORY
        assert player.http.post("/api/import", content=padded).json()["unchanged"] == 1
        assert "large uploads" in refused(
            Player.at(server.url).http.post("/api/import", content=padded), 429
        )
