"""The review on the page."""

import re
from threading import Event

from playwright.sync_api import expect

from golf_solitaire.game.deals import deal
from golf_solitaire.web.play import exact_jobs
from tests.support.players import best_line, losing_line


def review_a_loss(visit):
    table = visit("?deal=2", analysing=True).type("d")
    table.press("Undo").type(losing_line(2)).press("Review")
    table.sheet.locator(".replay").wait_for()
    return table


def review_a_short_game(visit, number=2, move="3"):
    """Which takes the engine a tenth of the time."""
    table = visit(f"?deal={number}").type(move)
    table.app("app.go.act('resign')")
    table.press("Review").sheet.locator(".replay").wait_for()
    return table


def test_the_review_steps_through_the_game_and_offers_another_try(visit):
    table = review_a_loss(visit)
    score = deal(2).play(losing_line(2)).score
    sheet = table.sheet
    expect(sheet.locator(".lead")).to_have_text(
        re.compile(r"^On average, choices like yours cost about \d+ strokes\. The stock was")
    )
    assert not re.search(r"\d\.\d", sheet.inner_text())
    total = re.search(
        r"On average, choices like yours cost about \d+ strokes", table.result.text_content()
    )[0]
    expect(sheet.locator(".lead")).to_contain_text(total)
    number, cost = re.search(r"Move (\d+) mattered most. (On [^.]*)", sheet.inner_text()).groups()
    number = int(number)
    expect(sheet.locator(".caption")).to_contain_text(re.compile(f"^{number}\\. .*{cost}"))

    table.unfold().sheet.get_by_role("slider").press("Home")
    expect(sheet.get_by_text(f"You scored {score}.")).to_be_visible()
    expect(table.sheet).to_contain_text("You undid a draw")
    expect(table.sheet).to_contain_text("the deal could no longer be won")
    caption = table.sheet.locator(".caption")
    expect(caption).to_contain_text("1. Draw a 3 This cost about")
    table.press("Next move")
    expect(caption).to_contain_text("2. Draw a 10")
    table.sheet.get_by_role("slider").press("End")
    expect(caption).to_contain_text(f"Final score: {score}")
    expect(table.sheet.locator("[data-zone=column]")).to_have_count(score)

    lessons = table.sheet.locator(".rows li")
    expect(lessons).to_have_count(3)
    records = table.api("records")
    table.press("Try again from here")
    game = table.stored()
    assert (game["kind"], game["moves"].split()) == (
        "practice",
        losing_line(2).split()[: number - 1],
    )
    assert table.api("records") == records


def test_the_best_line_can_be_watched_to_a_clear(visit):
    table = review_a_short_game(visit).press("Watch the best play")
    expect(table.sheet.get_by_role("heading", name="The solver’s best play")).to_be_visible()
    table.sheet.get_by_role("slider").press("End")
    expect(table.sheet.locator(".caption")).to_contain_text("Final score: 0")
    expect(table.sheet.locator("[data-zone=column]")).to_have_count(0)


def test_an_exact_review_can_be_cancelled_then_finished_and_is_kept(visit, monkeypatch):
    # The real job, held at its start until the test lets it go.
    may_run, examine = Event(), exact_jobs.examine

    def held(game, *, exact, progress):
        while not may_run.wait(0.05):
            progress(0.25)
        return examine(game, exact=exact, progress=progress)

    monkeypatch.setattr(exact_jobs, "examine", held)
    # This deal's stock has few different ranks, which makes exact odds quick.
    table = review_a_short_game(visit, 17985, "6").unfold()
    # Cancelled before the server has heard of it.
    with table.holding("api/sync"):
        table.press("Make it exact").press("Cancel")
    expect(table.idle().button("Make it exact")).to_be_visible()
    assert table.api(f"games/{table.shown()['id']}/review/exact")["progress"] is None

    table.press("Make it exact")
    expect(table.sheet.get_by_role("progressbar")).to_have_attribute("value", "0.25")
    expect(table.sheet).to_contain_text("Making it exact: 25%It goes on if you close this.")
    table.press("Cancel").press("Make it exact")
    may_run.set()
    expect(table.sheet).to_contain_text("Every figure is exact.", timeout=200_000)
    table.go().press("Review")
    expect(table.sheet.locator(".sum")).to_contain_text("Expected 5.0.")
    expect(table.sheet).to_contain_text("Every figure is exact.")


def test_two_decks_get_the_whole_review_and_another_try(visit):
    table = visit("?deal=24&rules=wrap&decks=2").type("d")
    table.app("app.go.act('resign')")
    table.press("Review").sheet.locator(".replay").wait_for()
    expect(table.sheet).to_contain_text("mattered most")
    expect(table.sheet.locator("[data-zone=column]")).to_have_count(63)
    expect(table.unfold().sheet.locator(".sum")).to_contain_text("Expected about −")
    game = table.press("Try again from here").stored()
    assert (game["kind"], game["decks"], game["moves"]) == ("practice", 2, "d")


def test_a_game_in_play_is_asked_about_once_and_has_neither_scored_nor_stopped(visit):
    table = visit("?deal=2").type("3 d").go("?deal=24").type("1").press("Records")
    table.sheet.get_by_role("button", name="Review").last.click()
    expect(table.sheet).to_contain_text("will count as helped")
    expect(table.answer("Review").sheet).to_contain_text("From here, expect")
    expect(table.sheet).not_to_contain_text(re.compile("You scored|stop"))
    assert table.go().text("deal-name") == "Deal 24"
    assert [game["helped"] for game in table.api("history")["games"]] == [False, True]
    table.press("Records").sheet.get_by_role("button", name="Review").last.click()
    expect(table.sheet).to_contain_text("From here, expect")


def test_odds_say_what_is_proved(visit):
    table = visit("?deal=24&rules=wrap", size=(360, 640), settings={"adviser": "caddie"})
    choices = table.press("Hint").page.locator("#odds button")
    expect(choices).to_contain_text(["Wins about"] * 4)
    expect(choices.last).to_be_in_viewport(ratio=1)

    table.type("d " * 15).press("Hint")
    expect(choices.first).to_contain_text("Cannot be won.")
    table.go("?deal=19").type(best_line(19)[:-2]).press("Hint")
    expect(table.page.locator("#odds .pick")).to_contain_text("Wins for certain.")
