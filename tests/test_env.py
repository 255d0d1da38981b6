import random
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from golf_solitaire import GolfError, Rules, deal, env, parse_board, solve

NAME = "golf_solitaire.env:Golf-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it():
    check_env(gymnasium.make(NAME, render_mode="ansi").unwrapped)


def test_the_observation_and_the_text():
    golf = gymnasium.make(NAME, render_mode="ansi")
    golf.reset(options={"deal": 2})
    seen, reward, *_, info = golf.step(3)
    assert seen[:15].tolist() == [6, 4, 2, 5, 12, 4, 5, 9, 4, 12, 12, 10, 11, 13, 0]
    assert seen[35:].tolist() == [1, 2, 1, 3, 0, 2, 0, 2, 1, 1, 2, 1, 0, 1]
    assert (reward, info["action_mask"].tolist()) == (1, [1, 0, 0, 0, 0, 0, 0, 0])
    assert golf.get_wrapper_attr("action_masks")().tolist() == [True] + [False] * 7
    assert parse_board(golf.render()) == deal(2).play("3").visible


def test_a_position_is_observed_like_what_is_visible_of_it():
    seen, _ = gymnasium.make(NAME).reset(options={"deal": 2})
    assert env.observe(deal(2)).tolist() == env.observe(deal(2).visible).tolist() == seen.tolist()


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        (deal(2, layout="6x6").visible, "laid out 7x5, not 6x6"),
        (deal(2, layout="8x4").visible, "not 8x4"),
        (deal(2, decks=2).visible, "not two decks"),
        ("deal 2", "not str"),
    ],
)
def test_only_the_standard_layout_is_observed(seen, cause):
    with pytest.raises(GolfError, match=cause):
        env.observe(seen)


def test_the_order_of_the_stock_changes_nothing_that_is_seen(monkeypatch):
    def first_run():
        golf = gymnasium.make(NAME, render_mode="ansi")
        return repr((golf.reset(options={"deal": 2}), golf.step(3), golf.render()))

    dealt, stock = first_run(), list(deal(2).stock)
    random.Random(1).shuffle(stock)
    monkeypatch.setattr(env, "deal", lambda *_: replace(deal(2), stock=tuple(stock)))
    assert first_run() == dealt


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("number", [1, 2])
def test_rewards_add_up_to_35_less_the_score(rules, number):
    golf, solution = gymnasium.make(NAME, rules=rules.value), solve(deal(number, rules))
    golf.reset(options={"deal": np.int64(number)})
    steps = [golf.step(0 if move == "d" else int(move)) for move in solution.moves]
    assert sum(step[1] for step in steps) == 35 - solution.score
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]


@pytest.mark.parametrize("action", [1, 8, -1])
def test_an_illegal_action_changes_nothing(action):
    golf = gymnasium.make(NAME)
    before, _ = golf.reset(options={"deal": 2})
    after, reward, terminated, truncated, info = golf.step(action)
    assert (after == before).all() and info["illegal"]
    assert (reward, terminated, truncated) == (0, False, False)
    assert not golf.step(0)[-1]["illegal"]


def test_a_seed_settles_every_later_deal():
    def deals(seed):
        golf = gymnasium.make(NAME).unwrapped
        return [golf.reset(seed=each) and golf.deal for each in (seed, None, None)]

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2)}) == 6


def test_many_at_once():
    games, ended = gymnasium.make_vec(NAME, 3, rules="wrap"), 0
    _, info = games.reset(seed=1)
    for _ in range(60):
        _, _, terminated, _, info = games.step(
            games.action_space.sample(tuple(info["action_mask"]))
        )
        assert not info["illegal"].any()
        ended += terminated.sum()
    assert ended >= 3


@pytest.mark.parametrize(("options", "cause"), [({"deal": 0}, "not a deal"), ({"dea": 1}, "only")])
def test_bad_options(options, cause):
    with pytest.raises(GolfError, match=cause):
        gymnasium.make(NAME).reset(options=options)


def test_it_loads_no_engine():
    code = f"import sys, gymnasium; e = gymnasium.make({NAME!r}); e.reset(); e.step(0)"
    code += "; print({'numba', 'wasmtime'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
