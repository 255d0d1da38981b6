import pytest

from golf_solitaire.web.limits.rates import BURST_SECONDS, RateLimit
from tests.support.players import Player, refused
from tests.support.sites import running_site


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
