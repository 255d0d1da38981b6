"""Slips of the thumb and habits of the hand, none of which may cost a game."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.players import losing_line


def tap(table, point, times):
    """The taps carry their own times, so a slow machine cannot pull them apart."""
    table.page.evaluate("testing.keepsTapTimes = true")
    touch = table.page.context.new_cdp_session(table.page)
    began = time.time()
    for seconds in times:
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": began + seconds}
            touch.send("Input.dispatchTouchEvent", event)
    return table.settle()


@pytest.mark.parametrize(
    ("times", "moves"), [([0, 0.06], "d"), ([0, 0.15, 0.3], "d d d"), ([0, 0.06, 0.15], "d d")]
)
def test_a_bounce_is_one_draw_and_quick_taps_are_not(visit, times, moves):
    table = visit("?deal=2", has_touch=True)
    assert tap(table, table.centres()["d"], times).stored()["moves"] == moves


def test_when_stuck_undo_stays_where_it_was(visit):
    *moves, last = losing_line(2).split()
    table = visit("?deal=2").type(" ".join(moves))
    box = table.button("Undo").bounding_box()
    expect(table.type(last).result.get_by_role("button", name="New deal")).to_be_enabled()
    table.page.mouse.click(box["x"] + 20, box["y"] + 20)
    assert table.settle().stored()["moves"].split() == moves


def test_going_on_from_a_stuck_game_is_one_tap_and_keeps_its_score(visit):
    table = visit("?deal=2").type(losing_line(2))
    stuck = table.stored()
    assert table.press("New deal").stored()["id"] != stuck["id"]
    assert table.api(f"games/{stuck['id']}")["score"] == stuck["score"]


def test_a_restart_is_taken_back_by_undo_or_by_its_own_button(visit):
    table = visit("?deal=2").type("3 d 2 2").press("Undo")
    assert table.press("Restart").press("Undo").stored()["moves"] == "3 d 2"
    assert table.press("Restart").press("Undo the restart").stored()["moves"] == "3 d 2"
    assert table.press("Restart").go().press("Undo the restart").stored()["moves"] == "3 d 2"
    expect(table.target("d")).to_be_focused()


def test_back_closes_one_sheet_at_a_time_and_then_leaves(visit):
    table = visit("?deal=2").press("How to play").press("Keyboard shortcuts")
    for left in 1, 0:
        table.page.evaluate("history.back()")
        expect(table.page.locator("dialog")).to_have_count(left)
    # Sheets that were closed in other ways leave nothing for Back to step through.
    table.press("Settings").close_sheet()
    table.press("Daily").press("Play · Surprise").press("Records").page.reload()
    table.settle().page.go_back()
    assert table.page.url == "about:blank"


# What a player's Z, H, W and K type, where they are, and what the keys 3 and Shift 7 type.
LAYOUTS = {
    "English": ("zhwk", ["KeyZ", "KeyH", "KeyW", "KeyK"], "3", "&"),
    "French": ("zhwk", ["KeyW", "KeyH", "KeyZ", "KeyK"], '"', "7"),
    "German": ("zhwk", ["KeyY", "KeyH", "KeyW", "KeyK"], "3", "/"),
    "Dvorak": ("zhwk", ["Slash", "KeyJ", "Comma", "KeyV"], "3", "&"),
    "Russian": ("ярцл", ["KeyZ", "KeyH", "KeyW", "KeyK"], "3", "?"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_shortcut_works_on_any_layout(visit, layout):
    letters, codes, three, shifted_seven = LAYOUTS[layout]
    z, h, w, k = zip(letters, codes, strict=True)
    table = visit("?deal=2")
    heard = table.page.locator("#announcer")

    def press(key, code, **held):
        table.page.dispatch_event("body", "keydown", {"key": key, "code": code, **held})
        return table.settle().stored()

    assert press(three, "Digit3")["moves"] == "3"
    assert press(*z, ctrlKey=True)["moves"] == ""
    assert press(*h)["hints_left"] == 5
    assert press(z[0].upper(), z[1], ctrlKey=True, shiftKey=True)["moves"] == "3"
    press(*w)
    expect(heard).to_contain_text("16 cards in the stock")
    press(shifted_seven, "Digit7", shiftKey=True)
    expect(heard).to_contain_text("Column 7: 10 of clubs")
    press(*k)
    expect(table.sheet).to_contain_text("Read a column out")
