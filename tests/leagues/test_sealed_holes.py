import re
from itertools import product

import pytest

from golf_solitaire.club.coach.findings import examine
from golf_solitaire.store.leagues import league_plays
from golf_solitaire.store.player import games
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.leagues.referee import REVIEW_TIMEOUT
from tests.support.clock import DAY, HOUR
from tests.support.leagues import Friend, line_to, winning_line
from tests.support.players import refused
from tests.support.sites import running_site
from tests.support.waiting import until
from tests.web.test_races import together
from tests.web.test_sync import Device


def cards_in(text):
    return re.findall(r"\b[A2-9TJQK][CSHD]\b", text)


def test_all_members_get_one_winnable_hole_that_has_no_number(hosted, ann, bob, peek):
    begun = together(*[ann.plays, bob.plays] * 3)
    assert len({game["id"] for game in begun}) == 2
    assert len({peek(game) for game in begun}) == 1
    assert (begun[0]["deal"], begun[0]["kind"], begun[0]["hints_left"]) == (None, "league", 0)
    assert peek(Friend.founding(hosted.visit()).plays()) != peek(begun[0])
    won = ann.plays(winning_line(peek(begun[0])))
    assert (won["status"], won["best_possible"]) == ("won", None)
    assert ann.plays() == ann.player.read(won) == won
    hosted.clock.advance(DAY)
    assert peek(ann.plays()) != peek(won)


@pytest.mark.parametrize("action", ["undo", "undo:1", "redo", "restart", "hint", "review"])
def test_there_is_one_try_and_no_help(ann, action):
    game = ann.plays("d")
    assert "no undo, restart or hint" in refused(ann.player.attempt(game, action), 422)
    assert ann.plays() == game


@pytest.mark.both_databases
def test_a_draw_that_is_sent_again_burns_no_card(ann):
    game = ann.plays()
    answers = together(*[lambda: ann.player.attempt(game, "d")] * 6)
    assert sorted(one.status_code for one in answers) == [200] + [409] * 5
    assert ann.plays()["stock"] == 15


@pytest.mark.parametrize("own_play", ["d", "d resign"])
@pytest.mark.slow
def test_no_route_gives_away_the_stock_while_the_day_lasts(hosted, ann, bob, peek, own_play):
    game = ann.plays(own_play)
    hidden = peek(game).stock[1:]
    others = bob.plays(winning_line(peek(game)))
    hosted.clock.advance(12 * HOUR - 1)
    hosted.site.referee.close_days()
    device = Device(ann.player)
    blanks = {"league_id": ann.league()["id"], "day": "2025-03-10", "member_id": "nobody"}
    bodies = [
        None,
        {"mark_helped": True},
        {"action": "hint", "version": game["version"]},
        {"player": device.player},
        {"replaces": [game["id"]], "resume": True},
    ]
    routes = [
        (method, path)
        for path, methods in hosted.app.openapi()["paths"].items()
        for method in methods
        if path.startswith("/api/") and (method != "delete" or "review" in path)
    ]
    assert len(routes) > 30
    # Once there are numbered games, they show these cards too, in an order of their own.
    dealing = {("post", "/api/games"), ("post", "/api/rounds")}
    for method, path in sorted(routes, key=lambda route: route in dealing):
        for body, target in product(bodies if method == "post" else [None], (game, others)):
            address = re.sub(r"{(\w+)}", lambda m, t=target: blanks.get(m[1], t["id"]), path)
            response = ann.http.request(method, address, json=body)
            assert response.status_code < 500
            if (method, path) in dealing:
                assert game["id"] not in response.text
            else:
                assert not set(cards_in(response.text)) & set(hidden), (method, path, body)
                assert others["moves"] not in response.text
    assert ann.plays() == game


@pytest.mark.both_databases
def test_once_the_day_closes_everyones_play_is_open(hosted, ann, bob, peek):
    start = peek(ann.plays("d d"))
    bob.plays(winning_line(start))
    day = f"{ann.path}/days/2025-03-10"
    assert "sealed" in refused(ann.http.get(day), 422)
    hosted.clock.advance(12 * HOUR)
    shown = ann.player.get(day)
    assert tuple(shown["cards"][36:]) == start.stock
    assert [(one["nickname"], one["moves"], one["finished"]) for one in shown["plays"]] == [
        ("Bob", winning_line(start), True),
        ("Ann", "d d", False),
    ]
    assert "no hole" in refused(ann.http.get(f"{ann.path}/days/2025-03-09"), 404)


def test_a_closed_hole_is_a_game_like_any_other(hosted, ann, peek):
    device, start = Device(ann.player), peek(ann.plays())
    game = ann.plays(winning_line(start))
    assert ann.player.get("/api/history")["games"] == []
    latest = ann.player.start()
    hosted.clock.advance(DAY)
    together(*[hosted.site.referee.close_days] * 3)
    hosted.site.referee.close_days()

    (listed,) = ann.player.get("/api/history")["games"]
    assert (listed["id"], listed["deal"], listed["counts"]) == (game["id"], None, True)
    assert listed["played_at"] == game["played_at"]
    assert ann.player.get("/api/player")["game"]["id"] == latest["id"]
    assert game["id"] in [family["id"] for family in device.sync()["families"]]
    again = ann.player.play(ann.player.post(f"/api/games/{game['id']}/practice"), "hint d undo")
    assert (again["kind"], again["deal"]) == ("practice", None)
    assert ann.player.get("/api/records")["records"][0]["won_unaided"] == 1

    elsewhere = hosted.visit()
    elsewhere.import_(ann.player.export())
    assert elsewhere.get("/api/history") == ann.player.get("/api/history")
    assert ann.player.import_(elsewhere.export())["unchanged"] == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "casual"}, "only a league's hole"),
        ({"cards": "AS " * 52}, "one whole deck"),
        ({"deal": "1"}, "not those of deal 1"),
    ],
)
def test_cards_without_a_number_are_checked_on_import(hosted, ann, change, cause):
    ann.plays("d")
    hosted.clock.advance(DAY)
    ann.league()
    export = ann.player.export()
    export["games"][0] |= change
    assert cause in refused(hosted.visit().http.post("/api/import", json=export), 422)


def test_midnight_ends_a_hole_as_it_stands(hosted, ann, peek):
    game = ann.plays(line_to(peek(ann.plays()), 30))
    hosted.clock.advance(12 * HOUR - 1)
    game = ann.player.play(game, "d")
    hosted.clock.advance(1)
    assert "closed" in refused(ann.player.attempt(game, "d"), 422)
    ended = ann.player.read(game)
    assert (ended["status"], ended["score"], ended["moves"]) == ("resigned", 30, game["moves"])
    assert "over" in refused(ann.player.attempt(ann.player.read(game), "undo"), 422)
    assert ann.totals() == {"Ann": 30}


@pytest.mark.both_databases
def test_a_move_that_races_the_close_is_in_both_copies_or_in_neither(hosted, ann):
    for day in range(10, 16):
        game = ann.plays("d")
        midnight = hosted.clock() + 12 * HOUR
        move, _ = together(
            lambda game=game: ann.player.attempt(game, "d"),
            lambda at=midnight: league_plays.hand_over(hosted.site.database, at),
        )
        hosted.clock.advance(DAY)
        (play,) = ann.player.get(f"{ann.path}/days/2025-03-{day}")["plays"]
        assert play["moves"] == ann.player.read(game)["moves"]
        assert play["moves"] == ("d d" if move.is_success else "d")


@pytest.mark.both_databases
def test_a_hand_over_that_was_cut_short_is_finished_later(hosted, ann, monkeypatch):
    game = ann.plays("d")
    hosted.clock.advance(DAY)
    with monkeypatch.context() as patch:
        patch.setattr(StoredGames, "store", lambda *_: False)
        hosted.site.referee.close_days()
    hosted.site.referee.close_days()
    assert [one["id"] for one in ann.player.export()["games"]] == [game["id"]]


@pytest.mark.both_databases
def test_the_hole_of_a_closed_league_still_joins_the_history(hosted, ann, bob):
    game = bob.plays("d")
    ann.http.delete(ann.path)
    hosted.clock.advance(2 * DAY)
    hosted.site.sweep()
    hosted.site.referee.close_days()
    assert [one["id"] for one in bob.player.export()["games"]] == [game["id"]]


def test_a_player_with_no_room_can_go_on_with_a_hole_but_begin_none(hosted, ann, monkeypatch):
    game = ann.plays("d")
    monkeypatch.setattr(StoredGames, "room", lambda *_: 0)
    assert ann.plays() == game
    hosted.clock.advance(DAY)
    assert ann.http.post(f"{ann.path}/today").json()["code"] == "quota_full"
    assert ann.totals() == {"Ann": 35}


@pytest.mark.slow
@pytest.mark.both_databases
def test_decisions_are_costed_in_the_background_and_once(database_url):
    with running_site(database_url) as site:
        ann = Friend.founding(site.visit())
        game = ann.plays("d resign")
        cost = until(lambda: ann.league()["standings"][0]["decisions"], "the review")
        site.clock.advance(DAY + REVIEW_TIMEOUT)
        site.site.referee.close_days()
        assert not site.site.referee.cost_decisions()
        with site.site.database.read() as connection:
            player = connection.exec_driver_sql("SELECT id FROM players").scalar()
            (stored,) = games.load(connection, player, [game["id"]])
        assert cost == pytest.approx(examine(stored).decision_cost)
