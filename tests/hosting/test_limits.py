from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.web.limits.lanes import Lane
from golf_solitaire.web.limits.rates import BURST_SECONDS, RateLimit
from golf_solitaire.web.limits.turns import Sender
from golf_solitaire.web.play import reviews
from tests.support.games import casual
from tests.support.players import Player, refused
from tests.support.sites import running_site
from tests.support.waiting import until


def first_refusal(send):
    return next(answer for answer in map(send, range(1000)) if answer.status_code != 200)


def test_a_rate_allows_a_burst_and_then_its_pace():
    now = 0.0
    limit = RateLimit(4 * BURST_SECONDS, BURST_SECONDS, lambda: now)

    def allowed(key):
        return next(count for count in range(1000) if not limit.allows(key))

    assert allowed("one") == allowed("another") == 4 * BURST_SECONDS
    now = 2.0
    assert allowed("one") == 8
    now = 1000.0
    assert allowed("one") == 4 * BURST_SECONDS


def test_a_player_past_their_rate_gets_429_and_others_play_on(database_url):
    with running_site(database_url, player_rate=1) as site:
        hasty, other = site.visit(), site.visit()
        game = hasty.start()
        answer = first_refusal(lambda _: hasty.http.get("/api/settings"))
        assert "this player" in refused(answer, 429)
        assert answer.headers["retry-after"]
        assert any(hasty.attempt(game, "undo").status_code == 429 for _ in range(100))
        other.play(other.start(), "d")


def test_an_ipv6_network_counts_as_one_address(database_url):
    with running_site(database_url, address_rate=1) as site:

        def ask_from(address):
            return site.visit(client=(address, 1)).http.get("/healthz")

        assert "this address" in refused(first_refusal(lambda n: ask_from(f"2001:db8::{n}")), 429)
        assert ask_from("2001:db8:0:1::1").is_success


@pytest.mark.parametrize("trusted", [False, True])
def test_forwarded_headers_count_only_from_a_trusted_proxy(serve, trusted):
    proxy = "127.0.0.1" if trusted else "192.0.2.1"
    with serve("--address-rate", "1", "--trust-proxy", proxy) as server:
        http = Player.at(server.url).http
        cookie = http.post("/api/games", headers={"X-Forwarded-Proto": "https"})
        assert ("Secure" in cookie.headers["set-cookie"]) == trusted

        def ask(chain):
            return http.get("/healthz", headers={"X-Forwarded-For": chain})

        # The client chooses the first address; the proxy adds the true one.
        refused(first_refusal(lambda n: ask(f"203.0.113.{n % 250}, 198.51.100.1")), 429)
        assert all(ask("198.51.100.2").is_success for _ in range(10)) == trusted


def test_neither_a_player_nor_an_address_can_take_a_whole_lane():
    lane = Lane("reviews", threads=1, places=6, each=2)
    greedy, twin, third = (Sender(name, "here") for name in "abc")
    with ExitStack() as held:
        for sender, refused_next in (greedy, None), (greedy, greedy), (twin, third):
            held.enter_context(lane.place(sender))
            if refused_next:
                with pytest.raises(RefusedError, match="busy"):
                    lane.run(refused_next, int)
        assert lane.run(Sender("d", "elsewhere"), int) == 0
    assert lane.run(greedy, int) == 0


def test_a_full_lane_refuses_more_while_moves_deals_and_hints_go_on(hosted, monkeypatch):
    release, lane = Event(), hosted.site.reviews
    findings = reviews.examine(casual(24))

    def held_up(_):
        release.wait()
        return findings

    monkeypatch.setattr(reviews, "examine", held_up)

    def review(_):
        player = hosted.visit()
        game = player.play(player.start(deal="24"), "resign")
        return player.http.post(f"/api/games/{game['id']}/review")

    with ThreadPoolExecutor(lane.places + 1) as pool:
        try:
            asked = [pool.submit(review, number) for number in range(lane.places + 1)]
            (first,) = until(lambda: [one for one in asked if one.done()], "a refusal")
            assert "busy with reviews" in refused(first.result(), 429)
            player = hosted.visit()
            player.play(player.start(), "d hint")
        finally:
            release.set()
    assert sum(one.result().is_success for one in asked) == lane.places
