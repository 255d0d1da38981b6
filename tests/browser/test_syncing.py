"""The page with a server: when it syncs, and what it does when that goes wrong."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sqlalchemy import delete

from golf_solitaire.store.db.tables import secrets
from golf_solitaire.web.http.identity import COOKIE
from tests.support.browser import running_club
from tests.support.players import best_line
from tests.support.waiting import until

RELEASE = Path(__file__).parents[1] / "data" / "release-1.0"
STALL_STORAGE = """name => new Promise(stalled => {
    indexedDB.open(name).onsuccess = ({target}) => {
        const store = target.result.transaction("state", "readwrite").objectStore("state");
        const read = () => stalled(store.count().onsuccess = read);
        read();
    };
})"""


def on_server(table):
    """Without asking the page to sync."""
    return (table.page.request.get(f"{table.url}api/player").json()["game"] or {}).get("moves")


def two_devices(visit):
    phone = visit("?deal=2").type("3").press("Settings").press("Make a recovery code")
    code = phone.sheet.locator("code").text_content()
    phone.close_sheet()
    return phone, visit().recover(code)


def test_it_syncs_when_hidden_when_the_network_returns_and_at_the_end_of_a_game(visit):
    table = visit("?deal=2").type("3").hide()
    until(lambda: on_server(table) == "3", "the hidden page")
    table.page.context.set_offline(True)
    table.type("d")
    table.page.context.set_offline(False)
    until(lambda: on_server(table) == "3 d", "the network's return")
    table.go("?deal=19").type(best_line(19))
    until(lambda: on_server(table) == best_line(19), "the end of the game")
    expect(table.press("Settings").sheet).to_contain_text("Last synced: 10 Mar 2025")


@pytest.mark.parametrize("fault", ["hangs", "500"])
def test_play_does_not_wait_for_a_server_that_fails_and_nothing_is_lost(visit, fault):
    table, held = visit("?deal=2"), []
    table.page.route(
        "**/api/sync", lambda one: held.append(one) if fault == "hangs" else one.fulfill(status=500)
    )
    assert table.type("3 d").go().type("2").counters() == (33, 15, 1, 1)
    expect(table.notice).to_have_count(0)
    table.page.route("**/api/sync", lambda one: one.continue_())
    until(lambda: on_server(table) == "3 d 2", "a later try")
    if fault == "500":
        table.forgive("500")


def test_a_player_of_the_first_release_finds_everything(visit, tmp_path):
    then = json.loads((RELEASE / "expected.json").read_text())
    shutil.copy(RELEASE / "golf.db", tmp_path)
    with running_club(tmp_path) as club:
        table = visit(None, url=club.url, now=then["now"])
        table.page.context.add_cookies([{"name": COOKIE, "value": then["cookie"], "url": club.url}])
        assert (table.go().text("deal-name"), table.text("stock-left")) == ("Deal 24", "6")
        expect(table.message).to_have_text("Draw. Cannot be won.")
        expect(table.page.locator("html")).to_have_css("color-scheme", "dark")
        expect(table.press("Daily").sheet).to_contain_text("Best: 2 days")
        table.close_sheet()
        ours = table.export()
        table.page.close()
    theirs = json.loads((RELEASE / "export.json").read_text())
    assert ours["rounds"] == theirs["rounds"]
    assert theirs["settings"].items() <= ours["settings"].items()
    assert all(any(old.items() <= new.items() for new in ours["games"]) for old in theirs["games"])


def test_a_slow_first_sync_still_brings_the_open_game_of_the_first_release(visit, tmp_path):
    then = json.loads((RELEASE / "expected.json").read_text())
    shutil.copy(RELEASE / "golf.db", tmp_path)
    with running_club(tmp_path) as club:
        table = visit(None, url=club.url, now=then["now"])
        table.page.context.add_cookies([{"name": COOKIE, "value": then["cookie"], "url": club.url}])
        with table.holding("api/sync"):
            assert table.go().shown()["deal"] != "24"
        until(lambda: table.shown()["deal"] == "24", "their own game")
        settings = table.api("player")["settings"]
        assert (settings["guided"], settings["grade"]) == (False, "any")
        table.page.close()


def test_a_slow_first_sync_leaves_a_newcomer_the_guide_and_easy_deals(visit):
    table = visit(None, newcomer=True)
    with table.holding("api/sync"):
        expect(table.go().button("Skip")).to_be_visible()
        assert table.shown()["grade"] == "easy"
    settings = table.api("player")["settings"]
    assert (settings["guided"], settings["grade"]) == (True, "easy")


def test_returning_to_the_tab_syncs_once(visit):
    table, syncs = visit("?deal=2").wait_until_quiet(), []
    table.page.on("request", lambda one: one.url.endswith("/sync") and syncs.append(one))
    table.hide().app("app.sync.now()")
    syncs.clear()
    table.app(
        """(document.dispatchEvent(new Event("visibilitychange")),
            dispatchEvent(new Event("focus")), app.seating.catchUp())"""
    )
    assert len(syncs) == 2, "One for the return, and the one that this test waits behind"


def test_a_grade_that_comes_during_a_sync_leaves_the_game_on_the_table(visit):
    table = visit("?deal=2").wait_until_quiet()
    table.app("app.analyst.pause(true)")
    table.app("app.go.play({deal: '24'})")
    with table.holding("api/sync") as wait_until_asked:
        table.app("void (window.seated = app.session, window.caughtUp = app.seating.catchUp())")
        wait_until_asked()
        table.app("app.analyst.pause(false)")
        until(lambda: table.shown()["grade"], "the grade")
    assert table.app("caughtUp.then(() => app.session === seated)"), "Taps meanwhile would be lost"


def test_a_grade_of_another_tabs_game_does_not_bring_it_to_the_table(visit):
    table = visit("?deal=2").wait_until_quiet()
    other = visit("?deal=2", beside=table).wait_until_quiet()
    other.app("app.analyst.pause(true)")
    other.app("app.go.play({deal: '24'})")
    until(lambda: table.app("app.seating.latestGame().deal") == "24", "the other tab's game")
    with table.holding("api/sync") as wait_until_asked:
        table.app("void (window.caughtUp = app.seating.catchUp())")
        wait_until_asked()
        other.app("app.analyst.pause(false)")
        until(lambda: table.app("app.seating.latestGame().grade"), "the grade")
    assert table.app("caughtUp.then(() => app.game.deal)") == "2"


def test_games_settings_and_older_routes_reach_the_other_device(visit):
    phone, laptop = two_devices(visit)
    assert laptop.type("d").stored()["moves"] == "3 d"
    phone.choose("Dark")
    assert phone.look_again().counters() == (34, 15, 0, 1)
    expect(laptop.look_again().page.locator("html")).to_have_css("color-scheme", "dark")

    phone.page.request.post(f"{phone.url}api/rounds", data={})
    expect(laptop.look_again().press("Round").sheet).to_contain_text("On the first hole")


def test_erasing_reaches_a_device_that_played_on_meanwhile(visit):
    phone, laptop = two_devices(visit)
    laptop.type("d")
    phone.press("Settings").press("Erase everything").answer("Erase")
    expect(phone.message).to_have_text("Your data is erased.")
    expect(laptop.look_again().message).to_contain_text("gone here too")
    for device in phone, laptop:
        assert device.api("history")["games"] == []
        expect(device.press("Records").sheet).to_contain_text("No games yet")


def test_a_game_begun_after_an_erasure_is_kept_and_the_notice_says_so(visit, club):
    phone, laptop = two_devices(visit)
    laptop.page.route("**/api/sync", lambda route: route.abort())
    phone.page.close()  # Its clock is not moved on below.
    assert phone.page.request.delete(f"{phone.url}api/player").ok
    laptop.go("?deal=24").page.evaluate("window.later = 60_000")
    laptop.type("1").page.evaluate("window.later = 90_000")
    club.clock.advance(60_000)
    laptop.page.unroute("**/api/sync")
    expect(laptop.look_again().message).to_contain_text("Only those begun since then")
    assert [game["deal"] for game in laptop.go().api("history")["games"]] == ["24"]
    laptop.forgive("ERR_FAILED")


def test_erasing_without_the_server_says_so_and_erases_nothing(visit):
    table = visit("?deal=2").type("3").press("Settings")
    table.page.context.set_offline(True)
    expect(table.press("Erase everything").answer("Erase").sheet).to_contain_text(
        "Nothing was erased"
    )
    table.page.context.set_offline(False)
    assert table.shown()["moves"] == "3"
    table.forgive("ERR_INTERNET_DISCONNECTED")


def test_a_second_recovery_code_asks_and_games_left_behind_can_be_added(visit):
    phone = visit("?deal=2").type("3").press("Settings")
    expect(phone.sheet).to_contain_text("You have no recovery code")
    code = phone.press("Make a recovery code").sheet.locator("code").text_content()
    phone.unfold().sheet.get_by_label("Two decks").click()
    expect(phone.sheet.get_by_role("status")).to_contain_text("Saved")
    expect(phone.sheet.locator("code")).to_have_text(code)
    expect(phone.go().press("Settings").sheet).to_contain_text("You have a recovery code")
    phone.press("Make a recovery code").answer("Keep it")

    laptop = visit("?deal=24").type("1")
    drill = {"position": "classic/2C/4C//////3C/5C", "answered_at": 1, "step": 1}
    laptop.app(f"app.keepDrills([{drill}])")
    laptop.press("Settings").sheet.get_by_label("Recovery code").fill("nonsense")
    expect(laptop.press("Recover").sheet).to_contain_text("No player has that recovery code")
    laptop.close_sheet()
    laptop.forgive("40[04]")
    laptop.recover(code, "Switch")
    assert [game["deal"] for game in laptop.api("history")["games"]] == ["2"]
    laptop.press("Settings").press("Add to my games").answer("Add")
    expect(laptop.sheet.get_by_role("status")).to_contain_text("1 new game")
    assert {game["deal"] for game in laptop.api("history")["games"]} == {"2", "24"}
    assert laptop.api("export")["drills"] == [drill]


def test_a_lost_cookie_costs_no_game(visit):
    table = visit("?deal=2").type("3")
    table.stored()
    table.page.context.clear_cookies()
    assert table.go().stored()["moves"] == "3"


def test_golf_play_keeps_each_move_and_gives_it_to_no_other_database(visit, tmp_path):
    folders = tmp_path / "one", tmp_path / "other"
    with running_club(folders[0], hosted=False) as club:
        table = visit("?deal=2", url=club.url).type("3 d")
        until(lambda: on_server(table) == "3 d", "the move")
        table.page.goto("about:blank")
    with running_club(folders[1], hosted=False, port=club.port):
        assert table.go().api("history")["games"] == []
        expect(table.page.locator("#stock-left")).to_have_text("16")
        table.page.goto("about:blank")
    with running_club(folders[0], hosted=False) as club:
        table = visit(url=club.url.replace("127.0.0.1", "localhost"))
        assert table.press("Undo").counters() == (34, 16, 1, 1)
        table.page.close()


def test_a_forgotten_device_says_so_at_each_visit_until_it_is_recovered(visit, club):
    phone, laptop = two_devices(visit)
    laptop.go("?deal=24").api("settings")
    (cookie,) = laptop.page.context.cookies()
    with club.site.database.write() as connection:
        known = sha256(cookie["value"].encode()).hexdigest()
        assert connection.execute(delete(secrets).filter_by(hash=known)).rowcount
    # The page is left before its storage has taken the news, or the move.
    laptop.app(f"({STALL_STORAGE})(app.name).then(() => void app.sync.now())")
    expect(laptop.message).to_contain_text("no longer knows this device")
    laptop.type("1").hide()
    for _ in "a reload", "another":
        expect(laptop.go().message).to_contain_text("no longer knows this device")
    assert laptop.shown()["moves"] == "1"
    code = phone.page.request.post(f"{phone.url}api/recovery-code").json()["code"]
    laptop.press("Recover").sheet.get_by_role("textbox").fill(code)
    expect(laptop.press("Recover").message).to_contain_text("Your games are here")
    assert {game["deal"] for game in phone.api("history")["games"]} == {"2", "24"}
    expect(laptop.go().press("Settings").page.locator("body")).not_to_contain_text("no longer")
