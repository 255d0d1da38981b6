import re
import subprocess
import sys

import pytest

from golf_solitaire.engine import memory
from golf_solitaire.game.deals import deal
from golf_solitaire.game.notation import format_board
from golf_solitaire.study.job import Job
from tests.support.fair_play import board

pytestmark = pytest.mark.slow

LATE = "3 d 2 2 1 d 6 4 4 d 7 2 d 5 6 3 4 3 5 5 7 7 d 1 d 1 d 6"
WRAP = ("--deal", "2", "--rules", "wrap")

INTERRUPT_THE_SECOND_SLICE = """
import signal
from golf_solitaire.cli import main
from golf_solitaire.engine.native import exact

def interrupting(*args, slices=[], sweep=exact.sweep):
    slices.append(sweep(*args))
    assert len(slices) < 20, "the sweep went on"
    if len(slices) == 2:
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
exact.sweep = interrupting
main()
"""


def test_exact_advice_for_a_whole_deal(golf):
    assert golf("advise", "--deal", "2", "--exact", "--json").rows[0] == {
        "best": "3",
        "values": pytest.approx({"3": 1.67787, "5": 2.12666, "d": 3.96132}, abs=0.002),
        "errors": {"3": 0, "5": 0, "d": 0},
        "exact": True,
        "at_least": False,
        "certain": {"3": False, "5": False, "d": False},
        "rough": False,
    }


def test_advice_for_a_range_has_a_line_for_each_deal(golf):
    late = ("--moves", "d " * 14)
    rows = golf("advise", "--deal", "2-4", *late, "--json").rows
    assert [row.pop("source") for row in rows] == ["2", "3", "4"]
    alone = golf("advise", "--deal", "3", *late, "--json").rows[0]
    assert rows[1] == {"rules": "classic", **alone}
    lines = golf("advise", "--deal", "2-4", *late).out.splitlines()
    assert len(lines) == 3
    assert lines[1].startswith(f"Deal 3, classic: best move {alone['best']}. Expected score, exact")


def test_a_deal_that_fails_does_not_stop_a_range(golf):
    moves = "3" + " d" * 14
    result = golf("advise", "--deal", "1-2", "--moves", moves, "--json", status=2)
    assert ["error" in row for row in result.rows] == [True, False]
    assert "Deal 1: Move 1 (3)" in result.err


def test_advice_in_words(golf):
    assert golf("advise", *WRAP, "--moves", LATE, "--goal", "win").out.splitlines() == [
        "Best move: d (draw)",
        "Chance of winning, exact:",
        "  d (draw)        96.6%",
        "  1 (play 5C)     95.5%",
    ]


def test_estimates_say_how_close_they_are(golf):
    close = golf("advise", "--deal", "2").out
    assert "a close estimate" in close
    assert "±" not in close
    two_decks = ("advise", "--deal", "2", "--decks", "2")
    assert re.search(r"a rough estimate:\n.* -?\d+\.\d ± \d\.\d\n", golf(*two_decks).out)
    assert re.search(r" \d+% ± \d+%", golf(*two_decks, "--goal", "win").out)


def test_what_is_proved_is_said_in_words(golf, tmp_path):
    file = tmp_path / "board.txt"
    file.write_text(format_board(board("4C | | | | | |", "5D", "9H")))
    assert golf("advise", file, "--goal", "win").out.splitlines()[2:4] == [
        "  1 (play 4C)   Wins for certain",
        "  d (draw)      Cannot be won",
    ]


def test_a_board_file_is_advised_like_its_deal(golf, tmp_path):
    file = tmp_path / "board.txt"
    file.write_text(format_board(deal(2)))
    assert golf("advise", file, "--json").answers == golf("advise", "--deal", "2", "--json").rows


def test_review_as_json(golf, tmp_path):
    file = tmp_path / "board.txt"
    file.write_text(format_board(deal(2, "wrap").play("3 d 2 2 1 d 6 4 4")))
    (found,) = golf("review", file, "--rules", "wrap", "--moves", "d 7 2", "--exact", "--json").rows
    assert found["exact"]
    assert [step["move"] for step in found["steps"]] == ["d", "7", "2", "resign"]
    parts = found["expected"] + found["luck"] + found["decision_cost"]
    assert parts == pytest.approx(found["score"], abs=0.01)
    assert found["best_possible"] <= 0


def test_review_in_words(golf):
    text = golf("review", *WRAP, "--moves", LATE).out
    assert "Rows with ~ are estimates" in text
    assert "Expected about" in text
    assert "Costliest decisions:\n  Move 29: resign instead of 1 cost 15.85\n" in text
    assert "The deal could still be won when you resigned." in text


@pytest.mark.parametrize("table", [("--decks", "2"), ("--layout", "6x5")])
def test_a_review_of_a_large_stock_splits_the_score_but_offers_no_exact_one(golf, table):
    text = golf("review", "--deal", "2", *table, "--moves", "d").out
    assert "Rows with ~ are estimates.\n" in text
    assert "Expected about" in text


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["advise"], "either a board file or --deal"),
        (["advise", "--deal", "2", "--goal", "fun"], "fun"),
        (["advise", "--deal", "2", "--moves", "1"], "goes on"),
        (["advise", "--deal", "3", "--decks", "2", "--exact"], "at most 17 cards"),
        (["advise", "--deal", "24", "--moves", "d " * 16], "The game is over"),
        (["review", "--deal", "2"], "--moves"),
        (["review", "--deal", "2", "--moves", "3 x"], "Move 2 (x)"),
    ],
)
def test_bad_input_names_its_cause(golf, args, cause):
    assert cause in golf(*args, status=2).err


@pytest.mark.parametrize("command", [["advise"], ["review", "--moves", "3"]])
def test_too_little_memory_is_a_refusal(golf, monkeypatch, command):
    monkeypatch.setattr(memory, "free_memory", lambda: 10**9)
    assert "GB of memory" in golf(*command, "--deal", "2", "--exact", status=2).err


def test_ctrl_c_stops_exact_work():
    arguments = ["advise", "--deal", "2", "--exact"]
    command = [sys.executable, "-c", INTERRUPT_THE_SECOND_SLICE, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout, result.stderr.strip()) == (130, "", "")


def test_the_study_plays_the_advised_moves(golf):
    moves = []
    while not (position := deal(2, "wrap").play(moves)).is_over:
        advice = golf("advise", *WRAP, "--moves", " ".join(moves), "--goal", "win", "--json")
        moves.append(advice.rows[0]["best"])
    options = ("--deals", "2", "--rules", "wrap", "--player", "caddie", "--goal", "win", "--json")
    assert golf("study", *options).rows[0]["mean_score"] == position.score


def test_the_caddie_beats_the_simple_player(golf):
    players = ("--player", "simple", "--player", "caddie")
    simple, caddie = golf("study", "--deals", "1-3", *players, "--json").rows
    assert caddie["mean_score"] < simple["mean_score"] - 2


def test_the_optimal_player_reports_both_exact_values(golf, monkeypatch):
    late = deal(2, "wrap").play(LATE)
    monkeypatch.setattr(Job, "opening", lambda *_: late)
    (row,) = golf("study", "--deals", "2", "--player", "optimal", "--json").rows
    assert row["mean_score"] == pytest.approx(-1.84829, abs=0.002)
    assert row["cleared"] == pytest.approx(0.96637, abs=0.0002)
