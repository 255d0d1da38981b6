from tests.support.clock import DAY
from tests.support.players import refused


def records(player):
    found = player.get("/api/records")["records"]
    return {(one["rules"], one["decks"], one["scoring"]): one for one in found}


def played(player):
    return sum(one["played"] for one in records(player).values())


def streaks(player, **query):
    found = player.get("/api/daily", **query)["streaks"]
    return {one["rules"]: (one["current"], one["best"]) for one in found}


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


def test_a_game_left_after_its_first_move_counts_once_as_it_stands(player):
    player.play(player.start(), "hint resign")  # no move was made
    game = player.play(player.start(deal="2"), "3")
    assert played(player) == 0
    player.start()
    assert records(player)["classic", 1, "golf"]["games_by_tally"] == {"34": 1}
    game = player.play(game, "restart")
    assert played(player) == 0  # in play again
    player.win(game)
    refused(player.attempt(game, "3"), 409)
    assert records(player)["classic", 1, "golf"]["games_by_tally"] == {"0": 1}


def test_a_game_untouched_for_two_days_has_been_left(player, hosted):
    player.play(player.start(), "d")
    player.start(daily="2025-03-10")
    assert played(player) == 0
    hosted.clock.advance(2 * DAY)
    assert played(player) == 1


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
