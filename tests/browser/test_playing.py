"""One hole, by mouse, finger and keyboard."""

import re
import time

import pytest
from playwright.sync_api import expect

from golf_solitaire.game.deals import deal
from tests.support.browser import DESKTOP
from tests.support.players import best_line, losing_line

# Deal 2 begins with these, and ends the third of them on a run of three.
OPENING = "3 d 2 2 1"


def test_a_first_visit_shows_the_rule_and_a_winnable_deal(visit):
    table = visit()
    expect(table.message).to_contain_text("Cards go one up or one down")
    expect(table.page.locator("dialog")).to_have_count(0)
    game = table.stored()
    assert game["winnable"]
    assert table.drawn_columns() == [card for column in game["columns"] for card in column]
    assert (table.counters(), table.text("hints-left")) == ((35, 16, 0, 0), "6")


def test_a_win_by_mouse_with_every_animation(visit):
    table = visit("?deal=2&rules=queens", size=DESKTOP, reduced_motion="no-preference")
    *moves, last = best_line(2, "queens").split()
    table.click(" ".join(moves))
    # With the animations' clock stopped, nothing but the key can end the show.
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.click(last)
    expect(table.result).to_contain_text("You won!")
    expect(table.result.locator("mark")).to_have_text("★ Best possible: −5")
    # A transition is a played card's own glide, which may still be on its way.
    show = "document.getAnimations().filter(one => !(one instanceof CSSTransition)).length"
    assert table.page.evaluate(show) > 35
    table.page.keyboard.press("Control+z")
    assert table.page.evaluate(show) == 0, "a key skips the show"
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert table.settle().stored()["status"] == "won"
    table.press("New deal")
    assert table.counters() == (35, 16, 0, 0)


def test_the_key_that_wins_does_not_skip_the_show(visit):
    table = visit("?deal=2", reduced_motion="no-preference").type(best_line(2)[:-1])
    table.page.context.new_cdp_session(table.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    table.type(best_line(2)[-1])
    show = "document.getAnimations().filter(one => !(one instanceof CSSTransition)).length"
    assert table.page.evaluate(show) > 35


def test_a_win_by_keyboard(visit):
    table = visit("?deal=2").type_each(best_line(2))
    expect(table.result.get_by_role("heading", name="You won!")).to_be_focused()
    expect(table.page.locator("#announcer")).to_contain_text("It clears the columns.")
    assert table.stored()["score"] == 0


def test_a_loss_says_so_first_and_can_be_undone_or_tried_again(visit):
    line = losing_line(2)
    table = visit("?deal=2").type(line)
    left = deal(2).play(line).score
    expect(table.result.get_by_role("heading")).to_have_text(f"Not cleared: {left} cards left")
    table.result.get_by_role("button", name="Undo").click()
    expect(table.result).to_be_hidden()
    assert table.stored()["moves"] == line[:-2]
    table.press("Redo").press("Try again")
    assert table.counters() == (35, 16, 0, 0)


@pytest.mark.parametrize("mode", ["casual", "round", "daily"])
def test_trying_a_stuck_hole_again_leaves_its_score_in_the_records(visit, mode):
    table = visit("?deal=2")
    if mode != "casual":
        table.press(mode.title()).press("Start a round" if mode == "round" else "Play · Surprise")
    stuck = table.type(losing_line(table.shown()["deal"])).shown()
    again = table.press("Try again").shown()
    assert (again["deal"], again["moves"]) == (stuck["deal"], "")
    assert again["kind"] == ("daily" if mode == "daily" else "practice")
    kept = table.api(f"games/{stuck['id']}")
    assert (kept["status"], kept["score"], kept["helped"]) == ("stuck", stuck["score"], False)


def test_a_run_is_counted_on_the_waste_until_the_next_draw(visit):
    table = visit("?deal=2").type(OPENING)
    expect(table.page.locator("#board .run")).to_have_text("Run of 3")
    expect(table.type("d").page.locator("#board .run")).to_be_hidden()


def test_a_result_ignores_taps_that_were_on_their_way(visit):
    table = visit("?deal=2")
    game = table.stored()
    table.page.clock.install()
    table.page.clock.pause_at(2**32)
    table.type(losing_line(2))
    box = table.button("New deal").bounding_box()
    for _ in range(6):
        table.page.mouse.click(box["x"] + 20, box["y"] + 20)
        table.page.keyboard.press("Space")
        table.page.clock.run_for(300)
    assert (table.settle().stored()["id"], table.stored()["status"]) == (game["id"], "stuck")
    table.page.clock.resume()
    assert table.press("New deal").stored()["id"] != game["id"]


def test_undo_and_redo_restore_the_runs(visit):
    table = visit("?deal=2").type(OPENING)
    assert table.counters() == (31, 15, 3, 3)
    for _ in range(2):
        table.page.keyboard.press("Control+z")
    assert table.settle().counters() == (33, 15, 1, 1)
    table.page.keyboard.press("Meta+Shift+z")
    assert table.settle().counters() == (32, 15, 2, 2)


def test_a_reload_comes_back_with_the_undo_history(visit):
    table = visit("?deal=2").type("3 d 2 2 h")
    hint = table.message.text_content()
    table.page.reload()
    assert table.settle().counters() == (32, 15, 2, 2)
    assert (table.text("hints-left"), table.message.text_content()) == ("5", hint)
    assert table.press("Undo").counters() == (33, 15, 1, 1)


def test_a_card_that_does_not_fit_says_why(visit):
    table = visit("?deal=24").click("3")
    expect(table.message).to_have_text("Only a 10 or a queen goes on a jack")
    table.click("d d 5")
    expect(table.message).to_have_text("Nothing goes on a king")
    assert table.stored()["moves"] == "d d"


def test_a_tap_on_a_covered_card_is_answered_about_that_card(visit):
    table = visit("?deal=2")

    def tap(card):
        box = table.page.locator(f"#board [data-card='{card}']").bounding_box()
        table.page.mouse.click(box["x"] + 9, box["y"] + 9)
        return table.settle().stored()["moves"]

    for card in "3C", "2D":  # One fits the waste, and one does not.
        assert tap(card) == ""
        expect(table.message).to_contain_text("Only a column’s last card")
    assert tap("KC") == "3", "only the column's last card can have been meant"


def test_space_draws_after_a_click_and_presses_after_a_tab(visit):
    table = visit("?deal=2").click("3").press("Hint")
    assert table.type("d").stored()["moves"] == "3 d"
    table.press("Settings").close_sheet()
    expect(table.button("Settings")).to_be_focused()
    assert table.type("d").stored()["moves"] == "3 d d"
    table.press("Undo")
    table.page.keyboard.press("Shift+Tab")
    expect(table.button("Redo")).to_be_focused()
    assert table.type("d").stored()["last_action"] == "redo"


def test_taps_slips_and_drags(visit):
    table = visit("?deal=2", has_touch=True)
    mouse, at = table.page.mouse, table.centres()

    def drag(start, end):
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        mouse.up()
        return table.settle().stored()["moves"]

    waste = table.page.locator(".waste-spot").bounding_box()
    assert drag(at["3"], at["7"]) == "", "a drag to nowhere"
    assert drag(at["3"], (waste["x"] + 20, waste["y"] + 20)) == "3"
    table.page.touchscreen.tap(*at["d"])
    assert drag(at["2"], (at["2"][0] + 28, at["2"][1])) == "3 d 2", "a slip onto the neighbour"
    top = table.page.locator("#board [data-card=QC]").bounding_box()
    table.page.touchscreen.tap(top["x"] + 9, top["y"] + 4)
    assert table.settle().stored()["moves"] == "3 d 2 2"


def test_six_hints_and_asking_again_is_free(visit):
    table = visit("?deal=2")
    for left in reversed(range(6)):
        table.type("h h")
        assert table.text("hints-left") == str(left)
        expect(table.page.locator(".hinted")).to_have_count(1)
        table.type(table.shown()["hint"]["move"])
        while not table.shown()["playable"]:
            expect(table.type("h").message).to_contain_text("this hint is free")
            table.type("d")
    expect(table.type("h").message).to_have_text("You have used all six hints")
    table.press("Undo").press("Hint")
    expect(table.page.locator(".hinted")).to_have_count(1)


def test_when_nothing_fits_the_table_points_at_the_stock(visit):
    table = visit("?deal=122")
    expect(table.message).to_contain_text("tap the stock to draw")
    table.press("Hint")
    ring = table.page.locator(".hinted[data-zone=stock] .back")
    expect(ring).to_have_css("box-shadow", re.compile(r"rgb\(240, 195, 90\)"))


def test_a_hint_numbers_its_run_and_outshines_the_highlight(visit):
    table = visit("?deal=2", settings={"highlight_playable": True}).type("3 d h")
    expect(table.message).to_have_text("Play the 4 of hearts. Then follow the numbers.")
    ring = table.page.locator(".hinted.playable .front")
    expect(ring).to_have_css("box-shadow", re.compile(r"rgb\(240, 195, 90\) 0px 0px 0px 4px"))
    numbered = "all => all.map(({dataset}) => dataset.order + dataset.card[0]).sort().join(' ')"
    for move, left in ("", "14 25 36"), ("2", "15 26"), ("d", ""):
        assert table.type(move).page.locator("[data-order]").evaluate_all(numbered) == left


def test_the_second_half_of_a_double_tap_hits_nothing_new(visit):
    table = visit("?deal=2", has_touch=True)
    table.page.evaluate("testing.keepsTapTimes = true")
    touch = table.page.context.new_cdp_session(table.page)

    def double_tap(name):
        expect(table.button(name)).to_be_enabled()
        box = table.button(name).bounding_box()
        point = {"x": box["x"] + box["width"] - 15, "y": box["y"] + box["height"] / 2}
        began = time.time()
        # The taps carry their own times, so a slow machine cannot pull them apart.
        for gap in (0, 0.2):
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": began + gap}
                touch.send("Input.dispatchTouchEvent", event)
            table.settle()

    table.type("d d d")
    double_tap("Undo")
    assert table.stored()["moves"] == "d", "the same button twice is meant"
    double_tap("Settings")
    expect(table.sheet).to_be_visible()


def test_a_hint_offers_the_way_back_to_a_win(visit):
    table = visit("?deal=2").type("3 d d d d d d d h")
    expect(table.message).to_contain_text("You can no longer win")
    made = len(table.shown()["moves"].split())
    undone = made - len(table.press("Undo to a win").shown()["moves"].split())
    expect(table.message).to_have_text(f"Took back {undone} moves. You can win from here.")
    game = table.press("Hint").shown()
    assert game["hint"]["winnable"]
    assert game["moves"].startswith("3 d")


def test_the_caddie_gives_the_odds_of_every_choice(visit):
    table = visit("?deal=2", settings={"adviser": "caddie"}).press("Hint")
    choices = table.page.locator("#odds button")
    expect(choices).to_contain_text(["Wins"] * 3)
    for text in choices.all_text_contents():
        assert re.search(r"Wins about \d+ in 100\. Averages \d\.\d strokes", text)
    table.page.locator("#odds .pick").click()
    assert table.settle().stored()["moves"] == "3"
    expect(table.page.locator("#odds")).to_be_hidden()


@pytest.mark.parametrize(("scoring", "tally"), [("golf", -5), ("cards", 0), ("points", None)])
def test_each_scoring_is_shown_as_the_server_counts_it(visit, scoring, tally):
    table = visit("?deal=2&rules=queens", settings={"scoring": scoring})
    table.type(best_line(2, "queens"))
    assert table.counters()[0] == table.stored()["tally"]
    if tally is None:
        expect(table.result).not_to_contain_text("Best possible")
    else:
        assert table.counters()[0] == tally


def test_a_two_deck_game_can_be_won(visit):
    table = visit("?deal=24&rules=wrap&decks=2")
    assert table.counters() == (63, 40, 0, 0)
    table.type(best_line(24, "wrap", 2))
    expect(table.result).to_contain_text("You won!")
    expect(table.result).not_to_contain_text("Best possible")
