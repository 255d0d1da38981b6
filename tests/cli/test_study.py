import csv
import json
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from golf_solitaire import Rules, deal, parse_board, solve
from golf_solitaire.study import workers
from tests.store.freeze_release import STUDIES
from tests.support.positions import known_best_scores
from tests.support.waiting import GIVE_UP_SECONDS, until, until_ended

pytestmark = pytest.mark.slow

EVERY_RULE_SET = ("--rules", "wrap", "--rules", "classic", "--rules", "queens")
RELEASED = sorted((Path(__file__).parents[1] / "data").glob("release-*/*study.csv"))

# A test runner may ignore the signal, and its children would inherit that.
INTERRUPTIBLE_GOLF = """
import signal
from golf_solitaire.cli import main

signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


def figures(ran):
    return [{**row, "seconds": None} for row in ran.rows]


def test_the_first_thousand_deals(golf, tmp_path):
    path = tmp_path / "rows.csv"
    rows = golf("study", "--deals", "1-1000", *EVERY_RULE_SET, "--csv", path, "--json").rows
    assert [(row["rules"], row["player"], row["deals"]) for row in rows] == [
        (rules, player, 1000) for rules in Rules for player in ("solver", "simple")
    ]
    assert [row["cleared"] for row in rows[::2]] == [262, 463, 928]
    assert rows[0]["mean_score"] == sum(known_best_scores(Rules.CLASSIC)) / 1000

    lines = path.read_text().splitlines()
    assert lines[:2] == [
        "deal,decks,rules,player,goal,score,cleared",
        "1,1,classic,solver,score,6,0",
    ]
    written = [row for row in csv.DictReader(lines) if row["player"] == "solver"]
    for rules in Rules:
        scores = [int(row["score"]) for row in written if row["rules"] == rules]
        assert scores == known_best_scores(rules)


def test_the_table_for_people(golf):
    heading, row = golf("study", "--deals", "1-1000", "--player", "solver").out.splitlines()
    assert heading.startswith("Rules    Player  Deals  Cleared    Rate  95% interval")
    assert row.startswith("classic  solver  1,000      262  26.20%  23.57-29.01%  2.211 ± 0.123")


def test_two_decks_and_a_single_deal(golf):
    solver, simple = golf("study", "--deals", 3, "--decks", 2, "--json").rows
    assert solver["mean_score"] == solve(deal(3, decks=2)).score <= simple["mean_score"]
    assert solver["score_error"] is None


def test_results_do_not_depend_on_jobs(golf, tmp_path):
    one, five = (
        golf("study", "--deals", "31001-33001", "--jobs", n, "--csv", tmp_path / n, "--json")
        for n in "15"
    )
    assert figures(one) == figures(five)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "5").read_bytes()


def test_a_longer_or_shorter_range_reuses_the_file(golf, tmp_path):
    path, study = tmp_path / "rows.csv", ("study", "--json", "--deals")
    short = golf(*study, "1-30", "--csv", path)
    longer = golf(*study, "1-70", "--csv", path)
    assert "30 of 70 deals are already in" in longer.err
    assert figures(longer) == figures(golf(*study, "1-70"))
    assert figures(golf(*study, "1-30", "--csv", path)) == figures(short)
    assert len(path.read_text().splitlines()) == 1 + 2 * 70


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: f"{file.parent.name} {file.name}")
def test_a_released_file_resumes(golf, tmp_path, file):
    path = shutil.copy(file, tmp_path)
    longer = ("study", *STUDIES[file.name].replace("1-3", "1-4").split(), "--json")
    resumed = golf(*longer, "--csv", path)
    assert "3 of 4 deals are already in" in resumed.err
    assert figures(resumed) == figures(golf(*longer))


def test_an_endless_study_keeps_its_file_to_itself_until_ctrl_c_and_resumes(golf, tmp_path):
    path, whole = tmp_path / "rows.csv", tmp_path / "whole.csv"
    study = ("study", "--player", "simple", "--json", "--deals")
    command = [sys.executable, "-c", INTERRUPTIBLE_GOLF, *study, f"1-{10**20 - 1}", "--csv", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            until(lambda: path.exists() and path.stat().st_size > 1000, "the first rows")
            second = golf(*study, "1-5", "--csv", path, status=2)
            assert f"Another study is writing {path}" in second.err
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=GIVE_UP_SECONDS)
        finally:
            process.kill()
    assert (process.returncode, out) == (130, b"")
    assert err.decode() == f"golf: Stopped. The same command resumes from {path}\n"

    deals = f"1-{len(path.read_text().splitlines()) + 100}"
    resumed, unbroken = (golf(*study, deals, "--csv", file) for file in (path, whole))
    assert "already in" in resumed.err
    assert figures(resumed) == figures(unbroken)
    assert path.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize(
    "other",
    [
        "--deals 2-9",
        "--deals 1-9 --rules wrap",
        "--deals 1-9 --rules classic --rules wrap",
        "--deals 1-9 --player solver",
        "--deals 1-9 --goal win",
        "--deals 1-9 --decks 2",
        "--deals 1-9 --start empty",
    ],
)
def test_rows_made_with_other_options_are_never_mixed_in(golf, tmp_path, other):
    path = tmp_path / "rows.csv"
    golf("study", "--deals", "1-5", "--csv", path)
    before = path.read_bytes()
    assert (
        "not made with these options" in golf("study", *other.split(), "--csv", path, status=2).err
    )
    assert path.read_bytes() == before


def test_the_plot_shows_each_player(golf, tmp_path):
    path = tmp_path / "scores.svg"
    golf("study", "--deals", "1-1000", "--plot", path)
    assert "solver: 26.2% cleared, mean 2.21" in path.read_text()
    assert "simple: " in path.read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--player tiger", "Unknown player 'tiger'"),
        ("--jobs 0", "--jobs"),
        ("--plot scores.doc", "end the name in .png"),
        ("--plot nowhere/scores.png", "there is no folder nowhere"),
        ("--csv nowhere/rows.csv", "Cannot write nowhere/rows.csv"),
    ],
)
def test_bad_options_are_refused_before_any_work(golf, options, cause):
    assert cause in golf("study", "--deals", "1-1000000000", *options.split(), status=2).err


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [
        ("matplotlib.backend_bases", "--plot", "[plot]"),
        ("distributed", "--scheduler", "[cluster]"),
    ],
)
def test_a_missing_extra_is_named(golf, monkeypatch, module, option, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert extra in golf("study", "--deals", 1, option, "a.png", status=2).err


def test_a_scheduler_that_is_not_there(golf, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        ran = golf("study", "--deals", 1, "--scheduler", address, status=2)
    assert f"No Dask scheduler answers at {address}" in ran.err


PLAYER = """
def choose(seen):
    print("thinking")
    return seen.legal_moves[0]

def slip(seen):
    return seen.legal_moves[len(seen.unseen) < 15]
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(PLAYER)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def test_a_player_in_the_current_folder_is_compared_plotted_and_resumed(golf, mine, tmp_path):
    study = ("study", "--player", "mine:choose", "--player", "simple", "--csv", "rows.csv")
    golf(*study, "--deals", "1-9", "--jobs", 2)
    ran = golf(*study, "--deals", "1-60", "--jobs", 1, "--json", "--plot", "scores.svg")
    assert "9 of 60 deals are already in rows.csv" in ran.err
    simple, own = ran.rows
    (pair,) = own["comparisons"]
    assert (own["player"], pair["against"], simple["comparisons"]) == ("mine:choose", "simple", [])
    assert pair["score_difference"] == pytest.approx(own["mean_score"] - simple["mean_score"])
    assert "mine:choose: " in (tmp_path / "scores.svg").read_text()


NOISY_PLAYER = """
import atexit, ctypes, os, sys

os.system("echo imported")
atexit.register(print, "leaving")

def choose(seen):
    os.write(1, b"raw")
    sys.__stdout__.write("held by Python")
    ctypes.CDLL(None).printf(b"held by C")
    return seen.legal_moves[0]
"""


@pytest.mark.parametrize("jobs", "12")
def test_no_way_of_writing_gets_a_player_into_the_answer(tmp_path, jobs):
    (tmp_path / "noisy.py").write_text(NOISY_PLAYER)
    study = ("study", "--deals", "1-2", "--player", "noisy:choose", "--jobs", jobs, "--json")
    command = [sys.executable, "-c", INTERRUPTIBLE_GOLF, *study]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout)["deals"] == 2
    assert "raw" in ran.stderr


def test_a_killed_study_leaves_no_processes(mine, tmp_path):
    path, study = tmp_path / "rows.csv", ("study", "--player", "mine:choose", "--jobs", "2")
    command = [
        sys.executable,
        "-c",
        INTERRUPTIBLE_GOLF,
        *study,
        "--deals",
        "1-999999",
        "--csv",
        path,
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: path.exists() and path.stat().st_size > 1000, "the first rows")
            children = psutil.Process(process.pid).children()
        finally:
            process.kill()
        # Nothing has waited for the study yet, so it is still a zombie.
        assert len(children) >= 2
        until_ended(children)


def test_a_failure_gives_the_command_that_shows_its_position(golf, mine):
    options = ("--deals", "1-9", "--jobs", 1, "--layout", "6x6", "--start", "empty")
    *_, cause, command = golf("study", "--player", "mine:slip", *options, status=2).err.splitlines()
    assert (
        "On deal 1, mine:slip raised IndexError: tuple index out of range (mine.py, line 7)"
        in cause
    )
    seen = parse_board(golf(*shlex.split(command)[1:]).out, layout="6x6").visible
    with pytest.raises(IndexError):
        sys.modules["mine"].slip(seen)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine:chose", "There is no function chose in"),
        ("yours:choose", "No module named 'yours'"),
        ("some/mine.py:choose", "write mine:choose"),
    ],
)
def test_a_player_that_is_not_there(golf, mine, name, cause):
    assert cause in golf("study", "--deals", 1, "--player", name, status=2).err


def test_house_rules_are_studied_and_recorded(golf, tmp_path):
    path, options = tmp_path / "rows.csv", ("--player", "solver", "--start", "empty", "--json")
    (row,) = golf("study", "--deals", "1-4", *options, "--csv", path).rows
    assert (row["layout"], row["start"], row["cleared"]) == ("7x5", "empty", 2)
    assert path.read_text().splitlines()[:2] == [
        "deal,decks,layout,start,rules,player,goal,score,cleared",
        "1,1,7x5,empty,classic,solver,score,1,0",
    ]
    other = golf("study", "--deals", "1-4", *options, "--layout", "6x6", "--csv", path, status=2)
    assert "not made with these options" in other.err
