"""Learn, its lessons and drills on the page."""

import json
import re

from playwright.sync_api import expect

from golf_solitaire import deal, grade
from golf_solitaire.engine.grades import find_deal
from tests.support.players import best_line, losing_line
from tests.support.static import StaticSite

DAY = 24 * 3600 * 1000
BEST_MOVE = """import("./js/club/coach/drills.js").then(async ({positionOf}) =>
    (await app.engine.advise(positionOf(app.saved.drills[0].position))).best
)"""
COUNT_RUNS = """{
    testing.answers = null;
    const post = Worker.prototype.postMessage;
    window.runs = 0;
    Worker.prototype.postMessage = function (question) {
        window.runs += question.name === "decisions";
        post.call(this, question);
    };
}"""


def drills_of(table):
    return table.app("app.profile.saved.drills")


def test_the_handicap_is_worked_out_once_and_mistakes_become_drills(visit):
    table = visit(None)
    table.page.add_init_script(COUNT_RUNS)
    table.go("?deal=2").type(losing_line(2))
    table.press("Learn")
    expect(table.sheet).to_contain_text("Based on 1 unaided hole.")
    table.close_sheet()
    table.go(f"?deal={find_deal(grade(deal(2)), 'classic', 1, 3)}").type("d " * 16)
    table.app("app.go.act('resign')")
    table.press("Learn")
    expect(table.sheet).to_contain_text("Based on 2 unaided holes. Holes capped at 15")
    expect(table.sheet.locator("figcaption")).to_contain_text(re.compile(r"From \d+\.\d to"))
    expect(table.sheet).to_contain_text("2 of 5 unaided holes.")
    assert table.page.evaluate("runs") > 0
    expect(table.go().press("Learn").sheet).to_contain_text("Based on 2 unaided holes.")
    assert table.page.evaluate("runs") == 0
    assert table.violations() == []

    records = table.api("records")
    table.press("Start drills")
    expect(table.sheet).to_contain_text("From your own game")
    expect(table.sheet.locator(".better, .answers")).to_have_count(0)
    assert table.violations() == []
    table.press("Stock")
    expect(table.sheet.locator(".lead")).to_contain_text(re.compile("That costs .* Better: play"))
    expect(table.sheet.locator(".answers li").first).to_contain_text(
        re.compile(r"Best.*(Opens a run of|Plays 1 card).*draws would start a run.*Averages")
    )
    expect(table.sheet).to_contain_text("comes back tomorrow")
    expect(table.sheet.locator(".wrong")).to_have_count(1)
    expect(table.sheet.locator(".hinted")).to_have_count(0)
    assert table.violations() == []
    assert table.api("records") == records
    assert table.api("export")["drills"] == drills_of(table) != []

    table.page.evaluate(f"window.later = {DAY}")
    table.press("Next drill")
    expect(table.sheet).to_contain_text("You missed this before")
    table.type(table.app(BEST_MOVE))
    expect(table.sheet).to_contain_text("That is the best move.It comes back in 3 days.")
    expect(table.sheet.locator(".hinted")).to_have_count(1)


def test_a_newcomer_is_led_from_a_lesson_to_an_easy_daily_and_a_course(visit):
    table = visit(newcomer=True)
    offer = table.page.locator("#learn-next")
    table.press("Learn").press("Start the lesson").press("Show the mistake")
    expect(table.sheet).to_contain_text("The hole ends with 4 cards left.")
    assert table.violations() == []
    table.press("Start drills")
    for number, way_on in enumerate([*["Next drill"] * 4, "Finish the lesson"], 1):
        expect(table.sheet).to_contain_text(f"Drill {number} of 5")
        table.press("Show the answer").press(way_on)
    expect(table.sheet).to_contain_text("Lesson done: 0 of 5 right.")
    table.press("See what is next")
    expect(table.page.locator("#lesson-shorter")).to_contain_text("Done")
    assert len(table.api("export")["drills"]) == 6

    table.press("Play today’s deal")
    assert table.shown()["grade"] == "easy"
    table.type(best_line(table.shown()["deal"])).press("Learn")
    expect(table.sheet.locator(".next")).to_contain_text("Daisy Meadow")
    offer.click()
    expect(table.page.locator("#deal-name")).to_contain_text("Hole 1")
    table.skip_to_hole(9, winning=True).win()
    expect(table.result).to_contain_text("Gold medal, at first sight.")
    expect(table.press("Learn").sheet).to_contain_text("Medals: 1 of 9")
    expect(table.sheet.locator(".next")).to_contain_text("The Orchard")


def test_a_new_player_drills_on_a_static_site_and_takes_the_progress_along(visit, tmp_path):
    with StaticSite(tmp_path / "www") as static:
        table = visit(url=static.url, color_scheme="dark").press("Learn").press("Start drills")
        expect(table.sheet).to_contain_text("A new position")
        table.press("Show the answer").sheet.locator(".answers").wait_for()
        assert table.violations() == []
        progress = drills_of(table)
        table.close_sheet()
        expect(table.sheet).to_contain_text("Coming back1")
        assert table.violations() == []
        table.close_sheet()

        with table.go().page.expect_download() as download:
            table.press("Settings").press("Export")
        file = download.value.path()
        assert json.loads(file.read_text())["drills"] == progress
        table.press("Erase everything").answer("Erase")
        expect(table.message).to_contain_text("erased")
        assert drills_of(table.go()) == []
        table.press("Settings").sheet.locator("input[type=file]").set_input_files(file)
        expect(table.sheet).to_contain_text("Imported")
        assert drills_of(table.go()) == progress


def test_the_review_keeps_a_better_move_back_until_it_was_looked_for(visit):
    table = visit("?deal=2").type(losing_line(2)).press("Review").press("Show")
    expect(table.sheet.locator(".caption")).to_contain_text("On average it costs")
    expect(table.sheet).not_to_contain_text("Better")
    expect(table.sheet.locator(".better")).to_have_count(0)
    table.press("Find the best move").press("Show the answer").press("Back to the review")
    expect(table.sheet.locator(".caption")).to_contain_text("Better: play")
    expect(table.sheet.locator(".better")).to_have_count(1)
    expect(table.sheet.locator(".rows li", has_text="Better")).to_have_count(1)
    assert [drill["step"] for drill in drills_of(table)] == [0]


def test_resigning_is_no_drill(visit):
    table = visit("?deal=2").type("3 d")
    table.app("app.go.act('resign')")
    table.press("Review").press("Find the best move").press("Stock")
    table.press("Back to the review")
    assert drills_of(table) == []


def test_a_position_with_one_legal_move_is_no_drill(visit):
    # Resigning with only the draw left to make.
    table = visit("?deal=2").type("3")
    assert table.shown()["playable"] == []
    table.app("app.go.act('resign')")
    table.press("Review")
    stop = table.sheet.locator(".rows li", has_text="You chose to stop. Better: draw.")
    stop.get_by_role("button", name="Show").click()
    expect(table.button("Find the best move")).to_have_count(0)


def test_records_tell_no_grade_of_a_game_in_play(visit):
    table = visit("?deal=1").type("d")
    table.page.locator("#deal-grade:not(:empty)").wait_for()
    grade = table.text("deal-grade")
    expect(table.press("Records").sheet).to_contain_text("In progress")
    expect(table.sheet).not_to_contain_text(grade)
    expect(table.sheet.locator("#record-grade")).to_have_count(0)
    table.close_sheet()
    table.app("app.go.act('resign')")
    expect(table.press("Records").sheet.locator("#record-grade")).to_contain_text(grade)
