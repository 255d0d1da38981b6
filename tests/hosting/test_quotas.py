from dataclasses import replace
from datetime import date

import pytest

from golf_solitaire.club.history import archive
from golf_solitaire.club.history.entries import game_entry
from golf_solitaire.club.play.game import Kind
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import Round
from golf_solitaire.club.settings import Settings
from golf_solitaire.store.player import quota
from golf_solitaire.web.services import ADDRESS_QUOTAS
from tests.support.games import casual, terms
from tests.support.players import refused
from tests.support.sites import running_site
from tests.web.test_sync import Device

# About 72 KB, so that fourteen fill a megabyte.
HEAVY = replace(casual(), log=Log(" ".join([f"d@{10**12} undo@{10**12}"] * 2000)))


@pytest.fixture
def small(tmp_path):
    with running_site(f"sqlite:///{tmp_path / 'golf.db'}", quota_mb=1, address_rate=1000) as site:
        yield site


def sync(player, *games):
    families = [{"id": game.id, "rounds": [], "games": [game_entry(game)]} for game in games]
    return player.post("/api/sync", player=player.post("/api/sync")["player"], families=families)


def heavy(how_many):
    return [replace(HEAVY, id=f"g{number}") for number in range(how_many)]


def test_past_the_quota_a_sync_takes_what_fits_and_all_that_is_stored_can_come_back(small):
    player = small.visit()
    answer = sync(player, *heavy(16), casual())
    assert {name: one["code"] for name, one in answer["refused"].items()} == dict.fromkeys(
        ["g14", "g15"], "quota_full"
    )
    while (started := player.http.post("/api/games")).is_success:
        pass
    assert "may store 1 MB" in refused(started, 413)
    league = player.post("/api/leagues", name="Full", nickname="Me")
    refused(player.http.post(f"/api/leagues/{league['id']}/today"), 413)

    export, elsewhere = player.http.get("/api/export"), small.visit()
    for one in player, elsewhere:
        assert one.http.post("/api/import", content=export.content).is_success
    assert elsewhere.export() == export.json()


def test_an_import_that_would_pass_the_quota_stores_none_of_itself(small):
    player = small.visit()
    sync(player, *heavy(13))
    before = player.export()
    many = archive.write(Settings(), [], (replace(casual(), id=f"n{n}") for n in range(300)))
    assert "may store 1 MB" in refused(player.http.post("/api/import", content=many), 413)
    assert player.export() == before


def test_no_export_is_larger_than_its_weight():
    longest, when, wordy = "x" * 32, 10**14 - 1, terms("classic", 2, "points")
    one = Round(longest, wordy, False, tuple(10**19 + n for n in range(9)), when, True, longest)
    game = replace(
        casual(10**19, f"{longest}-1", decks=2),
        **{"kind": Kind.PRACTICE, "terms": wordy, "started_at": when, "day": date(2025, 3, 10)},
        **{"by_number": True, "aided": True, "utc_offset": -720, "hole_number": 2},
        **{"round_id": longest, "fork_of": longest},
    )
    empty = len(archive.write(Settings(), [], []))
    assert empty < quota.SETTINGS / 2
    for rounds, held in ([], game), ([one], replace(game, hole_number=1)):
        assert len(archive.write(Settings(), rounds, [held])) - empty <= quota.weight(held)


@pytest.mark.both_databases
def test_the_stored_weight_follows_play_forks_and_imports(database_url):
    with running_site(database_url) as site:
        player, other = site.visit(), site.visit()
        card, game = player.post("/api/rounds"), player.start(deal="3", decks=2)
        other.import_(player.export())
        for one, actions in (player, "d d hint resign"), (other, "d undo d d d resign"):
            one.play(game, actions)
            one.play(one.hole(card, 1), actions)
            one.hole(card, 2)
        assert player.import_(other.export())["diverged"]
        player.start(replaces=[player.start()["id"]])
        stated, true = site.weights()
        assert stated == true


def test_an_address_can_store_only_so_much_in_a_day_and_another_is_unaffected(small):
    export = archive.write(Settings(), [], heavy(14))

    def import_from(address):
        return small.visit(client=(address, 1)).http.post("/api/import", content=export)

    assert all(import_from("192.0.2.1").is_success for _ in range(ADDRESS_QUOTAS))
    assert "4 MB a day" in refused(import_from("192.0.2.1"), 429)
    assert import_from("192.0.2.2").is_success


def test_an_address_can_bring_only_so_many_new_players(tmp_path):
    with running_site(f"sqlite:///{tmp_path / 'g.db'}", new_players=2, address_rate=1000) as site:
        first, second, third = (site.visit() for _ in range(3))
        code = first.post("/api/recovery-code")
        # A sync makes a player only once its cookie comes back.
        for browser in second, second, third:
            browser.post("/api/sync")
        for path, body in ("/api/sync", {}), ("/api/games", {}), ("/api/recover", code):
            assert "2 new players" in refused(third.http.post(path, json=body), 429)
        assert site.rows()["players"] == 2
        first.start()
        site.visit(client=("192.0.2.1", 1)).start()


def test_closing_leagues_does_not_buy_holes_without_end(tmp_path):
    with running_site(f"sqlite:///{tmp_path / 'golf.db'}", player_rate=1000) as site:
        player = site.visit()
        for _ in range(31):
            path = f"/api/leagues/{player.post('/api/leagues', name='A', nickname='B')['id']}"
            first, again = (player.http.post(f"{path}/today") for _ in range(2))
            player.http.delete(path)
        assert "30 league holes" in refused(first, 429) and not again.is_success
        assert site.rows()["league_plays"] == 30


def test_a_browser_that_keeps_no_cookie_makes_no_player(tmp_path):
    with running_site(f"sqlite:///{tmp_path / 'g.db'}", new_players=1, address_rate=1000) as site:
        browser, player = site.visit(), None
        for _ in range(8):
            player = browser.post("/api/sync", player=player)["player"]
            browser.http.cookies.clear()
        assert site.rows()["players"] == 0
        site.visit().start()


def test_an_offered_cookie_makes_one_player_however_often_it_comes_and_none_once_erased(hosted):
    first = hosted.visit()
    player = first.post("/api/sync")["player"]

    def repeat():
        headers = {"Cookie": "; ".join(map("=".join, offered.items()))}
        return hosted.visit().http.post("/api/sync", json={"player": player}, headers=headers)

    offered, before = dict(first.http.cookies), hosted.rows()["players"]
    assert [repeat().json()["state"] for _ in range(2)] == ["synced"] * 2
    assert hosted.rows()["players"] == before + 1
    assert first.http.delete("/api/player").status_code == 204
    assert (repeat().json()["state"], hosted.rows()["players"]) == ("erased", before)


def test_lists_count_against_the_quota_and_hold_up_no_sync(tmp_path):
    lists = {"cups": [{"id": "a", "at": 1, "text": "x" * 200_000}]}
    with running_site(f"sqlite:///{tmp_path / 'g.db'}", quota_mb=1) as site:
        player = site.visit()
        device = Device(player)
        device.sync()
        with site.site.database.write() as connection:
            connection.exec_driver_sql("UPDATE players SET weight = 900000")
        answer = device.sync(lists=lists, settings={"theme": [1, "dark"]})
        assert answer["refused"]["_lists"]["code"] == "quota_full"
        file = player.export()
        assert (file["settings"]["theme"], "lists" in file) == ("dark", False)
        refused(player.http.post("/api/import", json=file | {"lists": lists}), 413)
