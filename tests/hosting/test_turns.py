"""Every request is charged to its sender, and nobody else waits for it."""

import asyncio
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from threading import Event
from urllib.parse import urlsplit

import pytest

from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.store import pace
from golf_solitaire.store.player import summaries
from golf_solitaire.web.http.guard import Guard
from golf_solitaire.web.http.identity import COOKIE
from golf_solitaire.web.limits import turns
from golf_solitaire.web.limits.turns import ADDRESS, PLAYER, Sender, Turns
from golf_solitaire.web.limits.uploads import IN_MEMORY
from tests.support.forked import ForkedServer
from tests.support.players import Player, refused
from tests.support.waiting import until

GREEDY, MODEST = Sender("greedy", "here"), Sender("modest", "here")


class Worker:
    """Turns on a clock that only work and rest move."""

    def __init__(self, monkeypatch):
        self.now = 0.0
        self.turns = Turns(8, rests=True, clock=lambda: self.now)
        monkeypatch.setattr(turns.asyncio, "sleep", self._sleep)

    async def _sleep(self, seconds):
        self.now += seconds + 1e-9

    def serve(self, sender, seconds=0.0):
        """How long the request had to wait."""

        async def request():
            began = self.now
            async with self.turns.take(sender):
                waited, self.now = self.now - began, self.now + seconds
            return waited

        return asyncio.run(request())


@pytest.fixture
def worker(monkeypatch):
    return Worker(monkeypatch)


def test_past_its_allowance_a_sender_rests_but_only_in_company(worker):
    assert worker.serve(GREEDY, PLAYER.burst + 1) == worker.serve(GREEDY, 5) == 0
    worker.now += turns.LONGEST_REST
    worker.serve(GREEDY, 0.03)
    assert worker.serve(MODEST) == 0
    assert worker.serve(GREEDY) == pytest.approx(0.03 / PLAYER.share)
    worker.now += 200
    worker.serve(GREEDY, 0.01)
    assert worker.serve(MODEST) == worker.serve(GREEDY) == 0


def test_within_its_allowance_a_sender_takes_a_breather_after_a_costly_request(worker):
    assert worker.serve(GREEDY, 0.1) == worker.serve(GREEDY, 0.1) == worker.serve(MODEST) == 0
    assert worker.serve(GREEDY) == pytest.approx(turns.BREATHER)


def test_a_flood_of_cheap_requests_takes_breathers_too(worker):
    async def request():
        async with worker.turns.take(GREEDY):
            await asyncio.get_running_loop().run_in_executor(None, int)
            worker.now += 0.01

    async def flood():
        await asyncio.gather(*(request() for _ in range(10)))

    worker.serve(MODEST)
    asyncio.run(flood())
    assert worker.now > 3 * 10 * 0.01


def test_a_costly_sender_pays_for_all_its_time_however_many_share_it(worker):
    async def in_a_crowd():
        async with AsyncExitStack() as held:
            for sender in GREEDY, *(Sender(str(number), None) for number in range(5)):
                await held.enter_async_context(worker.turns.take(sender))
            worker.now += PLAYER.burst + 1

    worker.serve(GREEDY, 0.1)
    asyncio.run(in_a_crowd())
    assert worker.serve(MODEST) == 0
    assert worker.serve(GREEDY) > turns.BREATHER + 1


def test_many_cookies_share_their_addresss_allowance_for_costly_requests(worker):
    twins = [Sender(f"twin{number}", "here") for number in range(2 * int(ADDRESS.burst))]
    abroad = Sender("abroad", "elsewhere")
    for sender in abroad, *twins:
        worker.serve(sender, 1)
    assert worker.serve(MODEST) == worker.serve(abroad) == 0
    assert worker.serve(twins[0]) > 1


def test_a_busy_second_is_split_among_the_requests_in_service(worker):
    async def overlap():
        async with worker.turns.take(GREEDY) as long:
            worker.now += 1
            async with worker.turns.take(MODEST) as short:
                worker.now += 1
        return long.share, short.share

    assert asyncio.run(overlap()) == (1.5, 0.5)


def test_a_senders_further_requests_wait_and_then_get_429(worker, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0.01)

    async def crowd_in():
        async with AsyncExitStack() as held:
            for sender in *[GREEDY] * PLAYER.seats, MODEST:
                await held.enter_async_context(worker.turns.take(sender))
            with pytest.raises(RefusedError, match="too_costly"):
                await held.enter_async_context(worker.turns.take(GREEDY))

    asyncio.run(crowd_in())
    assert worker.serve(GREEDY) == 0


def test_a_long_loop_gives_way_only_while_a_short_request_is_in_service(worker, monkeypatch):
    naps = []
    monkeypatch.setattr(pace, "SLICE", 0)
    monkeypatch.setattr(turns.time, "sleep", naps.append)
    worker.serve(GREEDY, 1)

    async def loop(*senders):
        async with AsyncExitStack() as held:
            for sender in senders:
                await held.enter_async_context(worker.turns.take(sender))
            assert sum(pace.paced(range(4))) == 6
        return bool(naps)

    assert [asyncio.run(loop(*senders)) for senders in ([GREEDY], [MODEST, GREEDY])] == [
        False,
        True,
    ]


@pytest.fixture
def senders(monkeypatch):
    seen, take = [], Turns.take
    monkeypatch.setattr(Turns, "take", lambda self, one: seen.append(one) or take(self, one))
    return seen


def test_every_route_is_charged_to_its_player(hosted, senders):
    paths = hosted.visit().get("/openapi.json")["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path != "/healthz"]
    assert ("post", "/api/leagues/{league_id}/today") in routes
    for method, path in routes:
        player = hosted.visit()
        player.post("/api/sync")
        player.http.request(method, re.sub("{.*?}", "x", path))
        assert re.fullmatch("[0-9a-f]{16}", senders[-1].name), path
    assert len({sender.name for sender in senders}) == len(routes) + 1


def test_no_cookie_and_made_up_ones_are_all_one_sender(hosted, senders):
    for cookies in {}, {COOKIE: "one"}, {COOKIE: "another"}:
        hosted.visit(cookies=cookies).get("/api/settings")
    assert len(senders) == 3 and len(set(senders)) == 1


def test_a_burst_with_an_unfamiliar_cookie_is_looked_up_once(hosted, player, monkeypatch):
    player.post("/api/sync")
    asked, look_up = [], Guard._look_up
    monkeypatch.setattr(Guard, "_look_up", lambda *given: asked.append(1) or look_up(*given))
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(player.get, ["/api/settings"] * 20))
    assert len(asked) == 1


def test_a_flood_of_slow_requests_holds_two_threads_and_others_play_on(hosted, monkeypatch):
    greedy, other, release, begun = hosted.visit(), hosted.visit(), Event(), []
    greedy.start()
    monkeypatch.setattr(
        summaries, "everything", lambda *_: begun.append(1) or (release.wait() and [])
    )
    with ThreadPoolExecutor(100) as pool:
        try:
            asked = [pool.submit(greedy.http.get, "/api/records") for _ in range(100)]
            until(lambda: len(begun) >= PLAYER.seats, "the flood")
            other.play(other.start(), "d d")
            assert len(begun) == PLAYER.seats
        finally:
            release.set()
    assert {one.result().status_code for one in asked} <= {200, 429}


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
