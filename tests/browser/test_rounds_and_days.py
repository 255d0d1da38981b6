"""The screens of rounds, daily deals and records. Their rules are tested in `tests/page`."""

import re

from playwright.sync_api import expect

from golf_solitaire.game.deals import deal
from tests.support.clock import DAY
from tests.support.players import best_line, losing_line


def tab_to_and_press(table, name):
    """With the keyboard alone."""
    button = table.button(name).element_handle()
    for _ in range(40):
        table.page.keyboard.press("Tab")
        if button.evaluate("button => button === document.activeElement"):
            table.page.keyboard.press("Enter")
            return table.settle()
    raise AssertionError(f"Tab does not reach {name}")


def test_a_whole_round_by_keyboard_alone(visit):
    table = visit(settings={"rules": "wrap"})
    tab_to_and_press(table, "Round")
    tab_to_and_press(table, "Start a round")
    scores = []
    for hole in range(1, 10):
        expect(table.page.locator("#deal-name")).to_contain_text(f"Hole {hole}")
        if hole == 5:
            table.go()
        number = table.shown()["deal"]
        line = losing_line(number, "wrap") if hole == 9 else best_line(number, "wrap")
        scores.append(deal(int(number), "wrap").play(line).score)
        tab_to_and_press(table.type_each(line), "Next hole" if hole < 9 else "Finish round")

    expect(table.sheet).to_contain_text("after 9 holes")
    assert table.sheet.locator(".mark").all_text_contents() == [
        str(score).replace("-", "−") for score in scores
    ]
    assert sum(scores) <= 0
    expect(table.sheet).to_contain_text(
        f"{45 - sum(scores)} under par. Excellent! Your best round."
    )
    assert table.api("records")["best_rounds"][0]["total"] == sum(scores)


def test_a_round_is_left_continued_passed_on_and_abandoned(visit):
    table = visit("?deal=2", settings={"rules": "queens"}).type("d")
    table.press("Round").press("Start a round").type("d d")
    assert table.press("Casual").text("stock-left") == "15"
    assert table.press("Round").press("Continue").text("stock-left") == "14"

    table.press("Round").press("Copy link")
    expect(table.sheet.get_by_role("status")).to_contain_text("Link copied")
    friend = visit(table.clipboard().removeprefix(table.url))
    ours, theirs = (one.api("rounds")["in_progress"][0] for one in (table, friend))
    assert [hole["deal"] for hole in theirs["holes"]] == [hole["deal"] for hole in ours["holes"]]
    assert (theirs["rules"], theirs["winnable_only"]) == ("queens", True)

    table.press("Resign hole").press("Resign")
    expect(table.result).to_contain_text("35 after 1 hole, 30 over par")
    heard = table.result.get_by_role("heading")
    expect(heard).to_have_accessible_description("Round: 35 after 1 hole, 30 over par.")
    table.press("Next hole").press("Round").press("Abandon round").press("Abandon")
    expect(table.sheet).to_contain_text("Abandoned")
    table.close_sheet()
    expect(table.button("New deal")).to_be_enabled()


def test_a_round_is_ended_on_the_ninth_found_again_and_played_again(visit):
    link = "?round=1-2-3-4-5-6-7-8-9"
    table = visit(link).skip_to_hole(9)
    table.press("Round").press("Finish round").answer("End hole")
    expect(table.sheet).to_contain_text("315 after 9 holes")
    expect(table.go(link).sheet).to_contain_text("315 after 9 holes")
    table.press("Play these deals again").type("d").press("Records")
    expect(table.sheet.locator("li:has(.playing)")).to_contain_text("In progress")
    expect(table.sheet.get_by_role("button", name="Scorecard")).to_have_count(3)
    table.close_sheet()

    table.press("Undo").skip_to_hole(8).type(losing_line(8))
    expect(table.result).to_contain_text("Before this hole: 245 after 7 holes")
    table.press("Next hole").type(losing_line(9))
    total = 245 + sum(deal(number).play(losing_line(number)).score for number in (8, 9))
    expect(table.result).to_contain_text(f"Round: {total} after 9 holes")
    expect(table.press("Round").sheet).not_to_contain_text("in play", ignore_case=True)


def test_a_daily_win_and_the_next_days_in_a_tab_left_open(visit):
    table = visit(timezone_id="Pacific/Kiritimati").press("Daily").press("Play · Surprise").win()
    first = table.stored()
    assert first["daily"] == "2025-03-11", "noon on the 10th in UTC is the 11th at UTC+14"
    expect(table.result).to_contain_text("Streak: 1 day")
    table.press("Challenge").press("Copy link")
    expect(table.sheet.get_by_role("status")).to_contain_text("Copied.")
    shared = table.clipboard()
    assert "11 Mar 2025" in shared and first["deal"] not in shared
    assert re.search("^[⬜🟨🟩🔥]{9}\n[⬜🟨🟩🔥]*⛳$", shared, re.MULTILINE)
    table.close_sheet()

    table.page.evaluate(f"window.later = {DAY}")
    assert table.press("Play today’s deal").shown()["daily"] == "2025-03-12"
    table.press("Daily").page.evaluate(f"window.later = {2 * DAY}")
    expect(table.button("13 March")).to_have_attribute("aria-current", "date")
    expect(table.sheet.locator(".calendar .saveable")).to_have_text("12")
    expect(table.sheet.locator(".legend")).to_contain_text("not too late")
    table.press("Finish").win().press("Daily")
    expect(table.sheet.locator(".calendar .won")).to_have_text(["11", "12"])


def test_the_calendar_opens_earlier_days_and_does_not_call_an_early_win_cleared(visit):
    table = visit("?daily=2025-03-11&rules=classic").win().press("Daily")
    expect(table.button("11 March")).to_be_disabled()
    table.press("Previous month").press("28 February").press("Play · Surprise")
    expect(table.message).to_contain_text("does not count for your streak")
    table.page.evaluate(f"window.later = {DAY}")
    expect(table.press("Daily").sheet.locator(".today")).not_to_contain_text("✓")
    table.press("Play · Surprise").type("d")
    assert table.press("Daily").press("Continue · Surprise").text("stock-left") == "15"


def test_a_newcomer_is_offered_the_easy_daily_and_can_pass_it_on(visit):
    table = visit(newcomer=True).press("Daily")
    expect(table.sheet.locator(".primary")).to_have_accessible_name("Play · Easy")
    easy = table.press("Play · Easy").win().shown()["deal"]
    table.press("Challenge").press("Copy link")
    expect(table.sheet.get_by_role("status")).to_contain_text("Copied.")
    friend = visit("#" + table.clipboard().partition("#")[2])
    expect(friend.sheet).to_contain_text("10 Mar 2025 · Easy")
    assert friend.press("Play").shown()["deal"] == easy

    table.close_sheet()
    table.press("Daily").press("Play · Medium").win().press("Daily")
    expect(table.button("10 March")).to_have_accessible_name("10 March · won · Easy · Medium")
    assert table.press("Play · Surprise").shown()["deal"] == "180660"


def test_records_show_one_set_of_terms_at_a_time_and_offer_a_replay(visit):
    table = visit("?deal=2&rules=queens").win()
    table.app("app.go.play({deal: '24'})")
    table.type(losing_line(24)).press("Records")
    expect(table.sheet.locator("dd")).to_contain_text(["1", "0", "0"])
    table.sheet.get_by_label("Game", exact=True).select_option("Queen on king")
    expect(table.sheet.locator("dd")).to_contain_text(["1", "1", "1", "−5.0", "−5"])
    assert table.press("Replay").text("deal-name") == "Practice · Deal 2"


def test_a_course_shows_its_medal_and_asks_before_help(visit):
    table = visit().press("Round").press("Courses").press("Play · Daisy Meadow")
    table.skip_to_hole(9, winning=True).type(losing_line(table.shown()["deal"]))
    total = table.app("app.saved.scorecard(app.game.round).total")
    expect(table.result).to_contain_text(f"Round: {total} after 9 holes")
    expect(table.result).to_contain_text("Silver medal, at first sight.")
    assert table.text("deal-name") == "Hole 9 · Daisy Meadow"
    expect(table.button("Finish round")).to_be_in_viewport(ratio=1)
    expect(table.press("Undo").sheet).to_contain_text("can win bronze at most")
    expect(table.answer("Cancel").result).to_contain_text("Silver medal")
    table.press("Finish round")
    expect(table.sheet).to_contain_text("Daisy Meadow Bronze 27 · Silver 5 · Gold −17")
    expect(table.press("Courses").sheet).to_contain_text("Medals: 1 of 9")
    expect(table.press(f"Your best: {total}").sheet).to_contain_text("Your best round here.")

    table.press("Play these deals again").type("d d")
    assert table.press("Undo").answer("Take help").shown()["moves"] == "d"
