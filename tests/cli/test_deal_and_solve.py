import os
import subprocess
import sys
from pathlib import Path

import pytest

from golf_solitaire import Rules, __version__, deal, format_board, parse_board
from tests.support.positions import known_best_scores

BOARD = format_board(deal(2))

HELP = """
import sys
from golf_solitaire.cli import app

for command in ([], ["solve"], ["study"], ["advise"], ["play"]):
    app([*command, "--help"], standalone_mode=False)
app(["deal", "24"], standalone_mode=False)
print("Loaded:", *{"numba", "numpy", "fastapi", "sqlalchemy", "uvicorn"} & sys.modules.keys())
"""


def test_help_and_dealing_load_neither_numba_nor_the_web_stack():
    output = subprocess.check_output([sys.executable, "-c", HELP], text=True)
    assert output.count("Usage:") == 5
    assert output.endswith("AH JS TH 5C 3S\nLoaded:\n")


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("format", ["pysol", "solvitaire"])
def test_deal_prints_a_board(golf, format, decks):
    board = golf("deal", 24, "--format", format, "--decks", decks).out
    assert parse_board(board) == deal(24, decks=decks)
    assert board.startswith("Talon:" if format == "pysol" else "{")


def test_a_range_of_deals(golf):
    rows = golf("solve", "--deal", "1-20", "--rules", "queens", "--json").rows
    assert [row["source"] for row in rows] == [str(number) for number in range(1, 21)]
    assert [row["score"] for row in rows] == known_best_scores(Rules.QUEENS)[:20]
    assert rows[1] | {"moves": ""} == {
        "source": "2",
        "rules": "queens",
        "verdict": "winnable",
        "score": -5,
        "proved": True,
        "moves": "",
    }
    assert deal(2, "queens").play(rows[1]["moves"]).score == -5


def test_the_line_starts_after_the_moves_given(golf):
    (row,) = golf("solve", "--deal", 19, "--moves", "2 7 2", "--json").rows
    assert (row["verdict"], row["score"]) == ("unwinnable", 1)
    assert deal(19).play("2 7 2").play(row["moves"]).score == 1


def test_people_get_the_line_run_by_run(golf):
    assert golf("solve", "-", stdin=b"Talon: KD 8H 2D\nWaste: 2S\n4C 3C\n9C\n").out == (
        "-, classic: winnable, best score -1\n"
        "  Read: 3 cards in 2 columns (5 more empty), waste 2S, stock of 3\n"
        "  Waste 2S  3C (1)  4C (1)\n"
        "  Draw  KD\n"
        "  Draw  8H  9C (2)\n"
        "  Moves: 1 1 d d 2\n"
    )


def test_an_unproved_score_is_not_called_the_best(golf):
    headline = golf("solve", "--deal", 1, "--decks", 2, "--rules", "wrap").out.splitlines()[0]
    assert "best" not in headline
    assert "a better one may exist" in headline


def test_a_batch_goes_on_past_bad_files(golf, tmp_path):
    (tmp_path / "more").mkdir()
    files = {
        "2.txt": BOARD,
        "10 [bold].txt": BOARD.replace("JC", "1C"),
        "more/board.json": format_board(deal(2), "solvitaire"),
        ".DS_Store": "not a board",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    ran = golf("solve", tmp_path, "missing", "-", "--json", status=2, stdin=BOARD.encode("utf-16"))
    assert [(row["source"], row.get("score")) for row in ran.rows] == [
        (str(tmp_path / "2.txt"), 0),
        (str(tmp_path / "10 [bold].txt"), None),
        (str(tmp_path / "more/board.json"), 0),
        ("missing", None),
        ("-", 0),
    ]
    assert ran.rows[1]["error"].startswith("Line 6: '1C' is not a card")
    assert "10 [bold].txt: Line 6" in ran.err
    assert "No such file" in ran.rows[3]["error"]


def test_mid_game_is_remarked_on(golf):
    def remark(board):
        return golf("solve", "-", stdin=board.encode()).err

    assert remark(BOARD) == ""
    assert remark(BOARD.removesuffix(" 7C TC\n")).endswith("mid-game, with 7C TC absent\n")
    assert remark(BOARD.partition("\n")[2].replace(" AC", "")) == (
        "golf: -: with no stock line, the stock is taken to be used up. If it is face down, "
        "add 'Stock:' with its count, and 'Played:' with the cards gone\n"
        "golf: -: read as mid-game, with 17 cards absent\n"
    )
    assert remark(BOARD.removesuffix(" 7C TC\n") + "\nPlayed: 7 10") == ""


def test_large_input_is_refused_without_reading_it_all(golf):
    assert "over 1 MB" in golf("solve", "-", status=2, stdin=b" " * 3_000_000).err
    assert sys.stdin.buffer.read(1)


def test_an_empty_folder_is_an_error(golf, tmp_path):
    assert "holds no files" in golf("solve", tmp_path, status=2).err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("deal 0", "'0' is not a deal"),
        ("deal 24 --decks 3", "--decks"),
        ("solve --deal 1-1000000 --layout 10x6", "leaves no stock"),
        ("solve", "either board files"),
        ("solve board.txt --deal 2", "either board files"),
        ("solve --deal 9-3", "runs backwards"),
        ("solve --deal 3-", "not a deal or a range"),
        ("solve --deal two", "'two' is not a deal"),
        ("solve --deal 2 --rules putt", "putt"),
        ("solve --deal 24 --moves d,d,1", "Move 3 (1): Nothing goes on a king"),
    ],
)
def test_bad_input_names_its_cause(golf, command, cause):
    ran = golf(*command.split(), status=2)
    assert cause in ran.err
    assert not ran.out


def test_house_rules_from_a_deal_and_from_its_file(golf):
    house = ("--layout", "8x5", "--start", "empty")
    (row,) = golf("solve", "--deal", 41, *house, "--rules", "queens", "--json").rows
    assert row["score"] == -3
    for board, options in ((golf("deal", 41, *house), ()), (golf("deal", 41, *house[:2]), house)):
        ran = golf("solve", "-", *options, "--rules", "queens", "--json", stdin=board.out.encode())
        (answer,) = ran.rows
        assert answer.pop("read")["layout"] == "8x5"
        assert (answer, ran.err) == (row | {"source": "-"}, "")


def test_only_a_whole_deal_can_start_empty(golf):
    board = golf("deal", 2, "--moves", "d").out.encode()
    assert "has 2S absent" in golf("solve", "-", "--start", "empty", stdin=board, status=2).err


def test_a_board_that_other_programs_call_winnable_is_remarked_on(golf):
    assert "can be won with --rules queens" in golf("solve", "--deal", 4).out
    assert "can be won with --rules queens" in golf("solve", "--deal", 4, "--json").err
    for number in (2, 7):  # Won under both, and lost under both.
        assert "queens" not in golf("solve", "--deal", number).out


def test_the_version(golf):
    assert golf("--version").out == f"golf {__version__}\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_is_named(unbuffered):
    command = [sys.executable, "-c", "from golf_solitaire.cli import main; main()", "deal", "24"]
    with Path("/dev/full").open("w") as full:
        variables = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=variables)
    assert ran.returncode == 2
    assert ran.stderr == "golf: Cannot write the output: No space left on device\n"


@pytest.mark.slow
def test_the_caddie_and_the_review_take_an_empty_start(golf):
    board = format_board(deal(7, start="empty")).encode()
    (advice,) = golf("advise", "--deal", 7, "--start", "empty", "--json").rows
    assert sorted(advice["values"]) == list("1234567d")
    (review,) = golf("review", "-", "--moves", "1 d", "--json", stdin=board).rows
    assert review.pop("read")["waste"] is None
    assert golf("review", "--deal", 7, "--start", "empty", "--moves", "1 d", "--json").rows == [
        review
    ]
    assert review["score"] == 34
