"""Links, new deals and settings, none of which may cost a game in progress."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import running_club
from tests.support.players import best_line


def test_a_shared_link_opens_the_same_deal_and_changes_no_setting(visit):
    table = visit("?deal=99999999999999999999&rules=wrap").press("Share")
    expect(table.message).to_contain_text("Link copied")
    friend = visit(table.clipboard().removeprefix(table.url), settings={"decks": 2})
    assert friend.drawn_columns() == table.drawn_columns()
    assert friend.text("deal-name") == "Deal 99999999999999999999"
    assert friend.text("deal-terms") == "Kings and aces connect"
    assert friend.api("settings")["rules"] == "classic"


def test_a_link_resumes_its_game_and_keeps_the_other(visit):
    table = visit("?deal=2").type("3 d")
    expect(table.go("?deal=24").message).to_have_text("Deal 2 is kept for you under Casual.")
    table.type("1")
    assert table.go("?deal=2").counters() == (34, 15, 0, 1)
    table.press("Casual").press("Resume")
    assert (table.text("deal-name"), table.counters()) == ("Deal 24", (34, 16, 1, 1))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("?deal=<b>x</b>", "cut short or altered"),
        ("?deal=5&rules=wr", "cut short or altered"),
        ("?round=1-2-3-", "cut short or altered"),
        ("?daily=2025-02-30", "cut short or altered"),
        ("?daily=2025-04-01", "The deal of 1 Apr is not out yet"),
    ],
)
def test_a_bad_link_names_the_cause_and_keeps_the_game(visit, link, cause):
    table = visit("?deal=2").type("3").go(link)
    expect(table.sheet).to_contain_text(cause)
    assert table.press("OK").counters() == (34, 16, 1, 1)


def test_typing_the_number_of_the_game_in_play_ends_nothing_and_says_nothing_of_it(visit):
    table = visit("?deal=2").type("3")
    table.page.locator("#deal").click()
    table.sheet.get_by_label("Deal number").press_sequentially("2\n")
    expect(table.page.locator("dialog")).to_have_count(0)
    assert table.shown()["moves"] == "3"


def test_three_quick_changes_all_reach_the_deal_and_give_no_hint_back(visit):
    table = visit("?deal=2").press("Hint").press("Settings")
    table.page.evaluate(
        """() => {
            for (const value of ["wrap", "points", "queens"])
                document.querySelector(`input[value=${value}]`).click();
        }"""
    )
    expect(table.page.locator("#deal-terms")).to_have_text("Queen on king")
    expect(table.page.locator("#tally-name")).to_have_text("Points")
    assert (table.text("deal-name"), table.text("hints-left")) == ("Deal 2", "5")


def test_a_typed_deal_is_dealt_as_it_is_with_a_notice(visit):
    table = visit()
    table.page.locator("#deal").click()
    field = table.sheet.get_by_label("Deal number")
    field.press_sequentially("h 12x\n")
    expect(table.sheet.get_by_role("status")).to_contain_text("is not a deal")
    assert table.stored()["version"] == 0, "shortcuts stay quiet while typing"
    field.fill("1")
    field.press("Enter")
    expect(table.message).to_contain_text("This deal cannot be won")
    assert table.text("deal-name") == "Deal 1"


def test_leaving_a_game_asks_first_and_counts_it_once(visit):
    table = visit("?deal=2").type("3").press("New deal")
    expect(table.sheet).to_contain_text("34 cards left")
    assert table.press("Keep playing").counters() == (34, 16, 1, 1)
    table.press("New deal").press("New deal")
    expect(table.page.locator("#tally")).to_have_text("35")
    (record,) = table.go().api("records")["records"]
    assert (record["played"], record["best"]) == (1, 34)


def test_new_rules_apply_at_once_only_before_the_first_move(visit):
    table = visit("?deal=2")
    table.choose("Queen on king")
    assert (table.text("deal-name"), table.text("deal-terms")) == ("Deal 2", "Queen on king")
    table.type("3").choose("Kings and aces connect", "Two decks")
    assert (table.text("deal-terms"), table.counters()) == ("Queen on king", (34, 16, 1, 1))
    table.press("New deal").press("New deal")
    expect(table.page.locator("#deal-terms")).to_have_text("Kings and aces connect · Two decks")


def test_comforts_take_effect_and_are_remembered(visit):
    table = visit("?deal=2")
    assert table.centres()["d"][0] > 195
    table.choose("Four-colour", "Highlight", "Count the ranks", "Left-handed", "Sounds", "Dark")
    table.go()
    colours = table.page.locator(".face").evaluate_all("f => f.map(c => getComputedStyle(c).color)")
    assert len(set(colours)) == 4
    expect(table.page.locator(".playable")).to_have_count(2)
    assert table.centres()["d"][0] < 195
    assert table.button("Undo").bounding_box()["x"] < 20
    expect(table.page.locator("html")).to_have_css("color-scheme", "dark")
    threes = table.page.locator("#ranks li").nth(2)
    expect(threes).to_contain_text("3: 3")
    table.page.evaluate("() => { OscillatorNode.prototype.stop = () => { window.sounded = true } }")
    table.type("d")
    expect(threes).to_contain_text("3: 2")
    assert table.page.evaluate("window.sounded")


def test_export_erase_and_import(visit, tmp_path):
    table = visit("?deal=2", settings={"rules": "wrap"}).type("3 d").press("Settings")
    with table.page.expect_download() as download:
        table.press("Export")
    download.value.save_as(tmp_path / "export.json")

    table.press("Erase everything").press("Erase")
    expect(table.message).to_have_text("Your data is erased.")
    assert (table.counters(), table.api("settings")["rules"]) == ((35, 16, 0, 0), "classic")

    table.press("Settings")
    document = json.loads((tmp_path / "export.json").read_text())
    document["games"][0]["log"] = "1@0"
    (tmp_path / "bad.json").write_text(json.dumps(document))
    status, chooser = table.sheet.get_by_role("status"), table.sheet.locator("[type=file]")
    chooser.set_input_files(tmp_path / "bad.json")
    expect(status).to_have_text("Game 1 in that export is damaged. Nothing was imported.")
    chooser.set_input_files({"name": "a.json", "mimeType": "image/png", "buffer": b"\x89PNG"})
    expect(status).to_contain_text("not an export of Golf Solitaire")
    (tmp_path / "wide.json").write_text((tmp_path / "export.json").read_text(), "utf-16")
    chooser.set_input_files(tmp_path / "wide.json")
    expect(status).to_have_text("Imported 1 new game. The file’s settings came too.")
    expect(table.sheet.get_by_label("Kings and aces connect")).to_be_checked()
    assert table.counters() == (34, 15, 0, 1)


def test_importing_keeps_the_players_choices_and_counts_only_real_games(visit, tmp_path):
    other = visit(settings={"rules": "wrap"}).go("?deal=2").type("3")
    other.press("Records").press("Replay").type("d")
    (tmp_path / "export.json").write_text(json.dumps(other.api("export")))
    table = visit(settings={"theme": "dark"}).press("Settings")
    table.sheet.locator("[type=file]").set_input_files(tmp_path / "export.json")
    status = table.sheet.get_by_role("status")
    expect(status).to_have_text("Imported 1 new game. Your settings are as they were.")
    assert (table.api("settings")["rules"], table.api("settings")["theme"]) == ("classic", "dark")


def test_the_page_works_under_a_path_prefix(visit, tmp_path):
    with running_club(tmp_path, prefix="/games/golf") as club:
        table = visit("?deal=2", url=club.url).type("3").press("How to play")
        table.page.get_by_role("link", name="Full rules and tips").click()
        table.page.get_by_role("link", name="Back to the game").click()
        assert table.settle().counters() == (34, 16, 1, 1)
        table.page.close()


def test_a_felt_a_back_and_calm_play_are_remembered(visit):
    table = visit("?deal=2")
    felt, back = table.page.locator("#table"), table.page.locator(".down .back").first
    expect(felt).to_have_css("background-color", "rgb(34, 110, 74)")
    table.choose("Lake", "Tartan", "Calm play")
    table.go()
    expect(felt).to_have_css("background-color", "rgb(31, 95, 139)")
    expect(back).to_have_css("background-image", re.compile("back-tartan"))
    expect(table.page.locator("#stats")).to_be_hidden()
    expect(table.page.locator("#hints-left")).to_be_hidden()
    table.page.emulate_media(color_scheme="dark")
    expect(felt).to_have_css("background-color", "rgb(18, 48, 74)")
    expect(table.type(best_line(2)).result.locator("dd").first).to_have_text("0")


@pytest.mark.parametrize(
    ("scoring", "goal"),
    [("golf", "Lowest score"), ("cards", "Fewest cards left"), ("points", "Highest score")],
)
def test_how_to_play_gives_the_goal_of_the_game_on_the_table(visit, scoring, goal):
    table = visit(settings={"scoring": scoring}).press("How to play")
    expect(table.sheet.locator("li b").last).to_have_text(f"{goal} wins.")


def test_an_error_looks_like_one_and_leaves_its_field_in_view(visit):
    table = visit(size=(375, 553)).press("Settings").press("Make a recovery code")
    status, field = table.sheet.get_by_role("status"), table.sheet.get_by_label("Recovery code")

    def colour_of_bar():
        box = field.bounding_box()
        assert box["y"] + box["height"] <= status.bounding_box()["y"]
        return status.evaluate("bar => getComputedStyle(bar).backgroundColor")

    expect(status).to_contain_text("Keep this code private")
    field.fill("wrong")
    success = colour_of_bar()
    table.press("Recover")
    expect(status).to_have_class(re.compile("error"))
    assert colour_of_bar() != success
    table.forgive(r"4\d\d")
