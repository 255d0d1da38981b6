"""Every answer for a board says what was read, and a file cannot take over the terminal."""

import sqlite3

import pytest

from golf_solitaire import deal, format_board

ROWS = b"Tuesday's game\nStock: 5H 8D KH\nWaste: 3D\n-- QC KC 3C -- 2C KD\n-- 4D -- -- -- QS --\n"
READ = 'Read: 7 cards in 5 columns (2 more empty), waste 3D, stock of 3, title "Tuesday\'s game"\n'
COMMANDS = ["solve", "advise", "grade", "review --moves d"]
NAME, ESCAPED = "a\x1b]0;b\x07\n\x9b\u202eé", r"a\x1b]0;b\x07\n\x9b\u202eé"


@pytest.mark.parametrize("command", COMMANDS)
def test_an_answer_says_what_was_read(golf, command):
    assert "give --rows" in golf(*command.split(), "-", stdin=ROWS, status=2).err
    assert READ in golf(*command.split(), "-", "--rows", stdin=ROWS).out
    (row,) = golf(*command.split(), "-", "--rows", "--json", stdin=ROWS).rows
    assert row["read"] == {
        "layout": "7x5",
        "decks": 1,
        "columns": 5,
        "empty_columns": 2,
        "cards": 7,
        "waste": "3D",
        "stock": 3,
        "face_down": False,
        "title": "Tuesday's game",
    }


def test_play_says_what_was_read(golf, monkeypatch, tmp_path):
    monkeypatch.setattr("golf_solitaire.web.server.run", lambda _, listener: listener.close())
    options = ("--no-browser", "--port", 0, "--database", f"sqlite:///{tmp_path / 'golf.db'}")
    ran = golf("play", "-", "--rows", *options, stdin=ROWS)
    assert READ in ran.err
    assert "?board=-Q4-K-3--2Q-K.3.58K&" in ran.out


def test_a_face_down_stock_and_two_decks_are_said(golf):
    hidden = format_board(deal(2).play("d " * 13).visible).encode()
    assert golf("advise", "-", stdin=hidden).out.endswith("stock of 3 face down\n")
    double = b"Talon: 3H 3H 7S 7S\nFoundations: 8H\n9D\n\nJC\nKH\n\n5H\nKC\nKC\n8D\n"
    assert "Read: two decks, 7 cards in 7 columns (2 more" in golf("solve", "-", stdin=double).out


def test_a_house_deal_names_its_layout_to_the_end(golf):
    position = deal(1, layout="9x4")
    move = position.legal_moves[0]
    for format in "pysol", "solvitaire":
        board = golf("deal", 1, "--layout", "9x4", "--moves", move, "--format", format).out
        (row,) = golf("solve", "-", "--json", stdin=board.encode()).rows
        assert (row["read"]["layout"], row["read"]["decks"]) == ("9x4", 1)


def assert_escaped(ran):
    text = ran.out + ran.err
    assert ESCAPED in text
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_board_and_its_name_reach_the_terminal_escaped(golf, tmp_path, command):
    file = tmp_path / NAME
    assert_escaped(golf(*command.split(), file, status=2))
    file.write_text("Title \x1b]0;b\x07\nStock: KD\nWaste: 2S\n3C\n")
    assert_escaped(golf(*command.split(), file))


def test_other_commands_escape_file_names_too(golf, tmp_path):
    missing = tmp_path / "missing" / NAME
    assert_escaped(golf("play", missing, status=2))
    assert_escaped(golf("study", "--deals", 1, "--csv", missing, status=2))
    assert_escaped(golf("site", tmp_path / NAME))
    sqlite3.connect(database := tmp_path / "golf.db").execute("VACUUM").connection.close()
    assert_escaped(golf("backup", tmp_path / f"{NAME}.db", "--database", f"sqlite:///{database}"))
