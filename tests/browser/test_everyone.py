"""Every screen size, every theme, and players who do not use a pointer or a screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.players import best_line, losing_line

SIZES = [
    (320, 568),
    (375, 553),
    (667, 320),
    (568, 320),
    (390, 844),
    (844, 390),
    (700, 480),
    (768, 1024),
    (1024, 600),
    (1440, 900),
    (2560, 1440),
]

BOXES = """all => all.filter(one => one.checkVisibility({visibilityProperty: true}))
    .map(one => ({name: one.id || one.className, ...one.getBoundingClientRect().toJSON()}))"""

# The smallest rank in the columns, and whether any is covered or runs into its suit.
RANKS = """() => {
    const cards = [...document.querySelectorAll("[data-zone=column]")];
    const box = (card, part) => card.querySelector(part).getBoundingClientRect();
    const size = card => parseFloat(getComputedStyle(card.querySelector(".rank")).fontSize);
    const covers = (other, card) => {
        const [over, under] = [box(other, ".face"), box(card, ".face")];
        const below = over.left === under.left && over.top > under.top;
        return below && over.top < box(card, ".rank").bottom - 1;
    };
    const collide = (rank, suit) =>
        suit.width && rank.right > suit.left + 1 && rank.bottom > suit.top + 1;
    const hidden = card => cards.some(other => covers(other, card))
        || collide(box(card, ".rank"), box(card, ".suit"));
    return [Math.min(...cards.map(size)), cards.filter(hidden).length];
}"""


def boxes(table, selector):
    return table.page.locator(selector).evaluate_all(BOXES)


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    table.page.evaluate(
        "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


def outside(found, width, height):
    return [
        box["name"]
        for box in found
        if min(box["left"], box["top"]) < 0 or box["right"] > width or box["bottom"] > height
    ]


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1.5 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1.5


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("comforts", [False, True])
def test_the_table_fits_every_screen(visit, decks, comforts):
    settings = {"left_handed": comforts, "count_ranks": comforts, "scoring": "cards"}
    table = visit(f"?deal=1234567&rules=wrap&decks={decks}", settings=settings).type("d d d d h")
    table.stop_painting()
    for width, height in SIZES:
        resize(table, width, height)
        where = f"at {width} × {height}"
        parts = boxes(table, "#table button, .waste-spot, #stats, #ranks, #message-text")
        assert outside(parts + boxes(table, ".card"), width, height) == [], where
        clashes = [(a["name"], b["name"]) for a, b in combinations(parts, 2) if overlap(a, b)]
        assert clashes == [], where
        smallest, hidden = table.page.evaluate(RANKS)
        assert (smallest >= 14, hidden) == (True, 0), where
        cut = table.page.locator("#deal .lines > *, #stats dt, #controls button").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
        )
        assert cut == [], where


def test_a_result_fits_every_screen(visit):
    table = visit("?daily=2025-03-01")
    table.type(best_line(table.stored()["deal"]))
    expect(table.button("Play today’s deal")).to_be_enabled()
    for width, height in SIZES:
        resize(table, width, height)
        # A picture crops its own shapes.
        assert outside(boxes(table, "#result, #result :not(svg *)"), width, height) == []


@pytest.mark.parametrize("text", ["100%", "200%"])
def test_no_message_odds_or_result_moves_or_covers_a_card(visit, text):
    table = visit("?deal=2", settings={"adviser": "caddie"}, analysing=True)
    table.stop_painting()
    table.page.evaluate("size => { document.documentElement.style.fontSize = size }", text)

    def survey():
        boards = []
        for width, height in SIZES:
            resize(table, width, height)
            where = f"at {width} × {height}"
            words = boxes(table, "#result, #message-text, #odds, #controls, #play :is(nav, dl)")
            cards = boxes(table, ".card")
            assert [a["name"] for a in words for b in cards if overlap(a, b)] == [], where
            assert outside(words, width, height if text == "100%" else 9999) == [], where
            boards += boxes(table, "#board, .stock")
        return [(box["x"], box["y"], box["width"], box["height"]) for box in boards]

    expect(table.page.locator("#deal-grade")).not_to_be_empty()
    before = survey()
    expect(table.type("h").page.locator("#odds")).to_contain_text("Wins about")
    assert survey() == before
    expect(table.type(losing_line(2)).result).to_contain_text("choices like yours cost")
    assert survey() == before


@pytest.mark.parametrize("size", [(320, 256), (480, 240)])
def test_at_400_percent_zoom_nothing_overlaps_and_the_page_scrolls_one_way(visit, size):
    table = visit("?deal=2", size=size)
    parts = boxes(table, "#table button")
    assert [(a["name"], b["name"]) for a, b in combinations(parts, 2) if overlap(a, b)] == []
    assert max(box["right"] for box in parts) <= size[0]
    assert table.press("Stock").press("Undo").stored()["redo"] == "d"


def test_on_an_upright_phone_the_cards_start_in_the_top_sixth(visit):
    table = visit("?deal=2")
    for width, height in PHONE, (390, 664), (320, 568):
        resize(table, width, height)
        assert min(card["top"] for card in boxes(table, "[data-zone=column]")) <= height / 6


def test_the_menu_closes_at_a_tap_elsewhere_which_plays_nothing(visit):
    table = visit("?deal=2").press("Menu")
    expect(table.button("Records")).to_be_visible()
    assert table.click("d").stored()["moves"] == ""
    expect(table.page.locator("#records")).to_be_hidden()
    table.press("Records").close_sheet()
    expect(table.button("Menu")).to_be_focused()


def test_a_phone_shows_no_keyboard_settings_and_rewrites_no_card_or_colour(visit):
    options = {"has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    table = visit("?deal=2", settings={"theme": "light"}, **options)
    expect(table.page.locator("html")).to_have_css("color-scheme", "light only")
    assert table.page.locator(".rank").evaluate_all("all => all.every(rank => !rank.translate)")
    table.press("Settings").sheet.get_by_text("More settings").tap()
    expect(table.sheet.get_by_label("Left-handed")).to_be_visible()
    expect(table.sheet.get_by_label("Keyboard shortcuts")).to_be_hidden()
    table.page.keyboard.press("Tab")
    expect(table.sheet.get_by_label("Keyboard shortcuts")).to_be_visible()


@pytest.mark.parametrize(("theme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_on_any_screen(visit, theme, size):
    settings = {"adviser": "caddie", "count_ranks": True, "four_colours": True}
    table = visit("?deal=2", size=size, settings=settings, color_scheme=theme)
    found = {}

    def check(screen, ready):
        table.page.locator(ready).last.wait_for()
        found[screen] = table.violations()

    def check_sheet(opener, ready):
        table.press(opener)
        check(opener, f"dialog {ready}")
        table.close_sheet()

    check("table", "#board")
    table.type("h")
    check("odds", "#odds")
    table.type("3")
    check_sheet("New deal", ".actions")
    table.press("Deal").sheet.get_by_label("Deal number").press_sequentially("x\n")
    check("deals", "dialog #notices p")
    table.close_sheet()
    check_sheet("How to play", ".steps")
    table.press("Settings").unfold()
    check("settings", "dialog .toggle")
    table.close_sheet()
    check_sheet("Round", ".crest")
    table.page.keyboard.press("?")
    check("shortcuts", "dialog .shortcuts")
    table.close_sheet()

    table.press("Round").press("Start a round").type(losing_line(table.stored()["deal"]))
    check("no more moves", "#result fieldset:enabled")
    table.press("Next hole")
    check_sheet("Round", ".scorecard")
    table.press("Daily").press("Play · Surprise").type(best_line(table.stored()["deal"]))
    check("win", "#result fieldset:enabled")
    check_sheet("Review", ".replay")
    check_sheet("Daily", ".calendar")
    check_sheet("Records", ".histogram")
    table.page.goto(f"{table.url}rules.html")
    check("rules", "h1:not(:empty)")
    assert {screen: faults for screen, faults in found.items() if faults} == {}


def test_moves_draws_and_columns_are_spoken(visit):
    table = visit("?deal=2")
    heard = table.page.locator("#announcer")
    expect(heard).to_have_text("Deal 2. Waste: 2 of spades. Columns 3 and 5 fit.")
    table.type("3")
    expect(heard).to_have_text("Played ace of clubs. Nothing fits.")
    table.type("d")
    expect(heard).to_have_text("Drew 3 of spades, 15 left. Column 2 fits.")
    column = "Column 2: 4 of hearts, playable. Under it: 5 of diamonds, 9 of clubs, "
    table.page.keyboard.press("Shift+Digit2")
    expect(heard).to_contain_text(column)
    expect(table.button(column.rstrip(", "))).to_be_visible()
    table.type("w")
    expect(heard).to_contain_text("Score 34, run 0. 15 cards in the stock.")
    assert table.stored()["moves"] == "3 d"


def spoken_again(table, region, keys):
    """A live region speaks only when its text changes."""
    before = table.type(keys).text(region)
    after = table.type(keys).text(region)
    return after.strip() if after != before and after.strip() == before.strip() else None


def test_a_repeated_refusal_or_hint_is_spoken_again(visit):
    table = visit("?deal=2")
    assert spoken_again(table, "message-text", "1") == "Only an ace or a 3 goes on a 2"
    assert spoken_again(table, "message-text", "h").startswith("Play the ace of clubs.")


def test_a_column_that_is_not_there_is_not_called_empty(visit):
    table = visit("?deal=2").type("8")
    expect(table.message).to_have_text("There is no column 8")
    table.page.keyboard.press("Shift+Digit9")
    expect(table.page.locator("#announcer")).to_have_text("There is no column 9")


def test_a_stuck_game_can_be_inspected_and_says_why_there_is_no_hint(visit):
    table = visit("?deal=2").type(losing_line(2))
    tree = table.page.context.new_cdp_session(table.page).send("Accessibility.getFullAXTree")
    names = [node["name"]["value"] for node in tree["nodes"] if not node["ignored"]]
    assert any(name.startswith("Column 1: 6 of spades") for name in names)
    expect(table.type("h").page.locator("#announcer")).to_contain_text("No move is left")


def test_shortcuts_can_be_turned_off_and_the_buttons_still_play(visit):
    table = visit("?deal=2", settings={"shortcuts": False}).type("3 d h")
    assert table.stored()["version"] == 0
    table.target("1").focus()
    for key in ("ArrowRight", "ArrowRight", "Space", *["ArrowLeft"] * 3, "Enter"):
        table.page.keyboard.press(key)
    assert table.settle().stored()["moves"] == "3 d"


def test_reduced_motion_and_forced_colours(visit):
    table = visit("?deal=2", reduced_motion="reduce", forced_colors="active")
    moving = table.page.evaluate(
        """() => {
            for (const key of "13") dispatchEvent(new KeyboardEvent("keydown", {key}));
            return document.getAnimations().length;
        }"""
    )
    assert moving == 0
    table.type("h")
    expect(table.page.locator(".hinted .back")).to_have_css("outline-style", "solid")
    expect(table.page.locator(".suit-H").first).to_have_css("color", "rgb(176, 16, 31)")


def test_the_page_can_be_installed(visit):
    table = visit()
    devtools = table.page.context.new_cdp_session(table.page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == table.url
    assert all(table.page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])
