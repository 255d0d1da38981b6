"""`golf play`: one player, and no one else."""

import re

import pytest

from tests.support.players import refused
from tests.support.sites import running_site


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    path = tmp_path_factory.mktemp("local") / "golf.db"
    with running_site(f"sqlite:///{path}", hosted=False) as site:
        yield site


def test_every_name_and_port_of_this_computer_is_the_same_player(local):
    player = local.visit()
    game = player.play(player.start(), "d")
    assert not player.http.cookies
    for host in "127.0.0.1:4653", "LOCALHOST:9", "[::1]:80", "[::1]":
        assert player.http.get("/api/player", headers={"Host": host}).json()["game"] == game


@pytest.mark.parametrize("host", ["golf.example", "localhost.example:4653", "127.0.0.1@x", ""])
def test_a_foreign_host_is_refused(local, host):
    assert "Host" in refused(local.visit().http.get("/api/export", headers={"Host": host}), 403)


def test_a_write_from_another_origin_is_refused(local):
    response = local.visit().http.post("/api/games", headers={"Origin": "http://localhost:8000"})
    assert "another origin" in refused(response, 403)


def test_there_are_no_recovery_codes(local):
    assert "one player" in refused(local.visit().http.post("/api/recovery-code"), 404)


def test_play_goes_on_after_erasing(local):
    player = local.visit()
    player.start()
    player.http.delete("/api/player").raise_for_status()
    assert not any(local.rows().values())
    player.play(player.start(), "d")


def test_the_page_is_revalidated_and_its_scripts_are_typed(local):
    http = local.visit().http
    page = http.get("/")
    assert page.headers["content-type"].startswith("text/html")
    assert page.headers["cache-control"] == "no-cache"
    assert http.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert http.get("/", headers={"Accept-Encoding": "identity"}).text == page.text
    script = re.search(r'src="([^"]+\.js)"', page.text)[1]
    assert http.get(script).headers["content-type"].startswith("text/javascript")


def test_a_new_server_is_healthy_and_can_deal_at_once(database_url):
    with running_site(database_url, hosted=False) as site:
        player = site.visit()
        assert player.get("/healthz") == {"status": "ok"}
        game = player.start(winnable_only=True)
    assert (list(map(len, game["columns"])), game["stock"], game["winnable"]) == ([5] * 7, 16, True)
