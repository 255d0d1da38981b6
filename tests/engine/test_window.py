"""The caddie on tables that are too large for the shortlist."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given

from golf_solitaire.engine.caddie import Goal, advise, odds
from golf_solitaire.engine.kernels.caddie import window
from golf_solitaire.engine.kernels.caddie.window import MOST_CELLS, window_costs, window_depths
from golf_solitaire.engine.review import review
from golf_solitaire.engine.simple import simple_line
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import deal
from golf_solitaire.game.position import DRAW
from tests.support.fair_play import board, endgames
from tests.support.native import views_along

TWO_DECKS = deal(5, decks=2)
SHALLOW = replace(TWO_DECKS, columns=tuple(column[:3] for column in TWO_DECKS.columns))


@given(endgames())
def test_the_sweep_solves_the_model(position):
    stock, failure = position.stock, window.FAILURE * len(position.stock)
    horizon = window.horizon_of(len(stock))

    def best_play(now):
        return min((cost(now.play(move)) for move in now.legal_moves[:-1]), default=np.inf)

    @cache
    def drawing(columns):
        now = replace(position, columns=columns)
        total, weight = (failure + now.cards_left) / horizon, 1 / horizon
        for play in sorted(best_play(replace(now, waste=card)) for card in stock):
            if play < total / weight:
                total, weight = total + play, weight + 1
        return total / weight

    @cache
    def cost(now):
        return min(drawing(now.columns), best_play(now)) if now.cards_left else 0

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(window, "SCARCITY", 0)
        found = window_costs(views_along(position.visible), MOST_CELLS)
    # The sweep stops improving its policy after two steps, so it can be a little too high.
    assert -0.01 < found[-1] - drawing(position.columns) < 0.1 * found[-1]
    for move in position.legal_moves[:-1]:
        truth = cost(position.play(move))
        assert -0.01 < found[int(move) - 1] - truth <= 0.1 * truth


def test_the_order_of_the_columns_changes_no_cost():
    """This table has many rows, so the two orders put different columns in the rings."""
    mirrored = replace(SHALLOW, columns=SHALLOW.columns[::-1])
    one, other = (window_costs(views_along(it), MOST_CELLS) for it in (SHALLOW, mirrored))
    assert len(set(one)) > 5
    assert [*one[-2::-1], one[-1]] == pytest.approx(other, abs=0.01)


def test_the_window_deepens_the_tallest_columns_first():
    assert list(window_depths(np.array([7] * 9), MOST_CELLS)) == [5] * 9
    assert list(window_depths(np.array([3, 0, 7, 1, 4]), 3 * 4 * 2 * 3)) == [2, 0, 3, 1, 2]
    assert list(window_depths(np.array([3, 0, 7]), MOST_CELLS)) == [3, 0, 7]


@pytest.mark.parametrize("position", [TWO_DECKS, deal(1, layout="3x3"), deal(1, layout="10x4")])
def test_rough_odds_say_so_and_claim_no_proof(position):
    position = replace(position, waste=None)
    score, win = (advise(position.visible, goal) for goal in Goal)
    assert (score.rough, score.exact, score.at_least) == (True, False, False)
    assert score.best == win.best
    for move in position.legal_moves:
        assert -len(position.stock) < score.values[move] < position.cards_left
        assert 0 < win.values[move] < 1
        assert min(score.errors[move], win.errors[move]) > 0
        assert not win.certain[move]


def test_a_run_that_clears_the_table_is_certain():
    stock = " ".join(card for card in DECK * 2 if card[0] in "379")
    found = odds(board("4C | | | | | | | |", "5D", stock).visible)
    assert (found.score["1"], found.win["1"]) == (-24, 1)
    assert found.certain == {"1": True, "d": False}


def test_with_no_stock_a_move_is_worth_the_cards_that_its_longest_run_leaves():
    position = replace(TWO_DECKS, waste=None, stock=())
    advice = advise(position.visible)
    assert advice.rough
    for move, value in advice.values.items():
        after = position.play(move)
        assert value == after.play(simple_line(after)).score


def test_the_odds_hardly_move_when_the_close_estimate_takes_over():
    for number in range(1, 4):
        start = deal(number, decks=2)
        table = replace(start, columns=tuple(column[:2] for column in start.columns))
        rough, close = (odds(replace(table, stock=start.stock[:size]).visible) for size in (18, 17))
        assert rough.score[rough.best] + 1 == pytest.approx(close.score[close.best], abs=2.5)


def test_a_review_judges_each_move_as_advice_does():
    start, moves = replace(SHALLOW, waste=None), []
    for _ in range(8):
        moves.append(advise(start.play(moves).visible).best)
    followed, wasted = review(start, moves).steps, review(start, [DRAW]).steps
    assert [(step.best, step.cost) for step in followed[:-1]] == [(move, 0) for move in moves]
    values = advise(start.visible).values
    assert followed[0].before == pytest.approx(values[moves[0]])
    assert wasted[0].before == pytest.approx(values[moves[0]])
    assert wasted[0].cost == pytest.approx(values[DRAW] - values[moves[0]])
    assert wasted[0].cost > 1
