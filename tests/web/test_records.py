import pytest

from tests.support.clock import DAY, NOON


def records(player):
    found = player.get("/api/records")["records"]
    return {(one["rules"], one["decks"], one["scoring"]): one for one in found}


def played(player):
    return sum(one["played"] for one in records(player).values())


def streaks(player, **query):
    found = player.get("/api/daily", **query)["streaks"]
    return {one["rules"]: (one["current"], one["best"]) for one in found}


@pytest.mark.both_databases
def test_records_sum_up_the_games(player):
    unaided = player.win(player.start(deal="19"))
    hinted = player.win(player.play(player.start(deal="5"), "hint"))
    undone = player.win(player.play(player.start(deal="5"), "d undo"))
    player.lose(player.start(deal="24"))
    record = records(player)["classic", 1, "golf"]
    assert (record["played"], record["won"], record["won_unaided"]) == (4, 3, 1)
    assert (record["best"], record["mean"]) == (-4, (-4 - 2 - 2 + 35) / 4)
    assert record["games_by_tally"] == {"-4": 1, "-2": 2, "35": 1}
    assert record["longest_run"] == max(game["longest_run"] for game in (unaided, hinted, undone))


def test_records_are_kept_apart_by_terms(player):
    for wish in {}, {"rules": "wrap"}, {"decks": 2}, {"scoring": "points"}:
        player.play(player.start(deal="2", **wish), "d resign")
    player.play(player.start(deal="2", scoring="points"), "3 d 2 2 resign")
    assert {terms: one["best"] for terms, one in records(player).items()} == {
        ("classic", 1, "golf"): 35,
        ("wrap", 1, "golf"): 35,
        ("classic", 2, "golf"): 63,
        ("classic", 1, "points"): 4,
    }
    assert len(player.get("/api/history", scoring="points")["games"]) == 2


def test_a_game_counts_when_it_is_over_and_a_paused_one_never_does(player, hosted):
    player.play(player.start(), "hint resign")  # no move was made
    player.win(player.start(deal="19"))
    player.play(player.hole(player.post("/api/rounds"), 1), "d d d")
    hosted.clock.advance(3 * DAY)
    stuck = player.lose(player.start(deal="24"))
    assert (played(player), player.get("/api/records")["in_progress"]) == (2, 1)
    player.play(stuck, "undo")
    assert (played(player), player.get("/api/records")["in_progress"]) == (1, 2)


def test_a_hole_resigned_before_any_move_is_in_the_records_as_on_its_card(player):
    player.play(player.hole(player.post("/api/rounds"), 1), "resign")
    assert records(player)["classic", 1, "golf"]["games_by_tally"] == {"35": 1}
    assert [game["tally"] for game in player.get("/api/history")["games"]] == [35]


@pytest.mark.parametrize("ending", ["stuck", "paused"])
@pytest.mark.slow
def test_reviewing_changes_no_record_date_or_order(player, hosted, ending):
    old = player.start(deal="5")
    old = player.lose(old) if ending == "stuck" else player.play(old, "d")
    hosted.clock.advance(10 * DAY)
    player.play(player.start(deal="2"), "3 d 2")

    def shown():
        dates = [(game["id"], game["played_at"]) for game in player.get("/api/history")["games"]]
        return player.get("/api/records"), dates, player.get("/api/player")

    before = shown()
    player.post(f"/api/games/{old['id']}/review", mark_helped=ending == "paused")
    assert shown() == before


@pytest.mark.parametrize("look", ["practice", "review", "hinted win", "other rules"])
def test_a_win_with_cards_seen_in_another_game_is_not_unaided(player, hosted, look):
    game = player.start(deal="19")
    if look == "practice":
        player.win(player.post(f"/api/games/{game['id']}/practice"))
    elif look == "review":
        player.post(f"/api/games/{player.play(player.start(deal='19'), 'resign')['id']}/review")
    elif look == "hinted win":
        player.win(player.play(player.start(deal="19"), "hint"))
    else:
        player.play(player.start(deal="19", rules="wrap"), "d")
    hosted.clock.advance(1000)
    assert player.win(game)["helped"]
    assert records(player)["classic", 1, "golf"]["won_unaided"] == 0


@pytest.mark.both_databases
def test_an_unaided_win_stays_so_whatever_comes_before_untouched_or_after(player, hosted):
    player.play(player.start(deal="19"), "resign")
    hosted.clock.advance(1000)
    game = player.win(player.start(deal="19"))
    hosted.clock.advance(1000)
    player.win(player.start(deal="19"))
    player.win(player.post(f"/api/games/{game['id']}/practice"))
    assert [one["helped"] for one in player.get("/api/history")["games"]] == [True, False]
    assert records(player)["classic", 1, "golf"]["won_unaided"] == 1


def test_wins_dated_in_the_future_are_no_streak_today(player, hosted):
    for day in 1, 2:
        hosted.clock.set(f"2030-01-0{day}T12:00Z")
        player.win(player.start(daily=f"2030-01-0{day}"))
    hosted.clock.set(NOON)
    assert streaks(player) == {}


def test_a_win_ahead_of_its_day_does_not_hide_the_game_that_can_count(player, hosted):
    player.win(player.start(daily="2025-03-11"))
    hosted.clock.advance(DAY)
    assert [day["counts_for_streak"] for day in player.get("/api/daily")["days"]] == [False]
    again = player.play(player.start(daily="2025-03-11", resume=True), "d")
    assert [day["id"] for day in player.get("/api/daily")["days"]] == [again["id"]]


def test_yesterday_resumes_the_game_that_can_still_save_it(player, hosted):
    in_time = player.start(daily="2025-03-10")
    hosted.clock.advance(DAY)
    player.start(daily="2025-03-10")
    assert [day["id"] for day in player.get("/api/daily")["days"]] == [in_time["id"]]
    assert player.start(daily="2025-03-10", resume=True)["id"] == in_time["id"]


@pytest.mark.both_databases
def test_history_is_paged_with_the_latest_first(player, hosted):
    for deal in "12345":
        player.play(player.start(deal=deal), "d")
        hosted.clock.advance(1000)
    page = player.get("/api/history", offset=1, limit=3)["games"]
    assert [game["deal"] for game in page] == ["4", "3", "2"]


def test_practice_counts_for_nothing(player):
    daily = player.play(player.start(daily="2025-03-10"), "d resign")
    before = [player.get(path) for path in ("/api/records", "/api/history", "/api/daily")]
    player.win(player.post(f"/api/games/{daily['id']}/practice"))
    assert player.post(f"/api/games/{daily['id']}/practice", moves=1)["moves"] == "d"
    assert [player.get(path) for path in ("/api/records", "/api/history", "/api/daily")] == before


def test_each_rule_set_has_its_own_daily_deal_and_streak(player, hosted):
    player.choose(decks=2, rules="queens")
    assert player.win(player.start(daily="2025-03-10"))["deal"] == "180660"
    player.win(player.start(daily="2025-03-10", rules="wrap"))
    hosted.clock.advance(DAY)
    player.win(player.start(daily="2025-03-11"))
    assert streaks(player) == {"classic": (2, 2), "wrap": (1, 1)}
    hosted.clock.advance(DAY)
    assert streaks(player) == {"classic": (2, 2), "wrap": (0, 1)}


def test_a_tab_left_open_overnight_counts_for_its_date_and_blocks_nothing(player, hosted):
    hosted.clock.set("2025-03-10T23:50-12:00")
    yesterday = player.start(daily="2025-03-10", utc_offset=-720)
    hosted.clock.set("2025-03-11T08:00-12:00")
    player.win(player.start(daily="2025-03-11", utc_offset=-720, resume=True))
    assert player.win(yesterday)["counts_for_streak"]
    assert streaks(player, utc_offset=-720) == {"classic": (2, 2)}


@pytest.mark.both_databases
def test_the_calendar_shows_the_best_game_of_each_day(player):
    player.play(player.start(daily="2025-03-10"), "d resign")
    won = player.win(player.start(daily="2025-03-10"))
    player.play(player.start(daily="2025-03-10"), "d")
    earlier = player.win(player.start(daily="2025-02-28"))
    assert not earlier["counts_for_streak"]
    assert [day["id"] for day in player.get("/api/daily")["days"]] == [won["id"]]
    february = player.get("/api/daily", month="2025-02", utc_offset=840)
    assert (february["today"], february["days"][0]["id"]) == ("2025-03-11", earlier["id"])


def test_a_game_opened_ahead_of_its_date_does_not_stand_in_for_one_that_counts(player, hosted):
    assert not player.start(daily="2025-03-11")["counts_for_streak"]
    hosted.clock.advance(DAY)
    assert player.start(daily="2025-03-11", resume=True)["counts_for_streak"]
