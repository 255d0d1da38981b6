import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from golf_solitaire import GolfError, Position, Rules, deal
from golf_solitaire.engine import solver
from golf_solitaire.engine.kernels.solver import lines
from golf_solitaire.engine.questions import natively
from golf_solitaire.engine.solver import best_score, proves_winnable, solve
from golf_solitaire.game.deals import LAST_DEAL, LAYOUTS
from tests.support.positions import brute_force, known_best_scores, small_position


def assert_replays(position, solution):
    end = position.play(solution.moves)
    assert end.is_over
    assert end.score == solution.score


@pytest.mark.parametrize(("rules", "winnable"), [("classic", 262), ("queens", 463), ("wrap", 928)])
def test_best_scores_of_the_first_thousand_deals(rules, winnable):
    positions = [deal(number, rules) for number in range(1, 1001)]
    assert [best_score(position) for position in positions] == known_best_scores(rules)
    assert sum(map(proves_winnable, positions)) == winnable


@pytest.mark.parametrize("rules", Rules)
def test_lines_reach_the_best_score(rules):
    for number, best in enumerate(known_best_scores(rules), 1):
        position = deal(number, rules)
        solution = solve(position)
        assert (solution.score, solution.proved) == (best, True)
        assert solution.verdict == ("winnable" if best <= 0 else "unwinnable")
        assert_replays(position, solution)


@pytest.mark.parametrize("is_native", [False, True])
@pytest.mark.parametrize("rules", Rules)
def test_a_line_plays_the_leftmost_card_that_keeps_the_best_score(rules, is_native):
    chance = random.Random(rules.value)
    house = [("3x7", "card"), ("6x6", "empty"), ("9x3", "card"), ("10x3", "empty")]
    with natively(is_native):
        for layout, start in [("7x5", "card")] * 12 + [("7x5", "empty"), *house]:
            position = deal(chance.randint(1, LAST_DEAL), rules, layout=layout, start=start)
            for _ in range(chance.choice([0, 0, 3, 12])):
                position = position.play(chance.choice(position.legal_moves))
            for move in solve(position).moves:
                scores = {it: best_score(position.play(it)) for it in position.legal_moves}
                assert move == min(scores, key=scores.get), position  # The draw is listed last.
                position = position.play(move)
            assert position.is_over


def test_a_line_opens_with_a_play_that_scores_as_well_as_the_draw():
    assert best_score(deal(28).play("d")) == best_score(deal(28).play("5")) == 1
    assert solve(deal(28)).moves[0] == "5"


@pytest.mark.parametrize("decks", [1, 2])
def test_small_positions_match_a_brute_force(decks):
    verdicts = set()
    for seed in range(400):
        position = small_position(seed, decks)
        solution = solver._search(position, LAYOUTS[decks])
        assert (solution.score, solution.moves) == brute_force(position), position
        assert_replays(position, solution)
        assert solution.proved
        verdicts.add(solution.verdict)
    assert verdicts == {"winnable", "unwinnable"}


def test_an_earlier_draw_can_be_the_better_one():
    assert best_score(deal(19).play("2 7 2")) == 1
    assert best_score(deal(19).play("2 d 2 7")) == -3


def test_an_unturned_stock_and_missing_columns():
    start = deal(2)
    unturned = replace(start, waste=None, stock=(start.waste, *start.stock))
    assert best_score(unturned) == min(best_score(unturned.play(m)) for m in unturned.legal_moves)
    assert solve(Position((("3C",),), "2C", ("KH",))).moves == ("1",)


@pytest.mark.parametrize("width", [1, 2, 5])
@natively()
def test_a_starved_beam_claims_only_what_is_true(monkeypatch, width):
    monkeypatch.setattr(lines, "NARROW_BEAM", 1)
    monkeypatch.setattr(lines, "WIDE_BEAM", width)
    verdicts = set()
    for seed in range(400, 700):
        position = small_position(seed, decks=2)
        solution, (best, _) = solver._search(position, LAYOUTS[2]), brute_force(position)
        assert_replays(position, solution)
        assert solution.score == best or not solution.proved, position
        assert solution.verdict != ("unwinnable" if best <= 0 else "winnable"), position
        assert solution.verdict == "winnable" or not proves_winnable(position)
        verdicts.add(solution.verdict)
    assert verdicts == {"winnable", "unwinnable", "unknown"}


@pytest.mark.parametrize("rules", Rules)
def test_a_proof_on_two_decks_agrees_with_the_sweep(rules):
    for number, best in enumerate(known_best_scores(rules)[:8], 1):
        start = deal(number, rules)
        solution = solver.find_win(replace(start, columns=(*start.columns, (), ())))
        assert solution.score == best if solution.proved else solution.score >= best


@pytest.mark.parametrize("rules", Rules)
def test_two_decks_are_nearly_always_won(rules):
    positions = [deal(number, rules, decks=2) for number in range(1, 101)]
    missed = [position for position in positions if not proves_winnable(position)]
    solutions = {position: solve(position) for position in positions[:2] + missed}
    assert sum(solution.verdict != "winnable" for solution in solutions.values()) <= 5
    for position, solution in solutions.items():
        assert_replays(position, solution)


@natively()
def test_find_win_widens_its_search_only_for_want_of_a_win(monkeypatch):
    position = deal(1, decks=2)
    assert_replays(position, quick := solver.find_win(position))
    assert solve(position).score <= quick.score <= 0
    monkeypatch.setattr(lines, "NARROW_BEAM", 1)
    assert not proves_winnable(position)
    assert solver.find_win(position).verdict == "winnable"


def test_a_bound_proves_a_large_position_unwinnable():
    """No queen is left for the kings to be played on."""
    start = deal(1, decks=2)
    columns = tuple(tuple(card for card in column if card[0] != "Q") for column in start.columns)
    stock = tuple(card for card in start.stock if card[0] != "Q")
    assert solve(Position(columns, None, stock)).verdict == "unwinnable"


def test_threads_get_the_same_answers():
    positions = [deal(number) for number in range(1, 30)] + [deal(1, "wrap", decks=2)] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, positions)) == list(map(solve, positions))


@pytest.mark.parametrize("function", [solve, best_score, proves_winnable])
def test_a_bad_position_never_reaches_a_kernel(function):
    with pytest.raises(GolfError, match="column holds at most 7"):
        function(Position((deal(2).stock,), "2S", ()))


def test_there_is_no_exact_score_for_two_decks():
    with pytest.raises(GolfError, match="one deck only"):
        best_score(deal(1, decks=2))
