"""The game on the device: with no network, in several tabs, and when storage fails."""

import gzip
import re
from contextlib import contextmanager
from random import Random

import pytest
from playwright.sync_api import expect

from golf_solitaire import best_score, grade
from golf_solitaire.game.deals import deal, shuffled
from golf_solitaire.web.site.bundle import bundle
from tests.support.browser import Table, launch_options, running_club
from tests.support.static import StaticSite


@pytest.fixture
def static(tmp_path):
    return StaticSite(tmp_path / "www")


@pytest.fixture
def phone(browser, tmp_path):
    """Starts a browser whose storage lasts, and closes it again."""

    @contextmanager
    def switched_on(url, query=""):
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", locale="en-GB", reduced_motion="reduce", **launch_options()
        )
        table = Table(context, url).spare_the_engine()
        yield table.go(query)
        context.close()
        assert [error for error in table.errors if "ERR_CONNECTION_REFUSED" not in error] == []

    return switched_on


def with_a_choice(table):
    """A hint for the only move would need no engine."""
    while not table.shown()["playable"]:
        table.type("d")
    return table


def finish_a_round(table):
    table.press("Round").press("Start a round").win().press("Next hole")
    table.skip_to_hole(9).app("app.go.act('resign')")
    expect(table.result).to_contain_text("after 9 holes")


def test_a_static_site_plays_on_in_flight_mode_after_the_browser_was_closed(
    as_shipped, phone, static, tmp_path
):
    with static, phone(static.url) as table:
        table.wait_until_installed()
    with phone(static.url, "?deal=2") as table:
        expect(table.type("d").press("Undo").press("Hint").message).to_contain_text("Play the ace")
        expect(table.win().press("Review").sheet).to_contain_text("You scored 0.")
        expect(table.sheet.get_by_role("button", name="Make it exact")).to_have_count(0)
        table.close_sheet()
        expect(table.press("Daily").press("Play · Surprise").win().result).to_contain_text("1 day")
        finish_a_round(table)
        table.choose("The caddie", "Two decks")
        assert with_a_choice(table.press("New deal")).press("Hint").shown()["decks"] == 2
        drew = table.shown()["begun"]
        expect(table.page.locator("#odds")).to_contain_text(re.compile("Wins (about|over|under)"))
        table.press("How to play").page.get_by_role("link", name="Full rules and tips").click()
        expect(table.page.get_by_role("heading", name="The rules")).to_be_visible()
    with phone(static.url) as table:
        expect(table.press("Settings").sheet).to_contain_text("kept in this browser only")
        with table.page.expect_download() as download:
            table.press("Export")
        download.value.save_as(tmp_path / "export.json")
        table.sheet.locator("[type=file]").set_input_files(tmp_path / "export.json")
        # The two-deck game is among them if it had to draw.
        expect(table.sheet.get_by_role("status")).to_contain_text(f"{11 + drew} were already here")


def test_what_is_played_in_flight_mode_reaches_a_second_device(phone, visit, tmp_path):
    with running_club(tmp_path) as club, phone(club.url) as table:
        table.wait_until_installed()
    with phone(club.url) as table:
        finish_a_round(table.win())
        expect(table.press("Settings").sheet).to_contain_text("Newer play goes with the next sync")
    with running_club(tmp_path, port=club.port) as club, phone(club.url) as table:
        code = table.press("Settings").press("Make a recovery code").sheet.locator("code")
        laptop = visit(url=club.url).recover(code.text_content()).press("Records")
        assert laptop.sheet.locator("dd").all_text_contents()[:2] == ["10", "2"]
        expect(laptop.sheet).to_contain_text("Best round")
        laptop.page.close()


def test_a_move_shows_in_the_next_frame_and_outlives_the_tab(visit, static):
    with static:
        table = visit("?deal=2", url=static.url, reduced_motion="no-preference")
        drawn = table.page.evaluate(
            """async () => {
                dispatchEvent(new KeyboardEvent("keydown", {key: " ", code: "Space"}));
                await new Promise(requestAnimationFrame);
                return document.querySelector("[data-card='3S']").dataset.zone;
            }"""
        )
        assert drawn == "waste"
        table.page.close()
        assert visit(beside=table, url=static.url).counters() == (35, 15, 0, 0)


def test_the_table_agrees_with_the_rules_on_random_input(visit):
    table, random = visit("?deal=24&rules=wrap", settings={"scoring": "points"}), Random(1)
    positions, moves = [deal(24, "wrap")], []
    for key in random.choices("1234567du", weights=[4] * 7 + [1, 1], k=150):
        table.type(key) if key == "d" else table.page.keyboard.press(key.replace("u", "Control+z"))
        if key == "u" and moves:
            del positions[-1], moves[-1]
        elif key in positions[-1].legal_moves:
            positions.append(positions[-1].play(key))
            moves.append(key)
    game = table.stored()
    assert game["moves"].split() == moves and len(moves) > 10
    assert table.drawn_columns() == [card for column in game["columns"] for card in column]
    assert table.counters() == (game["tally"], game["stock"], game["run"], game["longest_run"])


def test_tabs_share_games_and_settings_and_each_keeps_its_own_on_reload(visit):
    first = visit("?deal=2")
    second = visit(beside=first).type("3 d")
    expect(first.page.locator("#stock-left")).to_have_text("15")
    second.go("?deal=24").type("1").choose("Dark")
    expect(first.page.locator("html")).to_have_css("color-scheme", "dark")
    assert [tab.go().text("deal-name") for tab in (first, second)] == ["Deal 2", "Deal 24"]


def test_a_tab_that_slept_overwrites_nothing(visit):
    asleep = visit(None)
    asleep.page.add_init_script("BroadcastChannel.prototype.addEventListener = () => {}")
    asleep.go("?deal=2").idle()
    visit(beside=asleep).type("3 d").idle().page.close()
    asleep.page.keyboard.press("5")
    expect(asleep.message).to_contain_text("went on differently")
    assert asleep.shown()["moves"] == "3 d"
    expect(asleep.press("Records").sheet).to_contain_text("Set aside")


def test_storage_that_is_refused_is_named_and_play_goes_on_through_the_server(visit):
    table = visit(None)
    refuse = "() => { throw new DOMException('No', 'SecurityError') }"
    table.page.add_init_script(f"IDBFactory.prototype.open = {refuse}")
    expect(table.go("?deal=2").message).to_contain_text("refuses storage")
    assert table.type("3 d").stored()["moves"] == "3 d"
    expect(table.go().page.locator("#stock-left")).to_have_text("15")
    assert table.shown()["moves"] == "3 d"


def test_storage_that_is_full_is_named_and_catches_up_when_there_is_room(visit, static):
    with static:
        table = visit("?deal=2", url=static.url)
        table.page.evaluate(
            """() => {
                window.put = IDBObjectStore.prototype.put;
                IDBObjectStore.prototype.put = () => {
                    throw new DOMException("Full", "QuotaExceededError");
                };
            }"""
        )
        expect(table.type("3 d").message).to_contain_text("Storage is full")
        table.press("Daily").press("Play · Surprise")
        table.page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
        assert table.type("d").go("?deal=2").shown()["moves"] == "3 d"


@pytest.mark.parametrize("method", ["IDBObjectStore.prototype.put", "IDBFactory.prototype.open"])
def test_storage_that_fails_at_opening_loses_no_game_old_or_new(visit, static, method):
    with static:
        first = visit("?deal=2", url=static.url).type("3")
        table = visit(None, beside=first, url=static.url)
        first.page.close()
        table.page.add_init_script(
            f"""const works = {method};
            {method} = () => {{ throw new DOMException("", "QuotaExceededError") }};
            window.mend = () => {{ {method} = works }};"""
        )
        table.go("?deal=24").type("1").page.evaluate("mend()")
        table.type("d")
        records = visit(beside=table, url=static.url).press("Records").sheet
        expect(records.locator("li", has_text="In progress")).to_have_count(2)


def test_storage_that_is_cleared_is_named_and_filled_again_if_it_can_be(visit, static):
    def clear(table):
        tools = table.page.context.new_cdp_session(table.page)
        origin = re.match("http://[^/]+", static.url)[0]
        tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})

    with static:
        table = visit("?deal=2", url=static.url).type("3").idle()
        clear(table)
        expect(table.type("d").message).to_contain_text("saved again")
        assert table.go().shown()["moves"] == "3 d"
        clear(table)
        expect(table.go().message).to_contain_text("cleared your games")


def test_the_game_is_playable_after_150_kilobytes_before_the_engine(as_shipped, visit, static):
    with static:
        table, asked = visit(None, url=static.url), set()
        table.page.context.on("request", lambda one: asked.add(one.url.removeprefix(static.url)))
        with table.holding("engine.wasm"):
            assert table.go().type("d").counters()[1] == 15
            files = bundle("none")
            page = [name or "index.html" for name in asked if name != "engine.wasm"]
            assert 50_000 < sum(len(gzip.compress(files[name])) for name in page) < 150_000
            with_a_choice(table).page.keyboard.press("h")
        assert table.shown()["hint"]["adviser"] == "solver"


def test_without_the_engine_a_hint_costs_nothing_and_a_new_deal_says_that_it_waits(visit, static):
    with static:
        table = visit(None, url=static.url)
        table.page.route("**/engine.wasm", lambda route: route.abort())
        expect(table.go().press("Hint").message).to_contain_text("The solver did not load")
        assert (table.text("hints-left"), table.shown()["helped"]) == ("6", False)
        table.page.unroute("**/engine.wasm")
        with table.holding("engine.wasm"):
            table.button("New deal").click()
            expect(table.message).to_have_text("Loading…")
        expect(table.settle().message).not_to_have_text("Loading…")
        assert table.press("Hint").text("hints-left") == "5"
        table.errors[:] = [one for one in table.errors if not re.search("ERR_FAILED|fetch", one)]


def test_the_first_holes_that_the_page_brings_are_as_the_engine_deals_them(visit):
    openers = visit().page.evaluate("import('./js/club/play/openers.js').then(all => all.OPENERS)")
    assert len(openers) > 10
    for number, best, cards in openers:
        start = deal(int(number))
        assert (cards, best) == (" ".join(shuffled(int(number))), best_score(start))
        assert grade(start) == "easy" and len(start.legal_moves) > 2
