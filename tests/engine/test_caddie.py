from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf_solitaire.engine.caddie import Goal, advise, odds
from golf_solitaire.engine.kernels.caddie.shortlist import shortlist_values
from golf_solitaire.engine.kernels.core.quick_model import quick_model
from golf_solitaire.engine.kernels.core.stops import KEY_BITS, KEY_SHIFT, board_of
from golf_solitaire.engine.kernels.core.views import value_of
from golf_solitaire.engine.protocol import move_numbers
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import deal
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW
from golf_solitaire.game.rules import Rules
from tests.support.fair_play import board, brute_force, endgames
from tests.support.native import views_along

# Deal 2, classic, from a program that shares no code with this one.
OPENING = {
    Goal.SCORE: {"3": 1.67787, "5": 2.12666, "d": 3.96132},
    Goal.WIN: {"3": 0.27175, "5": 0.23453, "d": 0.10615},
}
TWO_DECKS_LATE = (
    "d 8 d d d 4 8 8 d d 9 d 7 3 d 3 7 d 6 6 3 d d 7 d d d d d d 5 d 1 3 1 8 4 d 3 4 d 1 4 3 2 4 9 "
    "9 4 2 4 5 9 9 6 1 d 5 3 d d 8"
)


@st.composite
def games_in_play(draw):
    decks = draw(st.sampled_from([1, 1, 2]))
    position = deal(draw(st.integers(1, 10**6)), draw(st.sampled_from(Rules)), decks)
    for _ in range(draw(st.integers(0, 30))):
        following = position.play(position.legal_moves[0])
        position = position if following.is_over else following
    return position


@settings(max_examples=10)
@given(games_in_play(), st.sampled_from(Goal), st.randoms())
def test_reordering_the_stock_never_changes_the_advice(position, goal, random):
    stock = tuple(random.sample(position.stock, len(position.stock)))
    advice = advise(position.visible, goal)
    assert advise(replace(position, stock=stock).visible, goal) == advice
    # Nor would it if the order reached the caddie by mistake.
    assert advise(replace(position.visible, unseen=stock), goal) == advice


@settings(max_examples=10)
@given(games_in_play(), st.sampled_from(Goal))
def test_the_best_move_agrees_with_the_values(position, goal):
    advice = advise(position.visible, goal)
    assert tuple(advice.values) == tuple(advice.errors) == position.legal_moves
    leader = (min if goal is Goal.SCORE else max)(advice.values.values())
    assert advice.values[advice.best] == leader


@pytest.mark.parametrize(("goal", "sign", "near"), [(Goal.SCORE, 1, 0.15), (Goal.WIN, -1, 0.015)])
def test_estimates_are_close_and_never_too_hopeful(goal, sign, near):
    advice = advise(deal(2).visible, goal)
    assert (advice.best, advice.exact, advice.rough) == ("3", False, False)
    for move, truth in OPENING[goal].items():
        assert 0 < sign * (advice.values[move] - truth) < near


@pytest.mark.parametrize(("goal", "near"), [(Goal.SCORE, 0.002), (Goal.WIN, 0.0001)])
@given(position=endgames())
def test_a_shortlist_with_room_for_everything_is_exact(goal, near, position):
    truth = brute_force(position, goal)
    (values,), (hopeless,) = shortlist_values(views_along(position.visible), goal is Goal.WIN)
    for move, number in zip(truth, move_numbers(list(truth))[1:], strict=True):
        assert values[number] == pytest.approx(truth[move], abs=near)
        assert not hopeless[number] or truth[move] == 0


def test_a_deal_with_very_many_runs_is_estimated_as_closely():
    position = deal(7, "wrap").play("3 6 d d")
    assert max(advise(position.visible, Goal.WIN).values.values()) == pytest.approx(
        0.5110, abs=0.005
    )


def test_two_decks_get_close_odds_once_the_stock_is_short():
    start = deal(5, decks=2)
    found = odds(start.play(TWO_DECKS_LATE).visible)
    assert not advise(start.play(TWO_DECKS_LATE).visible).rough
    assert found.score["d"] == pytest.approx(-0.66, abs=0.05)
    assert found.win["d"] == pytest.approx(0.64, abs=0.005)


def test_an_estimate_can_prove_a_game_lost():
    # A queen goes only on a jack, and the jacks have been played.
    start = deal(2)
    columns = tuple(tuple(card for card in pile if card[0] != "J") for pile in start.columns)
    stock = tuple(card for card in start.stock if card[0] != "J")
    found = odds(replace(start, columns=columns, stock=stock).visible)
    assert not found.exact
    assert set(found.win.values()) == {0}
    assert all(found.certain.values())
    assert not any(odds(start.visible).certain.values())


def test_an_empty_starting_waste_offers_every_column():
    start = deal(2)
    advice = advise(replace(start, waste=None, stock=(start.waste, *start.stock)).visible)
    assert list(advice.values) == list("1234567d")
    assert advice.values[advice.best] < advice.values["d"]


@pytest.mark.parametrize("position", [deal(2), deal(2).play("3" + " d" * 12), deal(2, decks=2)])
def test_odds_hold_both_goals(position):
    score, win = (advise(position.visible, goal) for goal in Goal)
    both = odds(position.visible)
    assert (both.best, both.exact) == (score.best, score.exact)
    assert (both.score, both.win) == (score.values, win.values)


def test_with_no_chance_of_winning_it_plays_for_score():
    advice = advise(board("KC 4C | 8C 7C 6C", "5D", "2H").visible, Goal.WIN)
    assert advice.values == {"1": 0, "2": 0, "d": 0}
    assert advice.best == "2"


def test_the_goals_can_call_for_different_moves():
    position = deal(2, "wrap").play("3 d 2 2 1 d 6 4 4 d 7 2 d 5 6 3 4 3 5 5 7 7 d 1 d 1 d 6")
    assert [advise(position.visible, goal).best for goal in Goal] == ["1", "d"]


@pytest.mark.parametrize("goal", Goal)
@given(position=endgames().filter(lambda position: len(position.columns) <= 7))
def test_the_quick_model_solves_drawing_with_replacement(goal, position):
    @cache
    def worth(now):
        if now.is_over:
            return now.score if goal is Goal.SCORE else float(now.is_won)
        return (min if goal is Goal.SCORE else max)(values(now).values())

    def values(now):
        return {
            move: mean(worth(replace(now.play(DRAW), waste=card)) for card in position.stock)
            if move == DRAW
            else worth(now.play(move))
            for move in now.legal_moves
        }

    view, to_win = views_along(position.visible), goal is Goal.WIN
    runs, drawing = quick_model(view, to_win)
    cost = drawing[-1, board_of(runs, view.heights[0]) >> KEY_SHIFT & (1 << KEY_BITS) - 1]
    assert value_of(cost, view, to_win) == pytest.approx(values(position)[DRAW], abs=0.003)


def test_a_board_of_endless_runs_is_answered():
    cards = [card for rank in "56473829" for card in DECK * 2 if card[0] == rank]
    columns = " | ".join(" ".join(reversed(cards[first:63:9])) for first in range(9))
    position = board(columns, None, " ".join(card for card in DECK * 2 if card[0] in "ATJQK"))
    assert advise(position.visible).best != DRAW


def test_threads_get_the_same_advice():
    positions = [deal(number).play(["d"] * draws).visible for number in (1, 2) for draws in (0, 12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(advise, positions)) == list(map(advise, positions))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (board("5C", "KC", ""), "The game is over"),
        (board("|", "KC", "5C"), "The game is over"),
        (board("5X", "KC", "2C"), "'5X' is not a card"),
        (board("AC 2C 3C 4C 5C 6C 7C 8C", "KC", "9C"), "at most 7 cards"),
    ],
)
def test_positions_without_an_answer_are_refused(position, cause):
    with pytest.raises(GolfError, match=cause):
        advise(position.visible)


def test_an_unknown_goal_is_refused():
    with pytest.raises(GolfError, match="Unknown goal 'fun': choose score or win"):
        advise(deal(2).visible, "fun")
