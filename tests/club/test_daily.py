from datetime import date

import pytest

from golf_solitaire.club.play.daily import (
    Streak,
    backdated,
    counts,
    daily_deal,
    local_day,
    new_daily,
    streak,
)
from golf_solitaire.engine.grades import grade
from golf_solitaire.engine.solver import solve
from golf_solitaire.game.deals import deal
from golf_solitaire.game.rules import Rules
from tests.support.clock import instant
from tests.support.games import played, refusal, terms
from tests.support.players import best_line, losing_line

# These may never change: results are shared between installations and releases.
PINNED = {
    "1999-12-31": (3922202, 7208948, 5692147),
    "2025-01-01": (468921, 7943951, 8177035),
    "2025-03-10": (180660, 4523464, 6559833),
    "2028-02-29": (1108645, 6778923, 2672983),
}
PINNED_BY_LEVEL = {
    ("2025-03-10", "easy"): (10202503100049, 11202503100031, 12202503100002),
    ("2025-03-10", "medium"): (20202503100030, 21202503100006, 22202503100007),
    ("2028-02-29", "easy"): (10202802290026, 11202802290008, 12202802290008),
    ("2028-02-29", "medium"): (20202802290021, 21202802290016, 22202802290010),
}


def at(moment):
    """ "10 12:00" is noon UTC on 10 March 2025."""
    return instant(f"2025-03-{moment}Z")


def daily(day, ending="won", began=None, ended=None, utc_offset=0):
    began = at(began or f"{day} 12:00")
    game = new_daily("id", date(2025, 3, day), terms(), utc_offset, began)
    lines = {"won": best_line(game.deal), "stuck": losing_line(game.deal), "left": "d"}
    return played(game, lines.get(ending, "d resign"), at(ended) if ended else began).summary


def streak_at(moment, *games, utc_offset=0):
    return streak(backdated(games, games), local_day(at(moment), utc_offset), at(moment))


@pytest.mark.parametrize("day", PINNED)
def test_daily_deals_are_pinned_and_winnable(day):
    for rules, number in zip(Rules, PINNED[day], strict=True):
        assert daily_deal(date.fromisoformat(day), rules) == number
        start = deal(number, rules)
        assert start.play(solve(start).moves).is_won


@pytest.mark.parametrize(("day", "level"), PINNED_BY_LEVEL)
def test_the_easy_and_medium_deals_are_pinned_and_of_their_grade(day, level):
    for rules, number in zip(Rules, PINNED_BY_LEVEL[day, level], strict=True):
        assert daily_deal(date.fromisoformat(day), rules, level) == number
        assert grade(deal(number, rules)) == level


def test_a_date_opens_when_it_begins_at_utc_plus_14():
    new_daily("id", date(2025, 3, 11), terms(), 0, at("10 10:00"))
    with refusal("has not begun anywhere"):
        new_daily("id", date(2025, 3, 11), terms(), 840, at("10 10:00") - 1)


def test_wins_on_days_in_a_row_make_a_streak():
    assert streak_at("12 13:00", daily(10), daily(11), daily(12)) == Streak(3, 3)


def test_a_streak_stands_through_today_and_ends_after_a_skipped_day():
    games = daily(10), daily(11)
    assert streak_at("12 23:59", *games) == Streak(2, 2)
    assert streak_at("13 00:00", *games) == Streak(0, 2)
    assert streak_at("13 13:00", *games, daily(13)) == Streak(1, 2)


@pytest.mark.parametrize("ending", ["stuck", "resigned", "left"])
def test_a_day_without_a_win_ends_the_streak_but_can_be_retried(ending):
    games = daily(10), daily(11, ending)
    assert streak_at("11 13:00", *games) == Streak(1, 1)
    assert streak_at("13 13:00", *games) == Streak(0, 1)
    assert streak_at("11 23:00", *games, daily(11, began="11 22:00")) == Streak(2, 2)


def test_a_second_win_on_one_day_adds_nothing():
    assert streak_at("10 13:00", daily(10), daily(10)) == Streak(1, 1)


def test_a_deal_that_was_begun_holds_the_streak_for_one_more_day():
    assert streak_at("12 08:00", daily(10), daily(11, "left")) == Streak(1, 1)
    assert streak_at("12 08:00", daily(10), daily(11, "resigned")) == Streak(1, 1)
    overnight = daily(11, began="11 23:50", ended="12 23:59")
    assert streak_at("12 23:59", daily(10), daily(12), overnight) == Streak(3, 3)


def test_a_new_try_on_the_next_day_saves_a_deal_that_was_begun_in_time():
    lost = daily(11, "stuck")
    assert streak_at("12 13:00", daily(10), lost, daily(11, began="12 12:00")) == Streak(2, 2)
    assert streak_at("13 13:00", daily(10), lost, daily(11, began="13 00:00")) == Streak(0, 1)
    assert streak_at("11 13:00", daily(11, began="10 12:00"), lost) == Streak(0, 0)


def test_a_win_after_the_next_day_is_too_late():
    assert not counts(daily(11, ended="13 00:00"), at("13 00:00"))


def test_an_earlier_day_does_not_mend_a_streak():
    late = daily(11, began="12 00:00")
    assert streak_at("12 13:00", daily(10), late, daily(12)) == Streak(1, 1)


def test_a_day_played_before_it_is_the_players_own_does_not_count():
    assert not counts(daily(11, began="10 12:00"), at("11 12:00"))


@pytest.mark.parametrize(
    ("utc_offset", "first", "last", "too_early", "too_late"),
    [
        (14 * 60, "10 10:00", "12 09:59", None, "12 10:00"),
        (-12 * 60, "11 12:00", "13 11:59", "11 11:59", "13 12:00"),
    ],
)
def test_the_ends_of_the_earth(utc_offset, first, last, too_early, too_late):
    def counted(began, ended):
        return counts(daily(11, "won", began, ended, utc_offset), at("20 00:00"))

    assert counted(first, last)
    assert not counted(first, too_late)
    assert not (too_early and counted(too_early, last))


def test_changing_the_clocks_for_summer_keeps_the_streak():
    winter = daily(10, began="10 22:59", utc_offset=60)
    summer = daily(11, began="11 21:59", utc_offset=120)
    assert streak_at("11 22:00", winter, summer, utc_offset=120) == Streak(2, 2)


def test_flying_west_into_yesterday_keeps_the_streak():
    games = daily(10, began="10 00:00", utc_offset=780), daily(11, began="10 11:00", utc_offset=780)
    assert streak_at("10 20:00", *games, utc_offset=-600) == Streak(2, 2)


def test_a_server_clock_set_back_in_mid_game_keeps_the_win():
    assert counts(daily(11, ended="09 12:00"), at("11 13:00"))
