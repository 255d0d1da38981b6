import json

import pytest

from golf_solitaire.engine.grades import grade
from golf_solitaire.engine.solver import best_score
from golf_solitaire.game.deals import deal
from tests.support.games import BEST_OF_UNWINNABLE, BEST_OF_WINNABLE, UNWINNABLE, WINNABLE
from tests.support.players import refused


def test_the_view_of_a_new_game(player):
    game = player.start(deal="24")
    assert game["columns"][0] == ["4C", "7S", "5S", "KH", "TC"]
    expected = {"deal": "24", "rules": "classic", "decks": 1, "waste": "JH", "stock": 16}
    expected |= {"playable": [1, 2, 5], "status": "playing", "score": 35, "version": 0, "run": 0}
    expected |= {"hints_left": 6, "hint": None, "winnable": False, "best_possible": None}
    assert {name: game[name] for name in expected} == expected
    assert not any(f'"{card}"' in json.dumps(game) for card in deal(24).stock)


def test_a_win_shows_the_best_score_possible(player):
    game = player.win(player.start(deal=str(WINNABLE)))
    assert game["score"] == game["best_possible"] == BEST_OF_WINNABLE
    assert "it was won" in refused(player.attempt(game, "undo"), 422)
    resigned = player.play(player.start(deal=str(UNWINNABLE)), "resign")
    assert (resigned["best_possible"], resigned["playable"]) == (BEST_OF_UNWINNABLE, [])


@pytest.mark.both_databases
def test_the_largest_deal_number_survives_storage(player):
    assert player.read(player.start(deal="9" * 20))["deal"] == "9" * 20


@pytest.mark.both_databases
def test_a_game_comes_back_with_its_history_and_hint(player):
    game = player.play(player.start(deal="2"), "3 d 2 undo hint")
    assert player.read(game) == player.get("/api/player")["game"] == game
    assert player.play(game, "redo")["moves"] == "3 d 2"


def test_a_stale_or_illegal_action_changes_nothing(player):
    start = player.start(deal="24")
    game = player.play(start, "d d")
    assert "not at version 0" in refused(player.attempt(start, "d"), 409)
    assert refused(player.attempt(game, "3"), 422) == "Nothing goes on a king"
    assert "not an action" in refused(player.attempt(game, "review"), 422)
    assert player.read(game) == game


@pytest.mark.parametrize("rules", ["classic", "queens", "wrap"])
def test_new_deals_are_winnable_under_the_chosen_rules(player, rules):
    player.choose(rules=rules)
    for game in (player.start() for _ in range(8)):
        assert game["rules"] == rules
        assert best_score(deal(int(game["deal"]), rules)) <= 0


def test_any_deal_can_come_when_winnable_only_is_off(player):
    player.choose(winnable_only=False)
    assert {player.start()["winnable"] for _ in range(12)} == {True, False}


def test_settings_shape_the_next_deal_but_not_a_link_or_the_game_in_progress(player):
    game = player.play(player.start(), "d")
    player.choose(rules="wrap", decks=2)
    assert player.choose(scoring="cards")["rules"] == "wrap"
    assert player.read(game) == game
    linked = player.start(deal="24")
    assert (linked["rules"], linked["decks"], linked["scoring"]) == ("classic", 1, "cards")
    assert player.get("/api/settings")["rules"] == "wrap"


@pytest.mark.both_databases
def test_a_link_resumes_the_unfinished_game_of_its_deal(player):
    game = player.play(player.start(deal="24"), "d")
    other = player.start(deal="24", rules="wrap", resume=True)
    assert other["id"] != game["id"]
    assert player.start(deal="24", resume=True) == game == player.get("/api/player")["game"]
    player.play(game, "resign")
    assert player.start(deal="24", resume=True)["version"] == 0


@pytest.mark.both_databases
def test_the_game_touched_last_is_resumed_even_if_the_clock_goes_back(player, hosted):
    first = player.start()
    hosted.clock.advance(-60_000)
    second = player.start()
    assert player.get("/api/player")["game"]["id"] == second["id"]
    player.post(f"/api/games/{first['id']}/open")
    assert player.get("/api/player")["game"]["id"] == first["id"]


def test_two_decks_are_dealt_winnable_and_hinted(player):
    game = player.start(decks=2, rules="wrap")
    assert ([len(column) for column in game["columns"]], game["stock"]) == ([7] * 9, 40)
    assert game["winnable"]
    assert player.play(game, "hint")["hint"]["winnable"]
    assert player.win(player.read(game))["best_possible"] is None  # found, but not proved


def test_the_caddie_shares_the_six_hints(player):
    game = player.play(player.start(deal="24"), "hint " + "d " * 12)
    player.choose(adviser="caddie")
    game = player.play(game, "hint")
    assert (game["hints_left"], game["hint"]["adviser"]) == (4, "caddie")
    moves = {choice["move"] for choice in game["hint"]["choices"]}
    assert moves == {"d", *map(str, game["playable"])}


@pytest.mark.parametrize(
    ("scoring", "tally", "best"), [("golf", 31, 0), ("cards", 31, 0), ("points", 1 + 6, None)]
)
def test_a_game_keeps_the_scoring_it_began_with(player, scoring, tally, best):
    game = player.start(deal="2", scoring=scoring)
    player.choose(scoring="points" if scoring == "golf" else "golf")
    game = player.play(game, "3 d 2 2 1 resign")
    assert (game["score"], game["tally"], game["best_possible"]) == (31, tally, best)


def test_replacing_a_game_is_one_step_and_a_bad_wish_ends_nothing(player):
    old = player.play(player.start(deal="2"), "3")
    for wish in {"deal": "0"}, {"daily": "2025-03-10", "decks": 2}:
        refused(player.http.post("/api/games", json=wish | {"replaces": [old["id"]]}), 422)
    assert player.start(deal="2", resume=True, replaces=[old["id"]]) == old
    new = player.start(replaces=[old["id"]])
    assert (player.read(old)["status"], player.get("/api/player")["game"]) == ("resigned", new)


def test_other_terms_for_the_same_cards_give_no_hint_back(player):
    hinted = player.play(player.start(deal="2"), "hint")
    again = player.start(deal="2", scoring="points", replaces=[hinted["id"]])
    assert (again["hints_left"], again["helped"]) == (5, True)


def test_hints_and_refusals_carry_a_code_and_its_facts(player):
    game = player.play(player.start(deal="2"), "hint")
    hint = game["hint"]
    assert (hint["code"], hint["args"]) == ("play", {"column": 3, "rank": "A"})
    assert hint["text"] == "Play the ace from column 3."
    assert player.attempt(game, "1").json() == {
        "detail": "Only an ace or a 3 goes on a 2",
        "code": "does_not_fit",
        "args": {"top": "2", "takes": ["A", "3"]},
    }
    assert player.http.get("/api/games/none").json()["code"] == "no_game"


@pytest.mark.parametrize("wanted", ["easy", "medium", "hard"])
@pytest.mark.both_databases
def test_a_deal_of_a_grade_is_dealt_and_its_records_are_told_apart(player, wanted):
    game = player.play(player.start(grade=wanted), "d resign")
    assert game["grade"] == grade(deal(int(game["deal"]))) == wanted
    assert player.play(player.start(), "d resign")["grade"] is None  # as the settings say
    assert player.get("/api/records", grade=wanted)["records"][0]["played"] == 1
    assert [one["id"] for one in player.get("/api/history", grade=wanted)["games"]] == [game["id"]]


def test_the_grade_setting_shapes_random_deals_and_rounds_alone(player):
    player.choose(grade="easy", rules="wrap")
    card = player.post("/api/rounds")
    deals = [hole["deal"] for hole in card["holes"]]
    assert {grade(deal(int(number), "wrap")) for number in deals} == {card["grade"]} == {"easy"}
    assert player.post("/api/rounds", deals=deals, rules="wrap", grade="hard")["grade"] is None
    assert player.start(decks=2)["grade"] == "easy"
    assert player.start(winnable_only=False)["grade"] is None
    daily = player.start(daily="2025-03-10")
    assert (daily["deal"], daily["grade"]) == ("180660", grade(deal(180660)))


@pytest.mark.parametrize("adviser", ["solver", "caddie"])
def test_a_hint_for_the_only_legal_move_is_free_and_no_help(player, adviser):
    player.choose(adviser=adviser)
    game = player.start(deal="24")
    while game["playable"]:
        game = player.play(game, "d")
    hinted = player.play(game, "hint")
    assert hinted == player.read(game) == game | {"hint": hinted["hint"]}
    assert (hinted["hint"]["move"], hinted["hint"]["winnable"]) == ("d", None)
    assert hinted["hint"]["text"] == "There is only one move: draw a card."
