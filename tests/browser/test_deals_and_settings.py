"""The screens of links, new deals and settings. Their rules are tested in `tests/page`."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import running_club


def test_a_link_is_shared_and_a_bad_one_is_explained(visit):
    table = visit("?deal=99999999999999999999&rules=wrap").press("Share")
    expect(table.message).to_contain_text("Link copied")
    assert table.clipboard() == f"{table.url}?deal=99999999999999999999&rules=wrap&decks=1"
    assert table.text("deal-name") == "Deal 99999999999999999999"
    assert table.text("deal-terms") == "Kings and aces connect"
    expect(table.go("?deal=<b>x</b>").sheet).to_contain_text("cut short or altered")
    assert table.press("OK").text("deal-name") == "Deal 99999999999999999999"


def test_a_deal_is_typed_left_and_resumed(visit):
    table = visit("?deal=2").type("3").press("New deal")
    expect(table.sheet).to_contain_text("34 cards left")
    assert table.press("Keep playing").counters() == (34, 16, 1, 1)

    field = table.press("Deal").sheet.get_by_label("Deal number")
    field.press_sequentially("h 12x\n")
    expect(table.sheet.get_by_role("status")).to_contain_text("is not a deal")
    assert table.shown()["version"] == 1, "shortcuts stay quiet while typing"
    field.fill("2")
    field.press("Enter")
    expect(table.page.locator("dialog")).to_have_count(0)

    table.app("app.go.play({deal: '24'})")
    table.press("Deal").sheet.get_by_label("Deal number").press_sequentially("1\n")
    expect(table.page.locator("#deal-name")).to_have_text("Deal 1")
    expect(table.message).to_contain_text("This deal cannot be won")
    table.press("Casual").press("Resume")
    assert (table.text("deal-name"), table.counters()) == ("Deal 2", (34, 16, 1, 1))


def test_settings_reach_the_table_and_how_to_play_gives_its_goal(visit):
    table = visit("?deal=2")
    for choice, tally, goal in [
        ("Queen on king", "Score", "Lowest score"),
        ("Cards left", "Cards left", "Fewest cards left"),
        ("Points", "Points", "Highest score"),
    ]:
        table.choose(choice)
        assert (table.text("deal-name"), table.text("deal-terms")) == ("Deal 2", "Queen on king")
        assert table.text("tally-name") == tally
        table.press("How to play")
        expect(table.sheet.locator("li b").last).to_have_text(f"{goal} wins.")
        table.close_sheet()


def test_comforts_take_effect_and_are_remembered(visit):
    table = visit("?deal=2")
    assert table.centres()["d"][0] > 195
    table.choose("Four-colour", "Highlight", "Show what is in", "Left-handed", "Sounds", "Dark")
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

    table.press("Erase everything").answer("Erase").idle()
    expect(table.message).to_have_text("Your data is erased.")
    assert (table.counters(), table.api("settings")["rules"]) == ((35, 16, 0, 0), "classic")

    table.press("Settings")
    document = json.loads((tmp_path / "export.json").read_text())
    document["games"][0]["log"] = "1@0"
    (tmp_path / "bad.json").write_text(json.dumps(document))
    status, chooser = table.notice, table.sheet.locator("[type=file]")
    chooser.set_input_files(tmp_path / "bad.json")
    expect(status).to_have_text("Game 1 in that export is damaged. Nothing was imported.")
    chooser.set_input_files({"name": "a.json", "mimeType": "image/png", "buffer": b"\x89PNG"})
    expect(status).to_contain_text("not an export of Golf Solitaire")
    (tmp_path / "wide.json").write_text((tmp_path / "export.json").read_text(), "utf-16")
    chooser.set_input_files(tmp_path / "wide.json")
    expect(status).to_have_text("Imported 1 new game. You now have the file’s settings.")
    expect(table.sheet.get_by_label("Kings and aces connect")).to_be_checked()
    assert table.counters() == (34, 15, 0, 1)

    # A player who has made choices keeps them, and practice is not counted as a game.
    table.close_sheet()
    table.press("Records").press("Replay").type("d")
    (tmp_path / "export.json").write_text(json.dumps(table.api("export")))
    other = visit(settings={"theme": "dark"}).press("Settings")
    other.sheet.locator("[type=file]").set_input_files(tmp_path / "export.json")
    status = other.sheet.get_by_role("status")
    expect(status).to_have_text("Imported 1 new game. Your settings are as they were.")
    assert (other.api("settings")["rules"], other.api("settings")["theme"]) == ("classic", "dark")
    assert other.press("Use the file’s settings").api("settings")["rules"] == "wrap"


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
    expect(table.win().result).to_contain_text("★ Best possible: 0")


def test_a_reply_leaves_the_field_above_it_in_view(visit):
    table = visit(size=(375, 553)).press("Settings").press("Make a recovery code")
    status, field = table.sheet.get_by_role("status"), table.sheet.get_by_label("Recovery code")

    def field_is_clear():
        box = field.bounding_box()
        return box["y"] + box["height"] <= status.bounding_box()["y"]

    expect(status).to_contain_text("Keep this code private")
    field.fill("wrong")
    assert field_is_clear()
    table.press("Recover")
    expect(status).to_contain_text("No player has that recovery code")
    assert field_is_clear()
    table.forgive(r"4\d\d")
