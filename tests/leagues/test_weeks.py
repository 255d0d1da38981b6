from datetime import date

import pytest

from golf_solitaire.club.leagues.league import League
from golf_solitaire.game.rules import Rules
from tests.support.clock import DAY, HOUR, instant
from tests.support.leagues import Friend, line_to, winning_line
from tests.web.test_races import together


@pytest.fixture
def scores(peek):
    return lambda friend, score: friend.plays(line_to(peek(friend.plays()), score))


def test_the_table_ranks_by_strokes_and_a_missed_hole_has_all_its_cards(
    hosted, ann, bob, peek, scores
):
    cy = ann.invites(hosted.visit(), "Cy")
    assert ann.totals() == {"Ann": 0, "Bob": 0, "Cy": 0}
    best = bob.plays(winning_line(peek(bob.plays())))["score"]
    scores(ann, 32)
    hosted.clock.advance(2 * DAY)  # nobody plays on Tuesday
    scores(cy, 32)
    league = ann.league()
    assert [day["counts"] for day in league["days"]] == [True, False, True] + [False] * 4
    assert [(row["nickname"], row["rank"], row["total"]) for row in league["standings"]] == [
        ("Bob", 1, best + 35),
        ("Ann", 2, 67),
        ("Cy", 2, 67),
    ]
    monday = [row["scores"][0] for row in league["standings"]]
    assert [one and one["finished"] for one in monday] == [True, False, None]
    assert (league["own_hole"], cy.league()["own_hole"]["score"]) == (None, 32)


@pytest.mark.both_databases
def test_a_past_week_keeps_its_winners_whoever_comes_and_goes(hosted, ann, bob, scores):
    scores(bob, 30)
    scores(ann, 33)
    hosted.clock.set("2025-03-16T23:59:59.999Z")
    assert ann.league()["past_weeks"] == []
    hosted.clock.advance(1)
    bob.player.post(f"{bob.path}/nickname", nickname="Rob")
    bob.http.delete(f"{bob.path}/members/{bob.id}")
    ann.invites(hosted.visit(), "Cy")
    week = {"monday": "2025-03-10", "total": 30}
    assert ann.league()["past_weeks"] == [week | {"winners": ["Rob"]}]
    assert ann.totals() == {"Ann": 0, "Cy": 0}
    assert ann.totals(week="2025-03-12") == {"Rob": 30, "Ann": 33}

    bob.http.delete("/api/player")
    assert ann.league()["past_weeks"] == [week | {"winners": []}]
    assert ann.totals(week="2025-03-12") == {"Ann": 33}


@pytest.mark.both_databases
def test_removing_members_leaves_a_finished_week_as_it_was(hosted, ann, bob, scores):
    def first_week():
        day = ann.player.get(f"{ann.path}/days/2025-03-10")
        return ann.league(week="2025-03-10")["standings"], day

    hosted.clock.advance(1)
    absent = ann.invites(hosted.visit(), "Cy")
    scores(bob, 30)
    scores(ann, 30)
    hosted.clock.advance(7 * DAY)
    before = first_week()
    for member in bob, absent:
        ann.http.delete(f"{ann.path}/members/{member.id}")
    hosted.clock.advance(7 * DAY)
    hosted.site.sweep()
    assert first_week() == before
    ann.invites(bob.player, "Bob")
    assert first_week() == before
    assert list(ann.totals(week="2025-03-17")) == ["Ann"]


def test_a_name_in_a_finished_week_is_free_only_to_a_newcomer(hosted, ann, bob, scores):
    scores(bob, 30)
    hosted.clock.advance(7 * DAY)
    ann.http.delete(f"{ann.path}/members/{bob.id}")
    refusal = ann.http.post(f"{ann.path}/nickname", json={"nickname": "BOB"})
    assert refusal.json()["code"] == "nickname_taken"
    ann.invites(hosted.visit(), "Bob")
    assert ann.totals(week="2025-03-10") == {"Bob": 30, "Ann": 35}
    assert ann.totals() == {"Ann": 0, "Bob": 0}


@pytest.mark.both_databases
def test_a_day_that_only_a_removed_member_played_costs_nobody(hosted, ann, bob, scores):
    cy = ann.invites(hosted.visit(), "Cy")
    for friend, score in (bob, 30), (cy, 34), (ann, 30):
        scores(friend, score)
        hosted.clock.advance(DAY)
    ann.http.delete(f"{ann.path}/members/{bob.id}")
    assert [day["counts"] for day in ann.league()["days"]][:3] == [False, True, True]
    assert ann.totals() == {"Ann": 65, "Cy": 69}

    hosted.clock.advance(7 * DAY)
    assert ann.league()["past_weeks"][0]["total"] == 65
    hosted.site.referee.close_days()
    assert len(bob.player.get("/api/history")["games"]) == 1
    cy.http.delete("/api/player")
    assert ann.totals(week="2025-03-10") == {"Ann": 65}


@pytest.mark.both_databases
def test_racing_readers_name_tied_winners_once(hosted, ann, bob, scores):
    scores(ann, 33)
    scores(bob, 33)
    hosted.clock.advance(7 * DAY)
    *views, _ = together(*[ann.league, bob.league] * 3, hosted.site.referee.close_days)
    for view in views:
        assert [sorted(week["winners"]) for week in view["past_weeks"]] == [["Ann", "Bob"]]


@pytest.mark.parametrize("week", ["0001-01-01", "9999-12-31"])
@pytest.mark.both_databases
def test_any_week_can_be_asked_for(ann, week):
    assert len(ann.league(week=week)["days"]) == 7


def test_the_day_turns_at_the_leagues_midnight_when_the_clocks_change(hosted):
    hosted.clock.set("2025-03-29T23:00Z")
    ann = Friend.founding(hosted.visit(), time_zone="Europe/Berlin")
    sunday = ann.plays("d")
    assert ann.league()["today"] == "2025-03-30"
    assert ann.league()["closes_at"] == hosted.clock() + 23 * HOUR
    hosted.clock.advance(23 * HOUR - 1)
    assert ann.plays() == sunday
    hosted.clock.advance(1)
    assert ann.plays()["id"] != sunday["id"]
    assert ann.league()["past_weeks"][0]["monday"] == "2025-03-24"


@pytest.mark.parametrize(
    ("zone", "day", "end"),
    [
        ("America/New_York", "2025-11-02", "2025-11-03T05:00Z"),  # 25 hours
        ("America/Havana", "2025-03-08", "2025-03-09T05:00Z"),  # midnight is skipped
        ("America/Havana", "2025-11-01", "2025-11-02T04:00Z"),  # midnight comes twice
        ("America/Santiago", "2025-04-05", "2025-04-06T04:00Z"),  # its last hour comes twice
        ("Pacific/Kiritimati", "2025-03-10", "2025-03-10T10:00Z"),
    ],
)
def test_a_day_ends_just_as_the_next_begins(zone, day, end):
    league, day = League("", "", Rules.CLASSIC, zone, ""), date.fromisoformat(day)
    assert league.end_of(day) == instant(end)
    assert league.day_at(instant(end) - 1) == day < league.day_at(instant(end))
