"""A league's hole, when the league or the network goes away under it."""

import pytest
from playwright.sync_api import expect

from tests.support.leagues import Friend
from tests.support.players import Player


@pytest.fixture
def founder(club):
    return Friend.founding(Player.at(club.url))


@pytest.fixture
def member(visit, founder):
    """At today's hole, with a card that fits."""
    table = visit()
    joining = {"invite": founder.invite, "nickname": "Bob"}
    assert table.page.request.post(f"{table.url}api/leagues/join", data=joining).ok
    table.press("Leagues").press("Play today’s hole").idle()
    while not table.shown()["playable"]:
        table.type("d").idle()
    return table


@pytest.mark.parametrize("ending", ["removed", "closed"])
def test_whoever_is_out_of_the_league_is_told_so_after_a_reload(founder, member, ending):
    bob = founder.league()["members"][1]["id"]
    founder.http.delete(founder.path + (f"/members/{bob}" if ending == "removed" else ""))
    expect(member.go().message).to_contain_text("no longer in that league")
    assert member.shown()["kind"] == "casual"
    member.forgive("404")


def test_a_card_played_offline_outlasts_a_reload_and_a_turn_to_another_game(member):
    hole = member.shown()
    path, card = f"{member.url}api/games/{hole['id']}", str(hole["playable"][0])
    member.page.route("**/api/**", lambda route: route.abort())
    expect(member.type(card).message).to_contain_text("No card is lost")
    expect(member.go().message).to_contain_text("No card is lost")
    assert member.counters()[0] == hole["score"] - 1

    member.go("?deal=2").page.goto("about:blank")
    member.page.unroute("**/api/**")
    assert member.go().shown()["deal"] == "2"
    assert member.page.request.get(path).json()["score"] == hole["score"] - 1
    member.forgive("ERR_FAILED")


@pytest.mark.parametrize("screen", ["leagues()", "league(app.game.league.id)"])
def test_a_leagues_sheets_count_a_card_that_is_still_on_its_way(member, screen):
    hole = member.shown()
    with member.holding("actions"):
        member.app(f"(app.go.act('{hole['playable'][0]}'), void app.open.{screen})")
        member.sheet.wait_for()
    expect(member.sheet).to_contain_text(f"has {hole['score'] - 1} cards left")
