"""Rounds, the daily deal and records."""

import re

from playwright.sync_api import expect

from golf_solitaire.game.deals import deal
from tests.support.clock import DAY
from tests.support.players import best_line, losing_line


def tab_to_and_press(table, name):
    """With the keyboard alone."""
    button = table.button(name)
    expect(button).to_be_enabled()
    for _ in range(40):
        if button.evaluate("button => button === document.activeElement"):
            table.page.keyboard.press("Enter")
            return table.settle()
        table.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def win(table):
    game = table.stored()
    return table.type(best_line(game["deal"], game["rules"]))


def test_a_whole_round_by_keyboard_alone(visit):
    table = visit(settings={"rules": "wrap"})
    tab_to_and_press(table, "Round")
    tab_to_and_press(table, "Start a round")
    scores = []
    for hole in range(1, 10):
        expect(table.page.locator("#deal-name")).to_contain_text(f"Hole {hole}")
        if hole == 5:
            table.go()
        number = table.stored()["deal"]
        line = losing_line(number, "wrap") if hole == 9 else best_line(number, "wrap")
        scores.append(deal(int(number), "wrap").play(line).score)
        tab_to_and_press(table.type(line), "Next hole" if hole < 9 else "Finish round")

    expect(table.sheet).to_contain_text("after 9 holes")
    assert table.sheet.locator(".mark").all_text_contents() == [
        str(score).replace("-", "−") for score in scores
    ]
    assert sum(scores) <= 0
    expect(table.sheet).to_contain_text(
        f"{45 - sum(scores)} under par. Excellent! Your best round."
    )
    assert table.api("records")["best_rounds"][0]["total"] == sum(scores)


def test_a_round_a_daily_and_a_casual_game_all_keep_their_place(visit):
    table = visit("?deal=2").type("d")
    table.press("Round").press("Start a round").type("d d")
    table.press("Daily").press("Play today’s deal").type("d d d")
    table.go("?deal=2")
    assert table.text("stock-left") == "15"
    assert table.press("Round").press("Continue").text("stock-left") == "14"
    assert table.press("Daily").press("Continue today’s deal").text("stock-left") == "13"
    expect(table.press("New deal").sheet).to_contain_text("End your casual game?")
    assert table.press("Keep it").press("Casual").text("stock-left") == "15"


def test_a_round_link_gives_a_friend_the_same_holes(visit):
    table = visit(settings={"rules": "queens"}).press("Round").press("Start a round")
    table.press("Round").press("Copy link")
    expect(table.sheet.get_by_role("status")).to_contain_text("Link copied")
    friend = visit(table.clipboard().removeprefix(table.url))
    ours, theirs = (one.api("rounds")["in_progress"][0] for one in (table, friend))
    assert [hole["deal"] for hole in theirs["holes"]] == [hole["deal"] for hole in ours["holes"]]
    assert (theirs["rules"], theirs["winnable_only"]) == ("queens", True)


def test_resigning_scores_the_hole_and_abandoning_ends_the_round(visit):
    table = visit().press("Round").press("Start a round")
    table.press("Round").press("Resign hole").press("Resign")
    expect(table.result).to_contain_text("35 after 1 hole, 30 over par")
    table.press("Next hole").press("Round").press("Abandon round").press("Abandon")
    expect(table.sheet).to_contain_text("Abandoned")
    table.close_sheet()
    expect(table.button("New deal")).to_be_enabled()


def test_a_daily_win_and_the_next_day_in_a_tab_left_open(visit, club):
    table = win(visit(timezone_id="Pacific/Kiritimati").press("Daily").press("Play today’s deal"))
    first = table.stored()
    assert first["daily"] == "2025-03-11", "noon on the 10th in UTC is the 11th at UTC+14"
    expect(table.result).to_contain_text("Streak: 1 day")
    table.press("Challenge").press("Copy link")
    expect(table.sheet.get_by_role("status")).to_contain_text("Copied.")
    shared = table.clipboard()
    assert "11 Mar 2025" in shared and first["deal"] not in shared
    assert re.search("^[⬜🟨🟩🔥]{9}\n[⬜🟨🟩🔥]*⛳$", shared, re.MULTILINE)
    table.close_sheet()

    club.clock.advance(DAY)
    table.page.evaluate(f"window.later = {DAY}")
    table.press("Play today’s deal")
    assert table.stored()["daily"] == "2025-03-12"
    expect(win(table).result).to_contain_text("Streak: 2 days")
    table.press("Daily")
    expect(table.sheet.locator(".calendar .won")).to_have_text(["11", "12"])


def test_an_earlier_day_can_be_played_but_builds_no_streak(visit):
    table = visit().press("Daily")
    expect(table.button("11 March")).to_be_disabled()
    table.press("Previous month").press("28 February")
    expect(table.message).to_contain_text("does not count towards a streak")
    expect(win(table).result).to_contain_text("Won outside its day")
    assert table.api("daily")["streaks"] == []


def test_records_keep_terms_apart_and_a_replay_counts_for_nothing(visit):
    table = win(visit("?deal=2&rules=queens"))
    table.go("?deal=24").type(losing_line(24)).press("Records")
    expect(table.sheet.locator("dd").first).to_have_text("1")
    assert table.sheet.locator("dd").all_text_contents()[:3] == ["1", "0", "0"]
    table.sheet.get_by_label("Game", exact=True).select_option("Queen on king")
    expect(table.sheet.locator("dd")).to_contain_text(["1", "1", "1", "−5.0", "−5"])
    before = table.api("records")
    table.press("Replay")
    assert table.text("deal-name") == "Practice · Deal 2"
    assert win(table).api("records") == before


def test_the_calendar_turns_overnight_and_marks_the_day_that_can_be_saved(visit):
    table = visit().press("Daily").press("Play today’s deal").press("Daily")
    table.page.evaluate(f"window.later = {DAY}")
    expect(table.button("11 March")).to_have_attribute("aria-current", "date")
    expect(table.sheet.locator(".calendar .saveable")).to_have_text("10")
    expect(table.sheet.locator(".legend")).to_contain_text("can still be saved")
    expect(win(table.press("Finish yesterday’s deal")).result).to_contain_text("Streak: 1 day")


def test_tomorrows_deal_won_early_is_not_called_cleared(visit):
    table = win(visit("?daily=2025-03-11&rules=classic"))
    expect(table.result).to_contain_text("before its day")
    table.page.evaluate(f"window.later = {DAY}")
    expect(table.press("Daily").sheet).to_contain_text("Win it again on the day")
    expect(win(table.press("Play today’s deal")).result).to_contain_text("Streak: 1 day")


def test_a_round_ended_on_the_ninth_is_finished_and_can_be_found_again(visit):
    link = "?round=1-2-3-4-5-6-7-8-9&rules=wrap"
    table = visit(link)
    for _ in range(8):
        table.app("app.go.act('resign')")
        table.press("Next hole")
    table.press("Round").press("Finish round").answer("End hole")
    expect(table.sheet).to_contain_text("315 after 9 holes")
    expect(table.go(link).sheet).to_contain_text("315 after 9 holes")
    table.press("Play these deals again").type("d").press("Records")
    expect(table.sheet).to_contain_text("1 game is in progress")
    assert table.sheet.locator("dd").first.text_content() == "9"
    expect(table.sheet.get_by_role("button", name="Scorecard")).to_have_count(3)


def test_a_stuck_hole_goes_on_the_card_as_it_is_left_and_the_ninth_as_it_stands(visit):
    table = visit("?round=1-2-3-4-5-6-7-8-9")
    for _ in range(7):
        table.app("app.go.act('resign')")
        table.press("Next hole")
    expect(table.type(losing_line(8)).result).to_contain_text("Before this hole: 245 after 7 holes")
    table.press("Next hole").type(losing_line(9))
    total = 245 + sum(deal(number).play(losing_line(number)).score for number in (8, 9))
    expect(table.result).to_contain_text(f"Round: {total} after 9 holes")
    expect(table.go().press("Round").sheet).not_to_contain_text("in play", ignore_case=True)


def test_a_newcomer_is_offered_the_easy_daily_and_can_pass_it_on(visit):
    table = visit(newcomer=True).press("Daily")
    expect(table.sheet.get_by_role("radio", name="Easy")).to_be_checked()
    expect(win(table.press("Play today’s deal")).result).to_contain_text("Streak: 1 day")
    easy = table.shown()["deal"]
    table.press("Challenge").press("Copy link")
    expect(table.sheet.get_by_role("status")).to_contain_text("Copied.")
    friend = visit("#" + table.clipboard().partition("#")[2])
    expect(friend.sheet).to_contain_text("10 Mar 2025 · Easy deal")
    assert friend.press("Play").shown()["deal"] == easy

    table.close_sheet()
    table.press("Daily").sheet.get_by_role("radio", name="Medium").check()
    win(table.press("Play today’s deal")).press("Daily")
    expect(table.button("10 March")).to_have_accessible_name("10 March, won: Easy and Medium")
    table.sheet.get_by_role("radio", name="Standard").check()
    assert table.press("Play today’s deal").shown()["deal"] == "180660"


def test_a_course_is_played_to_a_medal_that_stays(visit):
    table = visit().press("Round").press("Courses").press("Play · Daisy Meadow")
    total = 0
    for hole in range(1, 10):
        number = table.shown()["deal"]
        line = best_line(number) if hole < 9 else losing_line(number)
        total += deal(int(number)).play(line).score
        table.type(line)
        if hole < 9:
            table.press("Next hole")
    expect(table.result).to_contain_text(f"Round: {total} after 9 holes")
    expect(table.result).to_contain_text("Silver medal, at first sight.")
    assert table.text("deal-name") == "Hole 9 · Daisy Meadow"
    expect(table.button("Finish round")).to_be_in_viewport(ratio=1)
    expect(table.press("Undo").sheet).to_contain_text("can win bronze at most")
    expect(table.answer("Cancel").result).to_contain_text("Silver medal")
    table.press("Finish round")
    expect(table.sheet).to_contain_text("Daisy Meadow Bronze 27 · Silver 5 · Gold −17")
    table.go().press("Round").press("Courses")
    expect(table.sheet).to_contain_text("Medals: 1 of 9")
    expect(table.press(f"Your best: {total}").sheet).to_contain_text("Your best card here.")


def test_a_course_asks_once_before_the_help_that_limits_its_medal(visit):
    table = visit().press("Round").press("Courses").press("Play · Daisy Meadow")
    assert not table.type("d d").press("Undo").answer("Cancel").shown()["helped"]
    assert table.press("Undo").answer("Take help").shown()["moves"] == "d"
    assert table.press("Undo").shown()["moves"] == ""
