"""Studies of the user's own players, from the library and from the command line."""

import itertools
import json
import multiprocessing
import os
import random
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import golf_solitaire as golf
from golf_solitaire import GolfError, PlayerError, Rules, deal, players, study


def leftmost(seen):
    return seen.legal_moves[0]


def played(position, choose):
    while not position.is_over:
        position = position.play(choose(position.visible))
    return position


def scores_of(rows, player):
    return [row["score"] for row in rows if row["player"] == player]


def test_rows_are_plain_and_the_same_in_any_number_of_processes():
    chosen = {"left": leftmost, "dice": lambda seen: random.choice(seen.legal_moves)}
    two = study(range(5, 45), chosen, "wrap", jobs=2)
    state = random.getstate()
    one = study(range(5, 45), chosen, "wrap", jobs=1)
    assert random.getstate() == state
    assert one == two == json.loads(json.dumps(one))
    assert scores_of(one, "left") == [played(deal(n, "wrap"), leftmost).score for n in range(5, 45)]
    assert one[1] == {
        **{"deal": 5, "rules": "wrap", "player": "left", "decks": 1, "layout": "7x5"},
        **{"start": "card", "goal": "score", "score": one[1]["score"], "cleared": 0},
    }
    (pair,) = one.comparisons
    dice, left = one.summary
    assert (pair["player"], pair["against"]) == ("left", "dice")
    assert pair["score_difference"] == pytest.approx(left["mean_score"] - dice["mean_score"])
    assert pair["score_interval"][0] < pair["score_difference"] < pair["score_interval"][1] < 0


def test_studies_on_two_threads_repeat_their_random_moves():
    def dice(seen):
        os.sched_yield()  # Lets the other thread run in the middle of a game.
        return random.choice(seen.legal_moves)

    play = partial(study, range(1, 99), dice, jobs=1)
    with ThreadPoolExecutor(2) as threads:
        both = [threads.submit(play) for _ in range(2)]
    assert [each.result() for each in both] == [play()] * 2


def test_a_study_runs_in_a_worker_of_a_multiprocessing_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        rows = pool.apply(study, (range(1, 5), players.tips), {"jobs": 2})
    assert rows == study(range(1, 5), players.tips, jobs=1)


def test_a_file_resumes_only_for_the_player_that_made_it(tmp_path):
    def slipping_on(number):
        trap = deal(number).visible
        return lambda seen: "d" if seen == trap else leftmost(seen)

    path, deals = tmp_path / "rows.csv", range(1, 111)
    rows, stored = study(deals, lambda seen: leftmost(seen), jobs=1, csv=path), path.read_bytes()
    # Even a lambda that differs only late in the file is found out. A named player is sampled.
    for other in slipping_on(102), {"lambda": slipping_on(2)}:
        with pytest.raises(GolfError, match="made by another player called lambda"):
            study(range(1, 200), other, jobs=1, csv=path)
    assert path.read_bytes() == stored
    assert study(deals, lambda seen: seen.legal_moves[0], jobs=1, csv=path) == rows
    assert study(deals, {"lambda": slipping_on(102)}, jobs=1, csv=path) == rows


def test_a_player_gets_processes_of_its_own_and_sees_no_order(tmp_path):
    def spy(seen):
        (tmp_path / str(os.getpid())).touch()
        assert type(seen) is golf.Visible and list(seen.unseen) == sorted(seen.unseen)
        return seen.legal_moves[-1]

    study(range(1, 4), spy, jobs=2)
    assert any(tmp_path.iterdir()) and not (tmp_path / str(os.getpid())).exists()


@pytest.mark.parametrize(
    "options", [{}, {"decks": 2}, {"layout": "10x4", "start": "empty"}, {"layout": "5x7"}]
)
@pytest.mark.parametrize(("name", "deals"), [("simple", range(1, 13)), ("tips", range(1, 4))])
def test_a_public_player_is_the_built_in_one(name, deals, options):
    rows = study(deals, {"mine": getattr(players, name), name: name}, Rules, jobs=1, **options)
    assert scores_of(rows, "mine") == scores_of(rows, name)


def test_the_tips_save_a_stroke_a_hole():
    (pair,) = study(range(500_001, 520_001), ["simple", "tips"]).comparisons
    assert (pair["player"], pair["against"]) == ("tips", "simple")
    assert pair["score_difference"] < -0.9


@pytest.mark.parametrize(
    ("board", "rules", "move"),
    [
        ("Stock: 3 5 5\nWaste: 2\n4 3\nA", "classic", "2"),  # An ace is worth more than two cards,
        ("Stock: 3 5 2\nWaste: 2\n4 3\nA", "wrap", "1"),  # unless it also goes on a king.
        ("Stock: 7 7\nWaste: 7\nJ 6\n10 8\n8 J", "wrap", "2"),  # It leaves more ranks free.
        ("Stock: 5 5\nWaste: 7\n6\n8", "wrap", "2"),  # No card of the stock takes the 8.
        ("Stock:\nWaste: 2\n4 3\nA", "classic", "1"),  # With no draw left, only length counts.
    ],
)
def test_each_tip_is_followed(board, rules, move):
    assert players.tips(golf.parse_board(board, rules).visible) == move


@pytest.mark.parametrize(
    "deals",
    [[9, 2, 10**20 - 1, 2], range(90, 0, -7), np.arange(3, 70, 2), {5}, range(1, 10**20, 10**19)],
)
def test_any_deals_are_played_in_their_order_and_resumed(deals, tmp_path):
    expected, path = [played(deal(n), players.simple).score for n in deals], tmp_path / "rows.csv"
    study(iter(list(deals)[:2]), ["simple", leftmost], jobs=1, csv=path)
    rows = study(deals, ["simple", leftmost], jobs=1, csv=path)
    assert json.loads(json.dumps(rows))[::2] == rows[::2]
    assert [row["deal"] for row in rows[::2]] == list(deals)
    assert scores_of(rows, "simple") == expected
    assert f"deals: {len(expected)}" in rows._repr_html_()


def test_a_failure_in_a_list_keeps_the_deals_before_it():
    trap = deal(4).visible
    with pytest.raises(PlayerError) as stopped:
        study([9, 2, 4, 1] * 50, lambda seen: None if seen == trap else leftmost(seen), jobs=1)
    assert [row["deal"] for row in stopped.value.rows] == [9, 2]


def test_many_players_are_printed_against_the_best():
    rows = study(range(1, 41), ["simple", "solver", "tips", leftmost], jobs=1)
    pairs = [line.split() for line in str(rows).split("\n\n")[1].splitlines()[1:]]
    assert [pair[1:3] for pair in pairs] == [[n, "solver"] for n in ("simple", "tips", "leftmost")]
    assert len(rows.comparisons) == 6

    rows = study(range(1, 41), {"a": leftmost, "b": "simple", "c": "solver"}, jobs=1)
    first = str(rows).split("\n\n")[1].splitlines()[1].split()
    (pair,) = (row for row in rows.comparisons if (row["player"], row["against"]) == ("c", "a"))
    assert first[1:3] == ["a", "c"]
    turned = [-pair["score_difference"], *(-end for end in pair["score_interval"][::-1])]
    assert [float(first[index]) for index in (3, 4, 6)] == pytest.approx(turned, abs=0.006)


def test_looking_ahead_stops_at_a_draw():
    seen = deal(2).visible
    assert seen.play("3") == deal(2).play("3").visible
    assert seen.play("3").cards_left == 34
    with pytest.raises(golf.IllegalMoveError, match="cannot be seen"):
        seen.play("3 d")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("slip", "cause"),
    [(lambda: 1 / 0, "raised ZeroDivisionError"), (lambda: None, "chose None"), (sys.exit, "Exit")],
)
def test_a_failure_names_its_position_and_keeps_the_deals_before(tmp_path, jobs, slip, cause):
    trap, path = deal(103, "wrap").play("d d").visible, tmp_path / "rows.csv"

    def mine(seen):
        return slip() if seen == trap else seen.legal_moves[-1]

    with pytest.raises(PlayerError, match=cause) as stopped:
        study(range(1, 900), mine, ["classic", "wrap"], jobs=jobs, csv=path)
    error = stopped.value
    assert deal(error.deal, error.rules).play(error.moves).visible == trap
    assert len(error.rows) == len(path.read_text().splitlines()) - 1 == 2 * 102

    mended = {"mine": lambda seen: seen.legal_moves[-1]}
    resumed = study(range(1, 110), mended, ["classic", "wrap"], jobs=1, csv=path)
    assert repr(resumed[:204]) == repr(error.rows)
    assert len(resumed) == 2 * 109


def test_a_player_that_ends_its_process():
    with pytest.raises(GolfError, match="ended that process"):
        study(range(1, 9), lambda seen: os._exit(1), jobs=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deals": 100}, "as a range"),
        ({"deals": range(10)}, "0 is not a deal"),
        ({"deals": "123"}, "a list of numbers"),
        ({"deals": [1, 2.0]}, "2.0 is not a deal"),
        ({"deals": []}, "at least one deal"),
        ({"deals": itertools.repeat(1)}, "must be given as a range"),
        ({"players": []}, "at least one"),
        ({"players": [3]}, "not a function"),
        ({"players": [lambda seen: "d", lambda seen: "1"]}, "Two players are called lambda"),
        ({"players": {"=a,b": leftmost}}, "is not a name"),
        ({"players": "optimal", "layout": "6x6"}, "cannot play the 6x6 layout"),
        ({"jobs": 0}, "jobs is a whole number"),
    ],
)
def test_a_bad_study_is_refused(options, cause):
    with pytest.raises(GolfError, match=cause):
        study(**{"deals": range(1, 9), **options})


@pytest.mark.parametrize(
    ("command", "row"),
    [("own_player.py 20", "classic thrifty 20"), ("learn.py 1 3", "classic learned 3")],
)
def test_the_examples(pytestconfig, monkeypatch, capsys, command, row):
    monkeypatch.setattr(sys, "argv", command.split())
    monkeypatch.setattr(golf, "study", partial(study, jobs=1))
    runpy.run_path(str(pytestconfig.rootpath / "examples" / sys.argv[0]), run_name="__main__")
    assert row.split() in [line.split()[:3] for line in capsys.readouterr().out.splitlines()]
