import pytest

from tests.support.players import refused
from tests.support.sites import running_site

PAGES = "/api/export", "/api/records", "/api/history", "/api/daily", "/api/rounds", "/api/player"


def everything(player):
    return [player.get(path) for path in PAGES]


def fates(**counts):
    return {"added": 0, "updated": 0, "unchanged": 0, "diverged": 0} | counts


@pytest.fixture
def elsewhere(hosted):
    return hosted.visit()


def test_everything_moves_and_importing_twice_adds_nothing(player, elsewhere):
    player.choose(theme="dark")
    player.win(player.start(daily="2025-03-10"))
    card = player.post("/api/rounds")
    player.play(player.hole(card, 1), "d resign")
    player.hole(card, 2)
    game = player.play(player.start(deal="3", decks=2), "d d hint undo")
    player.post(f"/api/games/{game['id']}/practice", moves=1)

    assert elsewhere.import_(player.export()) == fates(added=5)
    assert elsewhere.import_(player.export()) == fates(unchanged=5)
    assert everything(elsewhere) == everything(player)


def test_an_empty_export_imports(player, elsewhere):
    assert elsewhere.import_(player.export()) == fates()


def test_the_longer_of_two_copies_wins_and_a_fork_keeps_the_stored_game(player, elsewhere):
    ahead, behind, forked = (player.start(deal="2") for _ in range(3))
    elsewhere.import_(player.export())
    ahead = player.play(ahead, "3 d")
    behind = elsewhere.play(behind, "d")
    player.play(forked, "3")
    forked = elsewhere.play(forked, "d d")
    assert elsewhere.import_(player.export()) == fates(updated=1, unchanged=1, diverged=1)
    assert [elsewhere.read(game) for game in (ahead, behind, forked)] == [ahead, behind, forked]


def test_a_round_continued_on_one_machine_catches_up_on_the_other(player, elsewhere):
    card = player.post("/api/rounds")
    elsewhere.import_(player.export())
    player.play(player.hole(card, 1), "resign")
    player.hole(card, 2)
    ended = player.post(f"/api/rounds/{card['id']}/end")
    assert elsewhere.import_(player.export()) == fates(added=1, updated=1)
    assert elsewhere.get(f"/api/rounds/{card['id']}") == ended


@pytest.mark.parametrize("fork", ["other moves", "dealt at another time", "abandoned"])
def test_a_round_continued_on_both_machines_stays_as_stored(player, elsewhere, hosted, fork):
    card = player.post("/api/rounds")
    player.play(player.hole(card, 1), "resign")
    if fork == "other moves":
        player.hole(card, 2)
    elsewhere.import_(player.export())
    player.play(player.hole(card, 2), "resign")
    player.hole(card, 3)
    hosted.clock.advance(1000)
    if fork == "abandoned":
        elsewhere.post(f"/api/rounds/{card['id']}/end")
    else:
        elsewhere.play(elsewhere.hole(card, 2), "d")

    before = elsewhere.export()
    assert elsewhere.import_(player.export()) == fates(unchanged=1, diverged=2)
    assert elsewhere.export() == before
    hosted.visit().import_(before)


def test_a_bad_file_changes_nothing(player, elsewhere):
    player.choose(rules="wrap")
    player.start()
    player.start()
    document = player.export()
    document["games"][1]["log"] = "undo@1"
    elsewhere.start()
    before = everything(elsewhere)
    assert "Game 2" in refused(elsewhere.http.post("/api/import", json=document), 422)
    assert everything(elsewhere) == before


def test_an_oversized_file_is_refused_whether_or_not_it_says_its_size(database_url):
    with running_site(database_url, max_import_mb=1) as site:
        http, padded = site.visit().http, b" " * 2**20 + b"{}"
        for content in padded, iter([padded]):
            assert "1 MB" in refused(http.post("/api/import", content=content), 413)
        assert not any(site.rows().values())


def test_ten_thousand_games_go_out_and_in(player, elsewhere):
    player.play(player.start(deal="22"), "d d resign")
    document = player.export()
    document["games"] = [document["games"][0] | {"id": f"game{n}"} for n in range(10_000)]
    assert elsewhere.import_(document) == fates(added=10_000)
    assert elsewhere.export() == document
    assert elsewhere.get("/api/records")["records"][0]["played"] == 10_000
