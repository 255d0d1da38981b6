"""Notices have one place, which covers nothing and follows the top sheet."""

from playwright.sync_api import expect

from tests.support.players import best_line, losing_line

RED = "rgb(155, 36, 53)"
WARN = """{
    window.heard = [];
    const action = {label: "Mend", run: () => heard.push("mended")};
    app.messages.warn("Lost.", {isLoss: true, onSeen: () => heard.push("loss seen")});
    app.messages.warn("At risk.", {action, onSeen: () => heard.push("risk seen")});
}"""


def test_a_notice_waits_through_moves_sheets_and_replies_until_it_is_dismissed(visit):
    table = visit("?deal=2")
    table.app(WARN)
    expect(table.type("3 h").notice).to_contain_text("At risk.")
    expect(table.notice).not_to_have_css("background-color", RED)

    table.press("Deal").sheet.get_by_label("Deal number").press_sequentially("x\n")
    expect(table.notice).to_contain_text("is not a deal")
    assert table.violations() == []
    table.close_sheet()
    table.press("Settings").press("Mend")
    expect(table.sheet.get_by_text("Lost.")).to_be_in_viewport()
    expect(table.notice).to_have_css("background-color", RED)
    table.close_sheet()
    expect(table.press("Dismiss").notice).to_have_count(0)
    assert table.page.evaluate("heard") == ["risk seen", "mended", "loss seen"]


def test_a_notice_lies_clear_of_the_bar_and_of_either_result(visit):
    for line in best_line(2), losing_line(2):
        table = visit("?deal=2", size=(320, 568)).type(line).press("Share")
        expect(table.notice).to_contain_text("Link copied")
        notice, bar, result = (
            table.page.locator(part).bounding_box() for part in ("#notices", "#heading", "#result")
        )
        assert notice["y"] + notice["height"] <= bar["y"] <= result["y"] - bar["height"]
        expect(table.press("New deal").notice).to_have_count(0)
