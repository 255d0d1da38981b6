import pytest

from tests.support.players import refused

WINNABLE_WITH_WRAP = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
THEIR_BEST = [-3, -7, -5, -6, -5, -6, -4, -2, -4]


def card_of(player, card):
    return player.get(f"/api/rounds/{card['id']}")


def go_to(player, card, number):
    return player.http.post(f"/api/rounds/{card['id']}/holes", json={"hole": number})


def give_up_a_round(player, first_hole="", **wish):
    card = player.post("/api/rounds", deals=WINNABLE_WITH_WRAP, **wish)
    for number in range(1, 10):
        player.play(player.hole(card, number), f"{first_hole if number == 1 else ''} resign")
    return card_of(player, card)


def test_a_round_is_nine_different_winnable_deals_on_the_terms_it_began_with(player):
    card = player.post("/api/rounds")
    assert len({hole["deal"] for hole in card["holes"]}) == 9
    player.choose(rules="wrap", scoring="points", decks=2)
    for hole in card["holes"]:
        game = player.hole(card, hole["number"])
        assert (game["deal"], game["rules"], game["scoring"]) == (hole["deal"], "classic", "golf")
        assert game["winnable"]
        player.play(game, "resign")


def test_an_excellent_round(player):
    card = player.post("/api/rounds", deals=WINNABLE_WITH_WRAP, rules="wrap")
    player.win(player.hole(card, 1))
    card = card_of(player, card)
    assert (card["total"], card["to_par"], card["excellent"]) == (-3, -8, False)
    for number in range(2, 10):
        player.win(player.hole(card, number))
    card = card_of(player, card)
    assert [hole["game"]["best_possible"] for hole in card["holes"]] == THEIR_BEST
    assert card["status"] == "finished"
    assert (card["total"], card["par"], card["to_par"]) == (-42, 45, -87)
    assert card["excellent"] and card["is_best"] and card["winnable_only"]
    assert player.get("/api/rounds")["in_progress"] == []


def test_a_lost_hole_stays_open_until_the_player_goes_on(player):
    card = player.post("/api/rounds", deals=WINNABLE_WITH_WRAP)
    stuck = player.play(player.lose(player.hole(card, 1)), "undo redo")
    assert card_of(player, card)["total"] == 0
    second = player.hole(card, 2)
    assert card_of(player, card)["total"] == stuck["score"]
    assert "over" in refused(player.attempt(player.read(stuck), "undo"), 422)
    assert player.play(second, "d") == player.hole(card, 2)  # asking again deals nothing


def test_holes_are_played_in_turn(player):
    card = player.post("/api/rounds")
    assert refused(go_to(player, card, 2), 422) == "Finish or resign hole 1 first"
    player.play(player.hole(card, 1), "resign")
    assert refused(go_to(player, card, 3), 422) == "Finish or resign hole 2 first"


@pytest.mark.both_databases
def test_ending_on_the_ninth_finishes_a_round_and_earlier_abandons_it(player):
    card = player.post("/api/rounds")
    for _ in range(2):
        assert player.post(f"/api/rounds/{card['id']}/end")["status"] == "abandoned"
    assert "abandoned" in refused(go_to(player, card, 2), 422)
    records = player.get("/api/records")
    assert (records["records"], records["in_progress"], records["best_rounds"]) == ([], 0, [])
    assert player.get("/api/unfinished")["games"] == []

    card = player.post("/api/rounds")
    for number in range(1, 9):
        player.play(player.hole(card, number), "resign")
    last = player.lose(player.hole(card, 9))
    card = player.post(f"/api/rounds/{card['id']}/end")
    assert (card["status"], card["total"]) == ("finished", 8 * 35 + last["score"])


def test_best_rounds_compare_only_with_their_like(player):
    play = "d 4"  # one card
    worse = give_up_a_round(player, rules="wrap")
    better = give_up_a_round(player, play, rules="wrap")
    any_deals = give_up_a_round(player, rules="wrap", winnable_only=False)
    give_up_a_round(player, rules="wrap", scoring="points")
    points = give_up_a_round(player, play, rules="wrap", scoring="points")

    worse = card_of(player, worse)
    assert (worse["total"], worse["best_total"], worse["is_best"]) == (315, 314, False)
    assert (points["par"], points["to_par"], points["excellent"]) == (None, None, False)
    best = {one["id"]: one["total"] for one in player.get("/api/records")["best_rounds"]}
    assert best == {better["id"]: 314, any_deals["id"]: 315, points["id"]: 1}


def test_a_link_gives_a_friend_the_same_deals_and_resumes_them(player, hosted):
    deals = [hole["deal"] for hole in player.post("/api/rounds")["holes"]]
    friend = hosted.visit()
    friend.choose(rules="wrap", decks=2)
    card = friend.post("/api/rounds", deals=deals, resume=True)
    assert ([hole["deal"] for hole in card["holes"]], card["rules"]) == (deals, "classic")
    assert friend.post("/api/rounds", deals=deals, resume=True) == card


def test_a_link_is_not_believed_about_being_winnable(player):
    assert not player.post("/api/rounds", deals=WINNABLE_WITH_WRAP)["winnable_only"]


def test_a_round_the_daily_deal_and_a_casual_game_do_not_displace_each_other(player):
    card = player.post("/api/rounds")
    games = player.hole(card, 1), player.start(daily="2025-03-10"), player.start()
    hole, daily, casual = (player.play(game, "d") for game in games)
    player.post("/api/rounds", deals=WINNABLE_WITH_WRAP, resume=True)
    assert player.start(deal=hole["deal"], resume=True)["id"] != hole["id"]
    assert [player.read(game) for game in games] == [hole, daily, casual]
    assert len(player.get("/api/rounds")["in_progress"]) == 2
    unfinished = {game["id"] for game in player.get("/api/unfinished")["games"]}
    assert unfinished >= {hole["id"], daily["id"], casual["id"]}


def test_a_round_of_two_decks(player):
    card = player.post("/api/rounds", decks=2, rules="wrap")
    player.play(player.hole(card, 1), "resign")
    assert player.hole(card, 2)["winnable"]
    assert card_of(player, card)["total"] == 63


def test_every_round_can_be_found_again(player, hosted):
    finished = give_up_a_round(player)
    hosted.clock.advance(1000)
    abandoned = player.post(f"/api/rounds/{player.post('/api/rounds')['id']}/end")
    assert player.get("/api/rounds")["ended"] == [abandoned, finished]
    assert player.get("/api/rounds", offset=1)["ended"] == [finished]
