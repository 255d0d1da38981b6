"""What only a browser can show of the page with a server. See also `tests/page/syncing.test.js`."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

from playwright.sync_api import expect
from sqlalchemy import delete

from golf_solitaire.store.db.tables import secrets
from golf_solitaire.web.http.identity import COOKIE
from tests.support.browser import running_club
from tests.support.players import Player, best_line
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


def test_a_server_error_is_no_alarm(visit):
    table = visit("?deal=2").idle()
    table.page.route("**/api/sync", lambda one: one.fulfill(status=500))
    assert not table.type("3").app("app.sync.now()")
    expect(table.notice).to_have_count(0)
    table.page.unroute("**/api/sync")
    assert table.stored()["moves"] == "3"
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
        expect(table.press("Daily").sheet).to_contain_text("Streak: 2 days")
        table.close_sheet()
        ours = table.export()
        table.page.close()
    theirs = json.loads((RELEASE / "export.json").read_text())
    assert ours["rounds"] == theirs["rounds"]
    assert theirs["settings"].items() <= ours["settings"].items()
    assert all(any(old.items() <= new.items() for new in ours["games"]) for old in theirs["games"])


def test_returning_to_the_tab_syncs_once(visit):
    table, syncs = visit("?deal=2").idle().hide(), []
    table.page.on("request", lambda one: one.url.endswith("/sync") and syncs.append(one))
    table.page.evaluate(
        "document.dispatchEvent(new Event('visibilitychange')), dispatchEvent(new Event('focus'))"
    )
    table.idle()
    assert len(syncs) == 1


def test_erasing_needs_the_server_and_reaches_a_device_that_played_on(visit):
    phone, laptop = two_devices(visit)
    laptop.idle().type("d")
    phone.press("Settings").idle().page.context.set_offline(True)
    phone.press("Erase everything").answer("Erase")
    expect(phone.sheet).to_contain_text("Nothing was erased")
    phone.page.context.set_offline(False)
    assert phone.shown()["moves"] == "3"
    phone.forgive("ERR_INTERNET_DISCONNECTED")

    phone.press("Erase everything").answer("Erase")
    expect(phone.message).to_contain_text("Your data is erased. This device must be joined")
    laptop.press("Settings").look_again()
    expect(laptop.sheet.get_by_text("were erased on the server")).to_be_in_viewport()
    expect(laptop.go().message).to_contain_text("were erased on the server")
    code = phone.press("Join devices").press("Make a recovery code").sheet.locator("code")
    laptop.press("Join devices").sheet.get_by_role("textbox").fill(code.text_content())
    expect(laptop.press("Recover").message).to_contain_text("Your games are here")
    phone.close_sheet()
    for device in phone, laptop:
        assert device.api("history")["games"] == []
        expect(device.press("Records").sheet).to_contain_text("No games yet")


def test_a_game_begun_after_an_erasure_is_kept_and_the_notice_says_so(visit, club):
    table = visit("?deal=2").type("3").idle()
    code = table.page.request.post(f"{table.url}api/recovery-code").json()
    elsewhere = Player.at(club.url)
    elsewhere.post("/api/recover", **code)
    assert elsewhere.http.delete("/api/player").is_success
    table.page.evaluate("window.later = 60_000")
    table.app("app.go.play({deal: '24'})")
    table.type("1").page.evaluate("window.later = 90_000")
    club.clock.advance(60_000)
    expect(table.look_again().message).to_contain_text("Only what you played since")
    assert [game["deal"] for game in table.go().api("history")["games"]] == ["24"]


def test_a_second_recovery_code_asks_and_games_left_behind_can_be_added(visit):
    phone = visit("?deal=2").type("3").press("Settings")
    expect(phone.sheet).to_contain_text("You have no recovery code")
    code = phone.press("Make a recovery code").sheet.locator("code").text_content()
    phone.unfold().sheet.get_by_label("Two decks").click()
    expect(phone.sheet.get_by_role("status")).to_contain_text("Saved")
    expect(phone.sheet.locator("code")).to_have_text(code)
    expect(phone.go().press("Settings").sheet).to_contain_text("You have a recovery code")
    phone.press("Make a recovery code").answer("Cancel")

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


def test_golf_play_warns_of_refused_storage_only_while_its_server_is_away(visit, tmp_path):
    with running_club(tmp_path, hosted=False) as club:
        table = visit(None, url=club.url)
        table.page.add_init_script("indexedDB.open = () => { throw new DOMException() }")
        table.go("?deal=2").type("3").idle()
        assert on_server(table) == "3"
        expect(table.press("Settings").page.locator("body")).not_to_contain_text("not saving")
        table.close_sheet()
    expect(table.type("d").idle().message).to_contain_text("not saving your games")
    table.page.goto("about:blank")
    table.forgive("ERR_CONNECTION_REFUSED")


def test_a_forgotten_device_says_so_at_each_visit_until_it_is_recovered(visit, club):
    phone, laptop = two_devices(visit)
    laptop.go("?deal=24").api("settings")
    (cookie,) = laptop.page.context.cookies()
    with club.site.database.write() as connection:
        known = sha256(cookie["value"].encode()).hexdigest()
        assert connection.execute(delete(secrets).filter_by(hash=known)).rowcount
    # The page is left before its storage has taken the news, or the move.
    laptop.app(f"({STALL_STORAGE})(app.name).then(() => void app.sync.now())")
    expect(laptop.message).to_contain_text("must be joined to your others again")
    laptop.type("1").hide()
    for _ in "a reload", "another":
        expect(laptop.go().message).to_contain_text("must be joined to your others again")
    assert laptop.shown()["moves"] == "1"
    code = phone.page.request.post(f"{phone.url}api/recovery-code").json()["code"]
    laptop.press("Join devices").sheet.get_by_role("textbox").fill(code)
    expect(laptop.press("Recover").message).to_contain_text("Your games are here")
    assert {game["deal"] for game in phone.api("history")["games"]} == {"2", "24"}
    expect(laptop.go().press("Settings").page.locator("body")).not_to_contain_text("joined")
