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


@pytest.mark.both_databases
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


def test_the_longer_of_two_copies_wins_and_both_sides_of_a_fork_are_kept(player, elsewhere):
    ahead, behind, forked = (player.start(deal="2") for _ in range(3))
    elsewhere.import_(player.export())
    ahead = player.play(ahead, "3 d")
    behind = elsewhere.play(behind, "d")
    player.play(forked, "3")
    forked = elsewhere.play(forked, "d d")
    assert elsewhere.import_(player.export()) == fates(updated=1, unchanged=1, diverged=1)
    assert [elsewhere.read(game) for game in (ahead, behind, forked)] == [ahead, behind, forked]
    (aside,) = (game for game in elsewhere.get("/api/history")["games"] if game["fork_of"])
    assert (elsewhere.read(aside)["moves"], aside["fork_of"]) == ("3", forked["id"])
    assert "set aside" in refused(elsewhere.attempt(elsewhere.read(aside), "d"), 422)
    assert elsewhere.import_(player.export()) == fates(unchanged=3)


def test_a_hint_on_one_machine_does_not_cost_the_round_played_on_the_other(player, elsewhere):
    card = player.post("/api/rounds", deals=list(map(str, range(27, 36))))
    player.play(player.hole(card, 1), "d")
    elsewhere.import_(player.export())
    elsewhere.play(elsewhere.hole(card, 1), "hint")
    for number in range(1, 10):
        player.play(player.hole(card, number), "d resign")
    assert elsewhere.import_(player.export()) == fates(updated=1, added=8)
    card = elsewhere.get(f"/api/rounds/{card['id']}")
    assert (card["status"], card["holes"][0]["game"]["helped"]) == ("finished", True)


@pytest.mark.parametrize(("other", "unaided"), [("d", 1), ("d resign", 1), ("d undo d resign", 0)])
def test_a_won_daily_survives_a_different_draw(player, elsewhere, hosted, other, unaided):
    game = player.start(daily="2025-03-10")
    elsewhere.import_(player.export())
    elsewhere.play(game, other)
    hosted.clock.advance(1000)
    player.win(game)
    assert elsewhere.import_(player.export()) == fates(diverged=1)
    assert elsewhere.get("/api/daily")["streaks"][0]["current"] == 1
    (record,) = elsewhere.get("/api/records")["records"]
    assert (record["played"], record["won"], record["won_unaided"]) == (1, 1, unaided)


def test_settings_are_replaced_unless_they_are_to_be_kept(player, elsewhere):
    player.choose(rules="wrap")
    elsewhere.choose(theme="dark")
    elsewhere.http.post("/api/import?settings=keep", json=player.export()).raise_for_status()
    assert elsewhere.get("/api/settings") == player.get("/api/settings") | {
        "rules": "classic",
        "theme": "dark",
    }
    elsewhere.import_(player.export())
    assert elsewhere.get("/api/settings") == player.get("/api/settings")


def test_a_game_that_came_with_all_its_lines_can_be_hinted_and_exported(player, elsewhere):
    player.start(deal="3", decks=2, rules="wrap")
    document = player.export()
    document["games"][0]["lines"] *= 7
    elsewhere.import_(document)
    elsewhere.play(elsewhere.get("/api/player")["game"], "d d d hint")
    assert player.import_(elsewhere.export()) == fates(updated=1)


def test_a_round_continued_on_one_machine_catches_up_on_the_other(player, elsewhere):
    card = player.post("/api/rounds")
    elsewhere.import_(player.export())
    player.play(player.hole(card, 1), "resign")
    player.hole(card, 2)
    ended = player.post(f"/api/rounds/{card['id']}/end")
    assert elsewhere.import_(player.export()) == fates(added=1, updated=1)
    assert elsewhere.get(f"/api/rounds/{card['id']}") == ended


@pytest.mark.both_databases
def test_a_round_continued_on_both_machines_forks_as_a_whole(player, elsewhere, hosted):
    card = player.post("/api/rounds")
    player.play(player.hole(card, 1), "resign")
    elsewhere.import_(player.export())
    player.play(player.hole(card, 2), "resign")
    player.hole(card, 3)
    hosted.clock.advance(1000)
    elsewhere.play(elsewhere.hole(card, 2), "d d")

    assert elsewhere.import_(player.export()) == fates(unchanged=1, diverged=2)
    player.import_(elsewhere.export())
    rounds = player.get("/api/rounds")
    assert rounds == elsewhere.get("/api/rounds")
    (counting,), (aside,) = rounds["in_progress"], rounds["ended"]
    assert (counting["id"], counting["total"]) == (card["id"], 70), "It has come further"
    assert (aside["fork_of"], aside["total"]) == (card["id"], 35)
    assert player.get("/api/records")["records"][0]["played"] == 2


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
    with running_site(database_url, quota_mb=1) as site:
        http, padded = site.visit().http, b" " * 2**20 + b"{}"
        for content in padded, iter([padded]):
            assert "1 MB" in refused(http.post("/api/import", content=content), 413)
        assert not any(site.rows().values())


@pytest.mark.slow
def test_ten_thousand_games_go_out_and_in(player, elsewhere):
    player.play(player.start(deal="22"), "d d resign")
    document = player.export()
    document["games"] = [document["games"][0] | {"id": f"game{n}"} for n in range(10_000)]
    assert elsewhere.import_(document) == fates(added=10_000)
    assert elsewhere.export() == document
    assert elsewhere.get("/api/records")["records"][0]["played"] == 10_000
