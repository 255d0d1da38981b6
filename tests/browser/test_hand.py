"""The table in the hand: gestures that are no move, and what the screen and the speaker do."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.players import losing_line
from tests.support.walk import CHECKS

TOUCH = {"has_touch": True, "is_mobile": True}


def devtools(table):
    return table.page.context.new_cdp_session(table.page)


def gesture(table, *frames):
    """Each frame lists where the fingers are."""
    screen = devtools(table)
    kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*frames, []], strict=True):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    return table.shown()["moves"]


def test_a_pinch_with_one_finger_on_a_card_zooms_and_plays_nothing(visit):
    table = visit("?deal=2", **TOUCH)
    x, y = table.centres()["3"]
    assert gesture(table, *[[(x, y), (x + 60, y + far)] for far in range(80, 300, 20)]) == ""
    assert table.page.evaluate("visualViewport.scale") > 1


def test_a_card_that_is_dragged_out_and_back_stays_and_one_that_is_carried_is_played(visit):
    table = visit("?deal=2", **TOUCH)
    (x, y), (_, piles) = table.centres()["3"], table.centres()["d"]
    assert gesture(table, *[[(x, y + far)] for far in (0, 40, 90, 40, 5)]) == ""
    assert gesture(table, [(x, y + 30)], [(x + 20, y + 70)], [(PHONE[0] / 2, piles)]) == "3"


def test_an_upright_phone_gives_its_height_to_the_columns_and_names_the_stock(visit):
    table = visit("?deal=2", newcomer=True, **TOUCH)
    board, stock = (table.page.locator(part).bounding_box() for part in ("#board", ".stock"))
    last = table.target("1").bounding_box()
    assert last["y"] + last["height"] - board["y"] > 0.68 * board["height"]
    assert stock["width"] <= 1.52 * last["width"]
    label = "getComputedStyle(document.querySelector('.stock'), '::after').content"
    assert table.page.evaluate(label) == '"Stock"'
    assert table.press("Skip").page.evaluate(label) == "none"


def test_an_empty_column_shows_its_key_only_where_there_is_a_keyboard(visit):
    digit = "getComputedStyle(document.querySelector('.empty .spot'), '::before').content"
    link = "?board=43--9----.2.K8TA&rules=wrap"
    assert visit(link, size=DESKTOP).page.evaluate(digit) == '"2"'
    phone = visit(link, **TOUCH).page
    assert phone.evaluate(digit) == "none"
    phone.keyboard.press("Tab")
    assert phone.evaluate(digit) == '"2"'


def test_the_focus_ring_has_a_dark_edge_against_the_white_cards(visit):
    table = visit("?deal=2")
    table.target("1").press("ArrowRight")
    expect(table.target("2")).to_have_css("outline-color", "rgb(255, 255, 255)")
    expect(table.target("2")).to_have_css("box-shadow", "rgb(23, 32, 28) 0px 0px 0px 7px")


def test_turning_sounds_off_stops_the_audio(visit):
    table = visit(None, settings={"sounds": True})
    table.page.add_init_script(
        "AudioContext = class extends AudioContext { constructor() { window.audio = super() } }"
    )
    table.go("?deal=2").type("3").page.wait_for_function("() => audio.state === 'running'")
    table.app("app.changeSettings({sounds: false})")
    table.page.wait_for_function("() => audio.state === 'suspended'")


def test_a_game_leaves_no_listener_behind(visit):
    """The browser's count includes garbage, so it is read after a collection."""
    table = visit("?deal=2", settings={"sounds": True})
    browser, counts = devtools(table), []
    for _ in range(3):
        table.type(losing_line(table.shown()["deal"])).app(
            "app.go.newDeal().then(() => app.idle())"
        )
        for _ in range(2):
            browser.send("HeapProfiler.collectGarbage")
        counts.append(browser.send("Memory.getDOMCounters")["jsEventListeners"])
    assert counts[2] <= counts[1]


def test_the_review_and_the_help_can_be_read_beside_a_notch_and_with_large_text(visit):
    table = visit("?deal=2", size=(844, 390)).type(losing_line(2))
    insets = {"left": 47, "right": 47, "bottom": 21}
    devtools(table).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    table.press("Review").sheet.locator(".replay").wait_for()
    box = table.sheet.bounding_box()
    assert box["x"] >= 47 and box["x"] + box["width"] <= 844 - 47

    table = visit("?deal=2", size=(320, 568))
    table.page.evaluate("document.documentElement.style.fontSize = '200%'")
    for screen in "help()", "review(app.game.id)", "rounds()":
        table.app(f"app.open.{screen}.then(() => app.idle())")
        table.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert table.page.evaluate(f"{CHECKS}.flatMap(check => check())") == []
        table.close_sheet()
        table.app("app.go.playRound({}).then(() => app.go.act('resign'))")
