import random
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from golf_solitaire import GolfError, Rules, deal, env, parse_board, players, solve

NAME = "golf_solitaire.env:Golf-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"decks": 2, "goal": "win", "deals": [5, 10**20 - 1]}])
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make(NAME, render_mode="ansi", **options).unwrapped)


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
        (deal(2, layout="6x6").visible, "laid out 7x5, or of two decks, not 6x6"),
        (deal(2, layout="8x4").visible, "not 8x4"),
        ("deal 2", "not str"),
    ],
)
def test_only_the_standard_layouts_are_observed(seen, cause):
    with pytest.raises(GolfError, match=cause):
        env.observe(seen)


def test_the_order_of_the_stock_changes_nothing_that_is_seen(monkeypatch):
    def first_run():
        golf = gymnasium.make(NAME, render_mode="ansi")
        return repr((golf.reset(options={"deal": 2}), golf.step(3), golf.render()))

    dealt, stock = first_run(), list(deal(2).stock)
    random.Random(1).shuffle(stock)
    monkeypatch.setattr(env.single, "deal", lambda *_: replace(deal(2), stock=tuple(stock)))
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


def test_a_seed_gives_the_deal_that_it_gave_in_release_3():
    golf = gymnasium.make(NAME).unwrapped
    golf.reset(seed=1)
    assert golf.deal == 4720721261117928063


def test_only_the_given_deals_are_drawn():
    golf = gymnasium.make(NAME, deals=np.array([7, 3, 90])).unwrapped
    assert {golf.reset(seed=seed) and golf.deal for seed in range(30)} == {3, 7, 90}


@pytest.mark.parametrize("decks", [1, 2])
def test_a_built_in_player_plays_it_to_the_end(decks):
    golf, wins = gymnasium.make(NAME, rules="wrap", decks=decks, goal="win"), set()
    for number in range(1, 13):
        golf.reset(options={"deal": number})
        position, rewards = deal(number, "wrap", decks), []
        while not position.is_over:
            move = players.tips(golf.unwrapped.visible)
            position = position.play(move)
            seen, reward, terminated, _, info = golf.step(0 if move == "d" else int(move))
            assert (seen == env.observe(position)).all() and terminated == position.is_over
            rewards.append(reward)
        assert rewards == [0] * (len(rewards) - 1) + [position.is_won]
        assert (info["score"], info["won"]) == (position.score, position.is_won)
        assert info["action_mask"].tolist() == [1] + [0] * len(position.columns)
        wins.add(info["won"])
    assert wins == {True, False}


def test_a_policy_that_ignores_the_mask_is_cut_off():
    golf = gymnasium.make(NAME)
    golf.reset(options={"deal": 2})
    steps = [golf.step(1) for _ in range(500)]
    assert [step[3] for step in steps] == [False] * 499 + [True]
    assert (steps[-1][-1]["score"], steps[-1][-1]["won"]) == (35, False)


@pytest.mark.parametrize("action", [np.array([3]), np.array(3), np.array([[3]]), [3], 3.0])
def test_an_action_may_come_in_an_array(action):
    golf = gymnasium.make(NAME)
    golf.reset(options={"deal": 2})
    assert golf.step(action)[1] == 1


@pytest.mark.parametrize("action", [np.array([3, 0]), "d", None, 2.5])
def test_what_is_no_action_is_refused(action):
    golf = gymnasium.make(NAME).unwrapped
    golf.reset()
    with pytest.raises(GolfError, match="Expected an action as a whole number"):
        golf.step(action)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"decks": 3}, "1 or 2 decks"),
        ({"goal": "fun"}, "Unknown goal"),
        ({"deals": []}, "at least one deal"),
        ({"deals": 5}, "a range or a list"),
        ({"deals": range(5)}, "0 is not a deal"),
        ({"deals": range(1, 10**20)}, "at most 9,223"),
    ],
)
def test_bad_arguments(make, options, cause):
    with pytest.raises(GolfError, match=cause):
        make(NAME, **options)


def batch_and_singles(games, **options):
    return [
        gymnasium.make_vec(NAME, games, vectorization_mode=mode, **options)
        for mode in ("vector_entry_point", "sync")
    ]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"deals": range(32_020, 31_980, -3), "max_episode_steps": 7},
        {"rules": "queens", "deals": range(1, 10**20, 10**18)},
        {"rules": "wrap", "goal": "win", "deals": [1, 2**32 - 1, 2**32, 2**64, 10**20 - 1]},
        {"rules": "wrap", "decks": 2, "deals": [*range(31_990, 32_010), 2**40, 2**64 + 1]},
    ],
)
def test_a_batch_answers_as_single_environments_do(options):
    """Good moves lead to clears. Among them are illegal actions, and some out of range."""
    (batch, singles), chance = batch_and_singles(4, **options), random.Random(1)
    assert data_equivalence(batch.reset(seed=5), singles.reset(seed=5), exact=True)

    def action(seen):
        if not seen.legal_moves or chance.random() < 0.1:
            return chance.choice([*range(-1, 11), 256])
        return int(players.simple(seen).replace("d", "0"))

    ended = 0
    for _ in range(400):
        actions = np.array([action(each.unwrapped.visible) for each in singles.envs])
        step = batch.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        assert batch.observation_space.contains(step[0])
        ended += (step[2] | step[3]).sum()
    assert ended >= 12 and batch.deal == list(singles.get_attr("deal"))
    assert (batch.action_masks() == singles.call("action_masks")).all()


def test_a_batch_is_reset_as_single_environments_are():
    batch, singles = batch_and_singles(3)
    some = np.array([True, False, True])
    for seed, options in [
        ([4, 4, 9], {}),
        (None, {"deal": 2}),
        ([None, 1, 2], {"reset_mask": some}),
        (None, {"reset_mask": ~some, "deal": 10**20 - 1}),
        (0, {}),
    ]:
        (seen, info), expected = (
            each.reset(seed=seed, options=dict(options)) for each in (batch, singles)
        )
        assert (seen == expected[0]).all() and (info["_score"] == expected[1]["_score"]).all()
        for _ in range(20):
            assert batch.deal == list(singles.get_attr("deal"))
            assert data_equivalence(batch.step([0, 0, 0]), singles.step([0, 0, 0]))


def test_each_game_of_a_large_batch_gets_its_numbered_deal():
    numbers = [*range(31_900, 32_100), *range(7, 10**20, 10**18)]
    games = gymnasium.make_vec(NAME, len(numbers))
    seen, _ = games.reset(options={"deal": numbers})
    assert seen.tolist() == [env.observe(deal(number)).tolist() for number in numbers]
    assert games.deal == numbers


def test_gymnasiums_wrappers_take_a_batch():
    games = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(NAME, 3))
    (_, info), ended = games.reset(seed=1), 0
    for _ in range(60):
        _, _, over, _, info = games.step(games.action_space.sample(tuple(info["action_mask"])))
        assert not info["illegal"].any()
        if over.any():
            assert (info["episode"]["r"][over] == 35 - info["score"][over]).all()
        ended += over.sum()
    assert ended >= 3


def test_a_batch_refuses_what_does_not_fit_it():
    games = gymnasium.make_vec(NAME, 3)
    with pytest.raises(gymnasium.error.ResetNeeded):
        games.step([0, 0, 0])
    with pytest.raises(GolfError, match="every game the first time"):
        games.reset(options={"reset_mask": np.array([True, False, True])})
    with pytest.raises(GolfError, match="one for each of 3 games"):
        games.reset(options={"deal": [1, 2]})
    games.reset()
    with pytest.raises(GolfError, match="Expected 3 actions"):
        games.step([0, 0])


@pytest.mark.parametrize(("options", "cause"), [({"deal": 0}, "not a deal"), ({"dea": 1}, "only")])
def test_bad_options(options, cause):
    with pytest.raises(GolfError, match=cause):
        gymnasium.make(NAME).reset(options=options)


def test_it_loads_no_engine():
    code = f"import sys, gymnasium; e = gymnasium.make({NAME!r}); e.reset(); e.step(0)"
    code += "; print({'numba', 'wasmtime'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
