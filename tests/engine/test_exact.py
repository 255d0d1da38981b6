import json
import tracemalloc
from itertools import product
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from golf_solitaire.engine import memory
from golf_solitaire.engine.caddie import Goal, advise
from golf_solitaire.engine.kernels.caddie import exact_plan
from golf_solitaire.engine.kernels.core.vectors import (
    HIGHEST_COST,
    LANES,
    load,
    mean,
    number_cells,
    repeat,
    store,
    tally,
)
from golf_solitaire.engine.native.exact import exact_values
from golf_solitaire.game.deals import deal
from golf_solitaire.game.errors import GolfError
from tests.support.fair_play import board, brute_force, endgames
from tests.support.native import views_along

# Computed by a program that shares no code with this one.
REFERENCE = Path(__file__).parents[1] / "data" / "fair-positions.jsonl"
TOLERANCE = {Goal.SCORE: 0.002, Goal.WIN: 0.0001}

LONGEST_STOCK = " ".join(rank + suit for rank in "2479" for suit in "CSHD") + " KC"
# Too large to be solved unasked, yet solved in a moment.
MIDGAME = deal(2, "wrap").play("3 d 2 2 1 d 6 4 4 d 7 2").visible


@pytest.mark.parametrize("goal", Goal)
def test_values_match_the_reference(goal):
    rows = [json.loads(line) for line in REFERENCE.read_text().splitlines()]
    assert len(rows) == 116
    for row in rows:
        advice = advise(deal(row["deal"], row["rules"]).play(row["moves"]).visible, goal)
        assert advice.exact
        assert advice.values == pytest.approx(row[goal], abs=TOLERANCE[goal]), row


@pytest.mark.parametrize("goal", Goal)
@given(position=endgames())
@example(position=board("QC 3C | 8C", None, LONGEST_STOCK))
@example(position=board("3C 4C | 5C 6C |", "5D", ""))
def test_values_match_brute_force(goal, position):
    advice = advise(position.visible, goal)
    assert advice.exact
    assert not any(advice.errors.values())
    assert advice.values == pytest.approx(brute_force(position, goal), abs=TOLERANCE[goal])


@given(position=endgames())
def test_a_chance_is_certain_just_when_it_is_0_or_1(position):
    proved = {move: chance in (0, 1) for move, chance in brute_force(position, "win").items()}
    assert advise(position.visible, Goal.WIN).certain == proved
    assert not any(advise(position.visible, Goal.SCORE).certain.values())


def test_certain_results_are_not_blurred_by_rounding():
    advice = advise(board("QC", None, LONGEST_STOCK).visible, Goal.WIN)
    assert (advice.values, advice.certain) == ({"1": 1, "d": 0}, {"1": True, "d": True})


@pytest.mark.parametrize(("usual", "odd"), [(0, 1), (HIGHEST_COST, HIGHEST_COST - 1)])
def test_a_mean_never_rounds_to_a_proof(usual, odd):
    @numba.njit
    def mean_of_17(costs):
        none, sizes = repeat(np.uint16(0)), repeat(np.uint16(17))
        high, low = tally(none, none, repeat(costs[0]), repeat(np.uint16(16)))
        high, low = tally(high, low, load(costs, 0), repeat(np.uint16(1)))
        store(costs, 0, mean(high, low, sizes, repeat(np.float32(1 / 17))))
        return costs[0], costs[1]

    assert mean_of_17(np.array([usual, odd] * (LANES // 2), np.uint16)) == (usual, odd)


@given(st.lists(st.integers(0, 4), max_size=6))
def test_cells_are_distinct_and_a_block_apart(limits):
    offsets, length = number_cells(np.array(limits, np.int64))
    vectors = list(product(*(range(limit + 1) for limit in limits)))
    cells = {np.dot(vector, offsets) for vector in vectors}
    assert len(cells) == len(vectors)
    assert max(cells) < length
    assert all(offset >= LANES for offset in offsets)


def test_one_sweep_answers_for_every_later_position():
    start, moves = deal(2, "wrap").play("3 d 2 2 1 d 6 4 4 d 7 2"), "d 5 6 3 4"
    from_afar = exact_values(views_along(start, moves), False)[-1:]
    np.testing.assert_equal(from_afar, exact_values(views_along(start.play(moves).visible), False))


@pytest.mark.parametrize("threads", [2, 3, 4])
def test_threads_do_not_change_the_answer(threads):
    view = views_along(MIDGAME)
    assert not exact_plan.is_quick(view)
    np.testing.assert_equal(exact_values(view, False, threads), exact_values(view, False, 1))


def test_progress_rises_to_one():
    shares = []
    advise(MIDGAME, exact=True, progress=shares.append)
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_cancelling_frees_the_memory_that_was_reserved(monkeypatch):
    held = []

    def cancel(_):
        held.append(tracemalloc.get_traced_memory()[0])
        raise KeyboardInterrupt

    advise(MIDGAME, exact=True)  # Compiling allocates too.
    tracemalloc.start()
    try:
        with pytest.raises(KeyboardInterrupt) as kept_traceback:
            advise(MIDGAME, exact=True, progress=cancel)
        after = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept_traceback.tb
    assert after < held[0] / 20

    # What it asks for is what it takes, and the cancelled job has given its share back.
    monkeypatch.setattr(memory, "free_memory", lambda: memory.HEADROOM + held[0])
    assert advise(MIDGAME, exact=True).exact
    monkeypatch.setattr(memory, "free_memory", lambda: memory.HEADROOM + held[0] * 0.95)
    with pytest.raises(memory.NotEnoughMemoryError):
        advise(MIDGAME, exact=True)


def test_what_will_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: memory.HEADROOM + 500_000_000)
    with pytest.raises(memory.NotEnoughMemoryError, match=r"need 1\.\d+ GB .* 0\.50 GB is free"):
        advise(deal(2).visible, exact=True)


def test_an_allocation_that_fails_is_refused_in_the_same_way(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(exact_plan, "allocate", fail)
    with pytest.raises(memory.NotEnoughMemoryError, match="the system refused"):
        advise(MIDGAME, exact=True)


def test_a_long_two_deck_stock_is_refused():
    with pytest.raises(GolfError, match="at most 17 cards, and this one has 40"):
        advise(deal(2, decks=2).visible, exact=True)
