"""Deals from elsewhere: boards with no suits, or with the stock face down."""

import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

import golf_solitaire as library
from golf_solitaire import deal, format_board, players
from golf_solitaire.cli.play import board_link
from tests.support.positions import without_suits

pytestmark = pytest.mark.slow

OPENING = format_board(deal(1899453)).partition("\n")[2].encode()


def test_a_layout_with_no_stock_line_is_advised_like_its_deal(golf):
    ran = golf("advise", "-", "--goal", "win", "--json", stdin=OPENING)
    assert ran.answers == golf("advise", "--deal", 1899453, "--goal", "win", "--json").rows
    assert max(ran.rows[0]["values"].values()) == pytest.approx(0.6, abs=0.02)


def test_the_odds_need_neither_suits_nor_order_through_a_whole_game(golf):
    position, moves = deal(7, "wrap"), []
    options = ("--rules", "wrap", "--json")
    while not position.is_over:
        board = format_board(without_suits(position).visible)
        board = re.sub(r"( \?\?)+", f" {len(position.stock)}", board)
        # With much of the stock left, the odds take a second, so only some positions are asked.
        if len(moves) % 10 == 0 or len(position.stock) < 8:
            numbered = golf("advise", "--deal", 7, "--moves", " ".join(moves), *options)
            assert golf("advise", "-", *options, stdin=board.encode()).answers == numbered.rows
        moves.append(players.simple(position.visible))
        position = position.play(moves[-1])


def test_answers_invent_no_suits(golf):
    board = b"Talon: K 8 2\nWaste: 2\n4 3\n9\n"
    assert "  Waste 2  3 (1)  4 (1)\n" in golf("solve", "-", stdin=board).out
    assert golf("advise", "-", stdin=board).out.startswith("Best move: 1 (play 3)\n")
    assert ">10<" in without_suits(deal(2))._repr_html_()


@pytest.mark.parametrize("command", ["solve -", "grade -", "review - --moves d"])
def test_what_needs_the_order_points_to_advise(golf, command):
    ran = golf(*command.split(), stdin=OPENING, status=2)
    assert re.fullmatch("golf: -: This needs the order of the stock.*golf advise.*\n", ran.err)


def test_the_library_does_too():
    for ask in library.solve, library.best_score, library.grade, lambda it: library.review(it, ""):
        with pytest.raises(library.GolfError, match=r"needs the order of the stock.*advise"):
            ask(library.parse_board(OPENING))


def test_a_draw_from_a_face_down_stock_cannot_be_followed(golf):
    assert "cannot be seen" in golf("advise", "-", "--moves", "d", stdin=OPENING, status=2).err


def test_links():
    ending = library.parse_board("Talon: KD 8H 10D AS\nWaste: 2S\n4C 3C\n:\n9C\n", "wrap")
    assert board_link(ending) == "?board=43--9----.2.K8TA&rules=wrap"
    assert board_link(ending.visible) == "?board=43--9----.2.A8TK&hidden=1&rules=wrap"


def test_play_serves_the_page_at_the_link(tmp_path):
    command = [sys.executable, "-c", "from golf_solitaire.cli import main; main()", "play"]
    (tmp_path / "board.txt").write_text("Talon: K 8\nWaste: 2\n4 3\n")
    command += [tmp_path / "board.txt", "--rules", "queens", "--no-browser", "--port", "0"]
    command += ["--database", f"sqlite:///{tmp_path / 'golf.db'}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[3]
            assert address.endswith("/?board=43------.2.K8&rules=queens")
            with urlopen(address) as page:
                assert b'id="board"' in page.read()
        finally:
            process.terminate()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"decks": 2}, "not two decks"),
        ({"layout": "6x6"}, "not 6x6"),
        ({"start": "empty"}, "no empty start"),
    ],
)
def test_a_board_that_the_page_cannot_open(golf, options, cause):
    assert cause in golf("play", "-", stdin=format_board(deal(2, **options)).encode(), status=2).err


def test_a_cleared_board_starts_no_server(golf):
    assert "nothing to play" in golf("play", "-", stdin=b"Waste: 3H\n:\n", status=2).err
