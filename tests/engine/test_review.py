import json
from dataclasses import asdict, replace
from itertools import pairwise, permutations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf_solitaire.engine.caddie import advise
from golf_solitaire.engine.review import Review, review, summary, tenths
from golf_solitaire.engine.solver import best_score, solve
from golf_solitaire.game.deals import deal
from golf_solitaire.game.errors import IllegalMoveError
from golf_solitaire.game.position import DRAW
from tests.support.fair_play import board, brute_force, endgames
from tests.support.positions import caddie_line

MIDGAME = deal(2, "wrap").play("3 d 2 2 1 d 6 4 4")


def played(position, choose):
    moves = []
    while not position.is_over:
        moves.append(choose(position))
        position = position.play(moves[-1])
    return moves


def leftmost(position):
    return position.legal_moves[0]


@given(endgames(), st.randoms(), st.integers(0, 12))
def test_exact_steps_match_brute_force(start, random, length):
    moves = played(start, lambda position: random.choice(position.legal_moves))[:length]
    found = review(start, moves)
    assert found.exact
    assert found.expected + found.luck + found.decision_cost == pytest.approx(found.score, abs=0.01)
    for count, step in enumerate(found.steps):
        position = start.play(moves[:count])
        values = brute_force(position, "score")
        chosen = position.score if step.move == "resign" else values[step.move]
        assert step.values == pytest.approx(values, abs=0.002)
        assert step.before == pytest.approx(min(values.values()), abs=0.002)
        assert step.cost == pytest.approx(chosen - min(values.values()), abs=0.002)
        assert step.luck == pytest.approx(step.after - chosen, abs=0.002)
        assert step.cost == 0 or chosen > min(values.values())


@pytest.mark.parametrize(
    "start", [deal(2), deal(3, decks=2), deal(1, layout="10x4", start="empty")]
)
def test_an_estimated_step_has_a_value_for_each_legal_move(start):
    moves = played(start, leftmost)[:2]
    found = review(start, moves)
    assert not found.exact and hash(found)
    for count, step in enumerate(found.steps):
        assert tuple(step.values) == start.play(moves[:count]).legal_moves
        assert all(-40 < value < 63 for value in step.values.values())
        assert step.values[step.best] == pytest.approx(min(step.values.values()), abs=0.05)


def test_the_score_adds_up_over_a_long_game():
    found = review(MIDGAME, played(MIDGAME, leftmost), exact=True)
    assert found.exact
    assert found.decision_cost > 0.5
    assert found.expected + found.luck + found.decision_cost == pytest.approx(found.score, abs=0.01)


def test_perfect_play_costs_nothing():
    moves = played(MIDGAME, lambda position: advise(position.visible, exact=True).best)
    found = review(MIDGAME, moves, exact=True)
    assert found.decision_cost == 0
    assert [step.best for step in found.steps] == moves


def test_luck_evens_out_over_the_orders_of_the_stock():
    start = board("9C 4C 3C | 7C 8C", "KC", "2D 6D 9D JD")
    games = [replace(start, stock=stock) for stock in permutations(start.stock)]
    lucks = [review(game, played(game, leftmost)).luck for game in games]
    assert max(lucks) - min(lucks) > 1
    assert mean(lucks) == pytest.approx(0, abs=0.002)


def test_the_first_review_estimates_only_the_early_steps():
    moves = played(MIDGAME, leftmost)
    first, exact = review(MIDGAME, moves), review(MIDGAME, moves, exact=True)
    early = sum(not step.exact for step in first.steps)
    assert 0 < early < len(moves)
    assert not first.exact
    assert first.steps[early:] == exact.steps[early:]
    assert all(step.after == following.before for step, following in pairwise(first.steps))
    for guess, truth in zip(first.steps[:early], exact.steps, strict=False):
        assert guess.before == pytest.approx(truth.before, abs=0.1)
        assert guess.luck == pytest.approx(truth.luck, abs=0.1)
        assert guess.cost == pytest.approx(truth.cost, abs=0.1)


@pytest.mark.parametrize("stop", [1, 3, 99])
@pytest.mark.parametrize("empty_waste", [False, True])
def test_every_review_adds_up(stop, empty_waste):
    start = MIDGAME
    if empty_waste:
        start = replace(start, waste=None, stock=(start.waste, *start.stock))
    found = review(start, played(start, leftmost)[:stop])
    assert not found.exact
    for step in found.steps:
        assert step.before + step.cost + step.luck == pytest.approx(step.after, abs=1e-9)
        assert step.move == DRAW or step.luck == 0
    parts = found.expected, found.luck, found.decision_cost
    assert sum(parts) == pytest.approx(found.score, abs=1e-9)
    assert sum(tenths(found)) == 10 * found.score
    assert tenths(found) == pytest.approx([10 * part for part in parts], abs=1)


def test_taking_the_caddies_advice_costs_nothing():
    assert review(MIDGAME, caddie_line(MIDGAME)).decision_cost == 0


def test_stopping_early_is_resigning():
    found = review(deal(2, "wrap"), ["5"])
    resigned = found.steps[-1]
    assert (len(found.steps), resigned.move, resigned.after, found.score) == (2, "resign", 34, 34)
    assert resigned.cost > 30
    assert found.lost_at == 2
    assert json.loads(json.dumps(asdict(found)))["steps"][1]["move"] == "resign"


def test_a_game_that_was_over_from_the_start():
    found = review(board("5C", "KC", ""), [])
    assert (found.score, found.expected, found.luck, found.decision_cost) == (1, 1, 0, 0)
    assert found.steps == ()


def test_hindsight_names_the_move_that_lost_the_deal():
    moves = played(MIDGAME, lambda position: position.legal_moves[-1])
    found = review(MIDGAME, moves)
    assert best_score(MIDGAME.play(moves[: found.lost_at - 1])) <= 0
    assert best_score(MIDGAME.play(moves[: found.lost_at])) > 0
    assert MIDGAME.play(found.best_line).score == found.best_line_score == found.best_possible


def test_no_move_loses_a_game_that_was_won_or_never_winnable():
    assert review(MIDGAME, solve(MIDGAME).moves).lost_at is None
    assert review(board("KC 4C | 6C", "5D", "9H"), ["1"]).lost_at is None


def test_a_stock_too_large_for_exact_odds_is_reviewed_by_estimates():
    start = deal(1, layout="4x3")
    found = review(start, played(start, leftmost), exact=True)
    assert not found.steps[0].exact
    assert found.expected + found.luck + found.decision_cost == pytest.approx(found.score)


@pytest.mark.parametrize("exact", [False, True])
def test_progress_can_cancel(exact):
    def cancel(done):
        if done > 0:
            raise InterruptedError(done)

    with pytest.raises(InterruptedError) as cancelled:
        review(MIDGAME, played(MIDGAME, leftmost), exact=exact, progress=cancel)
    assert cancelled.value.args[0] < 0.5


def test_an_illegal_move_is_named():
    with pytest.raises(IllegalMoveError, match=r"Move 2 \(1\)"):
        review(deal(2), ["3", "1"])


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        ((8, 4.3, 1.5, 2.2, True), "Expected 4.3. Luck cost you 1.5, decisions 2.2: you scored 8."),
        (
            (8, 4.34, 1.42, 2.24, True),
            "Expected 4.3. Luck cost you 1.5, decisions 2.2: you scored 8.",
        ),
        (
            (-2, -0.5, -2.0, 0.5, True),
            "Expected −0.5. Luck saved you 2.0, decisions cost 0.5: you scored −2.",
        ),
        (
            (3, 3.0, 0.0, 0.0, True),
            "Expected 3.0. Luck was even and your decisions cost nothing: you scored 3.",
        ),
        (
            (8, 4.3, 1.5, 2.2, False),
            "Expected about 4.3. Luck cost you about 1.5, decisions about 2.2: you scored 8.",
        ),
    ],
)
def test_summary(parts, sentence):
    assert summary(Review(*parts, (), None, (), 0, None)) == sentence
