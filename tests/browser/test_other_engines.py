"""Firefox and WebKit: what the device needs of a browser, from deal to review."""

import sys

import pytest

from tests.support.browser import running_club
from tests.support.engines import firefox, webkit
from tests.support.players import best_line
from tests.support.static import StaticSite
from tests.support.waiting import until

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK's driver is Linux's")
IS_INSTALLED = """return caches.match("rules.html").then(
    found => Boolean(found && navigator.serviceWorker.controller)
)"""


@pytest.fixture(scope="module", params=[firefox, pytest.param(webkit, marks=ON_LINUX)])
def window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as opened:
        yield opened


def play_a_hole(window):
    """Deal 2, with a hint from the engine, a reload half way, a win and a review."""
    window.click("#hint").find("#message-text", "Play the ace of clubs.")
    window.click(".targets .column:nth-child(3)").find("#tally", "34")
    window.reload().find("#tally", "34")
    window.type(best_line(2).removeprefix("3 ")).find("#result", "You won")
    window.click("#result button", "Review").find("dialog", "The stock was")
    assert window.errors() == []


def test_a_static_site_plays_on_when_its_server_has_stopped(as_shipped, window, tmp_path):
    with StaticSite(tmp_path) as static:
        window.go(static.url)
        until(lambda: window.run(IS_INSTALLED), "the service worker")
    play_a_hole(window.go(f"{static.url}?deal=2"))
    is_webkit = "AppleWebKit" in window.run("return navigator.userAgent")
    window.reload().click("#settings")
    window.find("#sync-status", "seven days" if is_webkit else "which can clear")


def test_a_hole_is_played_and_reaches_the_server(window, tmp_path):
    with running_club(tmp_path) as club:
        play_a_hole(window.go(f"{club.url}?deal=2"))
        history = "return fetch('api/history').then(answer => answer.json())"
        games = until(lambda: window.run(history)["games"], "the sync")
        assert [(game["deal"], game["status"]) for game in games] == [("2", "won")]
