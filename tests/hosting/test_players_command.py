"""`golf players`, beside a running site."""

import json
import secrets
import shutil
import time
from pathlib import Path

import pytest

from golf_solitaire.store.admin import removal
from golf_solitaire.web.http.identity import COOKIE
from tests.support.clock import DAY
from tests.support.sites import running_site


@pytest.fixture
def site(database_url):
    with running_site(database_url) as running:
        yield running


@pytest.fixture
def players(golf, database_url):
    def run(*arguments):
        status, output = golf("players", *arguments, "--database", database_url, "--json")
        assert status == 0, output
        return json.loads(output)

    return run


def with_games(site, how_many):
    player = site.visit()
    player.play(player.start(), "d")
    document = player.export()
    document["games"] = [document["games"][0] | {"id": f"g{n}"} for n in range(how_many - 1)]
    player.import_(document)
    return player


def state_of_a_device(player):
    sync_id = player.post("/api/sync")["player"]
    return lambda: player.post("/api/sync", player=sync_id)["state"]


@pytest.mark.both_databases
def test_a_player_is_deleted_by_code_cookie_or_id_and_their_devices_hear_of_it(site, players):
    large, by_code, by_cookie, bystander = (with_games(site, n) for n in (250, 2, 3, 1))
    counted, state = players("count", "--largest", 1), state_of_a_device(large)
    assert (counted["players"], counted["games"]) == (4, 256)
    code = by_code.post("/api/recovery-code")["code"].lower()
    assert players("delete", code, "--dry-run")["games"] == 2
    clues = counted["largest"][0]["id"], code, by_cookie.http.cookies[COOKIE]
    assert [players("delete", f" {clue} ")["games"] for clue in clues] == [250, 2, 3]
    assert (site.rows()["players"], site.rows()["games"]) == (1, 1)
    assert (state(), len(bystander.export()["games"])) == ("erased", 1)


@pytest.mark.parametrize("start", ["-", "--"])
def test_a_cookie_may_begin_with_a_hyphen(site, players, monkeypatch, start):
    cookie = start + secrets.token_urlsafe(32)[len(start) :]
    monkeypatch.setattr(secrets, "token_urlsafe", lambda _: cookie)
    assert with_games(site, 2).http.cookies[COOKIE] == cookie
    assert players("delete", "--dry-run", cookie)["dry_run"]
    assert (players("delete", cookie)["games"], site.rows()["players"]) == (2, 0)


@pytest.mark.both_databases
def test_only_the_idle_expire_and_their_devices_keep_their_games(site, players):
    today = round(1000 * time.time())
    site.clock.now = today - 31 * DAY
    idle, returning, member = (with_games(site, n) for n in (30, 1, 1))
    state = state_of_a_device(idle)
    site.clock.now = today - 29 * DAY
    returning.start()
    member.post("/api/leagues", name="Ours", nickname="Me")
    for dry_run, left in (["--dry-run"], 3), ([], 2):
        gone = players("expire", "--days", 30, *dry_run)
        assert (gone["players"], gone["games"], site.rows()["players"]) == (1, 30, left)
    assert state() == "stranger"


def test_an_erasure_that_was_cut_short_is_out_of_reach_and_the_sweep_ends_it(site, monkeypatch):
    player = with_games(site, 30)
    cookies = dict(player.http.cookies)
    with monkeypatch.context() as patch:
        patch.setattr(removal, "_clear_out", lambda *_: None)
        player.http.delete("/api/player")
    assert site.visit(cookies=cookies).export()["games"] == [] and site.rows()["games"]
    site.site.sweep()
    assert not any(site.rows().values())


def test_it_neither_makes_nor_upgrades_a_database(golf, path):
    assert golf("players", "count") == (2, f"golf: There is no database at {path}\n")
    path.parent.mkdir()
    shutil.copy(Path(__file__).parents[1] / "data" / "release-1.0" / "golf.db", path)
    before = path.read_bytes()
    assert "older" in golf("players", "expire", "--days", 1)[1]
    assert path.read_bytes() == before


def test_it_speaks_plainly(site, golf, database_url):
    with_games(site, 2)
    where = "--database", database_url
    assert golf("players", "count", *where) == (0, "1 player with 2 games (0.0 MB)\n")
    assert golf("players", "delete", "nobody", *where)[0] == 2
