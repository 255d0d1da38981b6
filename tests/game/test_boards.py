import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf_solitaire import BoardError, GolfError, Position, deal, format_board, parse_board
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.notation import Format
from golf_solitaire.game.position import in_any_order
from golf_solitaire.game.validation import layout_of
from tests.support.positions import games, without_suits

TALON = "Talon: 3S TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH\n"
WASTE = "Foundations: 2S\n"
COLUMNS = """\
QD 5C 2D 4S 6S
QC 4D 9C 5D 4H
KC JD TD QH AC
3C JS JC 7S 8H
4C 6H 8C 9D AH
2C QS 6C KS 9S
KD 6D 8S 7C TC
"""
TEXT = TALON + WASTE + COLUMNS
OPENING = WASTE + COLUMNS
JSON = json.dumps(
    {
        "tableau piles": [line.replace("T", "10").split() for line in COLUMNS.splitlines()],
        "stock": TALON.replace(" T", " 10").split()[:0:-1],
        "hole": "2S",
    }
)


def with_suits(symbols, after=""):
    return re.sub(r"(?<=\w)[CSHD]\b", lambda suit: symbols["CSHD".index(suit[0])] + after, TEXT)


def ranks(board):
    return re.sub(r"\b(10|[2-9ATJQK])[CSHD]\b", r"\1", board, flags=re.I)


RANKS = ranks(TEXT)


def with_marks(mark):
    lines = enumerate(COLUMNS.splitlines(), 1)
    return TALON + WASTE + "".join(f"{mark.format(number)}{line}\n" for number, line in lines)


DEAL_2 = {
    "clean": TEXT,
    "waste first": WASTE + TALON + COLUMNS.strip(),
    "labels last": COLUMNS + "\n" + TALON + WASTE,
    "other labels": TEXT.replace("Talon:", "STOCK =").replace("Foundations:", "waste"),
    "lower case and tens": re.sub(r"T(?=[CSHD])", "10", TEXT).lower(),
    "suit symbols": with_suits("♣♠♥♦"),
    "hollow suits": with_suits("♧♤♡♢"),
    "emoji suits": with_suits("♣♠♥♦", after="\ufe0f"),
    "commas": TEXT.replace(" ", ", "),
    "tabs": TEXT.replace(" ", "\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "spreadsheet": "".join('"' + '";"'.join(line.split()) + '";;\n' for line in TEXT.splitlines()),
    "colons": with_marks(": "),
    "numbered columns": with_marks("Column {}: "),
    "numbered list": with_marks("{}. "),
    "title": "Tuesday's game\n\n" + TEXT + "\n",
    "title with a card in it": "As played on Tuesday\n" + TEXT,
    "title on two lines": "Golf\n2026-10-03\n" + TEXT,
    "title in another script": "牌局\n" + TEXT,
    "full-width letters": TEXT.replace("Talon", "\uff34alon"),
    "the standard layout named": "Layout: 7 x 5\n" + TEXT,
    "title like a label": "Hole 3\n" + TEXT,
    "title with a rank in it": "Deal 2\n" + TEXT,
    "title like a count": "Deck 2\n" + TEXT,
    "title like the played cards": "Played: 3 May\n" + TEXT,
    "heading": TALON + WASTE + "\nTableau:\n" + COLUMNS,
    "comments": "# Deal 2\n" + TEXT.replace("AC\n", "AC  # the ace\n"),
    "double spaced": TEXT.replace("\n", "\n\n"),
    "terminal colours": TEXT.replace("2S", "\x1b[31m2S\x1b[0m"),
    "Windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": TEXT.replace("\n", "\r"),
    "Windows code page": ("Café\n" + TEXT).encode("cp1252"),
    "UTF-16": with_suits("♣♠♥♦").encode("utf-16"),
    "UTF-16 without a mark": TEXT.encode("utf-16-be"),
    "JSON": JSON,
    "JSON in UTF-16": JSON.encode("utf-16"),
    "JSON pasted from a page": "```json\n// Deal 2\n" + JSON.lower().replace("]", ",]") + "\n```",
}


@pytest.mark.parametrize("kind", DEAL_2)
def test_a_board_as_people_write_it(kind):
    assert parse_board(DEAL_2[kind]) == deal(2)


@pytest.mark.parametrize("kind", [kind for kind in DEAL_2 if isinstance(DEAL_2[kind], str)])
def test_a_board_without_suits(kind):
    board = ranks(re.sub("[♣♠♥♦♧♤♡♢]|\x1b.\\d+m", "", DEAL_2[kind]))
    assert parse_board(board) == without_suits(deal(2))


@pytest.mark.parametrize(
    "board",
    [
        OPENING,
        OPENING.replace("\n", "\n\n"),
        "Stock: 16\n" + OPENING,
        "stock 16 cards\n" + OPENING,
        "Talon:" + " ??" * 16 + "\nPlayed:\n" + OPENING,
        re.sub(r'"stock": .*?]', '"stock": 16', JSON),
        re.sub(r'"stock": .*?],', "", JSON),
    ],
)
def test_a_stock_that_is_face_down(board):
    assert parse_board(board) == deal(2).visible
    assert parse_board(ranks(board)) == without_suits(deal(2)).visible


def test_a_stock_that_is_said_to_be_empty_is_not_face_down():
    for line in "Talon:\n", "Stock: 0\n", TALON.replace("Talon", "Played"):
        assert parse_board(line + OPENING) == replace(deal(2), stock=())


def test_the_rest_of_the_board_tells_a_count_from_a_rank():
    def board(stock, draws):
        played = " ".join(["2S", *deal(2).stock[: draws - 1]])
        return f"Stock: {stock}\nPlayed: {played}\nWaste: {deal(2).stock[draws - 1]}\n{COLUMNS}"

    later = deal(2).play("d " * 11)
    assert parse_board(board(5, 11)) == later.visible
    assert parse_board(ranks(board(5, 11))) == without_suits(later).visible
    assert parse_board(ranks(board(5, 15).replace("5S", "JH"))).stock == ("5",)


def test_what_is_written():
    assert format_board(deal(2)) == TEXT
    assert format_board(deal(2), "solvitaire") == JSON + "\n"
    with pytest.raises(GolfError, match="Unknown format 'xml'"):
        format_board(deal(2), "xml")


@given(games(), st.sampled_from(Format), st.data())
def test_what_is_written_reads_back(positions, format, data):
    position = positions[-1]
    columns = tuple(data.draw(st.sampled_from([column, ()])) for column in position.columns)
    waste = data.draw(st.sampled_from([position.waste, None]))
    position = replace(position, columns=columns, waste=waste)
    assert parse_board(format_board(position, format), position.rules) == position


@given(games(), st.sampled_from(Format))
def test_what_is_written_without_suits_or_order_reads_back(positions, format):
    for position in positions[-1], without_suits(positions[-1]):
        for form in position, position.visible if position.stock else position:
            assert parse_board(format_board(form, format), position.rules) == form


@pytest.mark.parametrize(
    ("lines", "columns"),
    [
        ("/AC/2C/3C/4C/5C/6C", "- AC 2C 3C 4C 5C 6C"),
        ("AC//2C/3C/4C/5C/6C///", "AC - 2C 3C 4C 5C 6C"),
        ("AC///2C", "AC - - 2C - - -"),
        ("/:/AC/:/2C/:/:/3C//", "- AC - 2C - - 3C"),
        ("AC/# nothing/-/2C", "AC - 2C - - - -"),
    ],
)
def test_empty_columns_keep_the_others_numbers(lines, columns):
    position = parse_board(WASTE + lines.replace("/", "\n") + "\n")
    assert " ".join(column[0] if column else "-" for column in position.columns) == columns
    assert position.stock == ()


def test_an_empty_waste_leaves_one_more_card_in_the_stock():
    position = parse_board(TALON.replace(":", ": 2S") + "Foundations: -\n" + COLUMNS)
    assert position.waste is None
    assert position.play("d") == deal(2)
    assert parse_board(format_board(position.play("7"))) == position.play("7")


def test_two_decks_can_be_asked_for():
    board = WASTE + "AC AC 2C 3C 4C 5C 6C\n"
    assert len(parse_board(board, decks=2).columns) == 9
    with pytest.raises(BoardError, match="a column of 7x5 holds at most 5"):
        parse_board(board)
    with pytest.raises(BoardError, match="duplicate card AC"):
        parse_board(WASTE + "AC AC\n")


REFUSED = {
    "The input is empty": " \n",
    "over 1 MB": TEXT + " " * 1_000_000,
    "No waste card": TALON + COLUMNS,
    "No columns": TALON + WASTE,
    "Line 6: '1C' is not a card": TEXT.replace("JC", "1C"),
    "Line 1: '1C' is not a card": COLUMNS.replace("5C", "1C") + WASTE,
    "Line 3: 6 cards, but a column of 7x5": TEXT.replace(" JH", "").replace("6S", "6S JH"),
    "Line 1: 18 cards, but the stock": TEXT.replace(" 7C TC", "").replace("JH", "JH TC 7C"),
    "Line 2: 2 cards, but the top of the waste": TEXT.replace(" TC", "").replace("2S", "2S TC"),
    "Line 10: too many columns; 7x5 has at most 7. Put each pile on": TEXT.replace(" TC", "\nTC"),
    "Line 9: too many columns": WASTE + "\n".join(deal(2).stock[:11]),
    "Line 2: 8 cards, but a column of 7x5": WASTE + " ".join(deal(2).stock[:8]),
    "Line 10: a second stock line": TEXT * 2,
    "Line 3: expected column 2": WASTE + "1: AC\n3: 2C\n",
    "Line 2 onwards: the blank lines": WASTE + "AC\n\n2C\n\n3C\n4C\n5C\n6C\n",
    "write ':' for each empty column": WASTE + "\nAC\n2C\n3C\n4C\n5C\n6C\n\n",
    "Line 3: broken JSON": "\n\n" + JSON[:150],
    "nested too deeply": '{"stock":' + "[" * 100_000,
    'needs "tableau piles"': '{"hole": "2S"}',
    'needs "hole"': JSON.replace("hole", "whole"),
    "Pile 1: '55' is not a card": JSON.replace('"5C"', "55"),
    "Line 3, line 4: duplicate card 6S; missing: 4D": TEXT.replace("4D", "6S"),
    "Line 2: duplicate card 4C": "Waste: 2\n4C 4C\n",
    "line 4, line 7, line 8, line 9: 5 of rank 6; missing: 4": RANKS.replace("Q 4", "Q 6"),
    "Line 1: '1' is not a card": ranks(COLUMNS + WASTE).replace("Q 5", "Q 1"),
    "Line 1: 15 face down, but the rest of the deck is 16 (AS AD 2H": "Stock: 15\n" + OPENING,
    "Line 1: 17 face down, but the rest of the deck is 16 (A A 2": "Stock: 17\n" + ranks(OPENING),
    "on a line 'Played:'": "Stock: 16\n" + OPENING.replace(" 6S", ""),
    "Line 1: 99 cards, but the stock": "Stock: 99\n" + OPENING,
    "Line 1: give every card of the stock, or '??'": TEXT.replace("3S", "??"),
    "Line 1: 5 face down, but the rest of the deck is 49": "Stock: 5\nWaste: 2\n4 3\n",
    "Line 1: the cards do not add up; missing: 4S": "Played: 6S\n" + TEXT.replace(" 4S 6S", ""),
    "they are the stock, add 'Stock: 16'": "Played: 6S\n" + OPENING.replace(" 6S", ""),
    "but the waste is empty": "Played: 2S\n" + TEXT.replace("2S", "-"),
    "Expected a board's text as str or bytes, not NoneType": None,
    '"stock": expected a list': '{"tableau piles": [], "stock": "3S", "hole": "2S"}',
    "keys twice": JSON.replace('"hole"', '"stock": [], "hole"'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_board_is_refused_with_its_cause(cause):
    with pytest.raises(BoardError, match=re.escape(cause)):
        parse_board(REFUSED[cause])


def loads(board):
    """Any other error than BoardError fails the test, and so does a position that is not Golf's."""
    try:
        position = parse_board(board)
    except BoardError:
        return False
    layout_of(in_any_order(position))
    return True


@given(st.text() | st.binary())
def test_noise_is_refused(board):
    assert not loads(board)


def test_a_damaged_board_loads_or_raises_the_one_error():
    chance = random.Random(1)
    later = without_suits(deal(2).play("3" + " d" * 9)).visible
    others = [format_board(deal(2, decks=2)), RANKS, format_board(later)]
    boards = [b if isinstance(b, bytes) else b.encode() for b in (*DEAL_2.values(), *others)]
    scraps = [
        b"",
        b"",
        b"null",
        b"1e999",
        b"9" * 5000,
        b"\\ud800",
        b"{}",
        b"[]",
        b"10",
        b"\xff\xfe",
    ]
    scraps += [bytes([byte]) for byte in b'\n\n\r\0 :,-#"[]{}AKTCS2']
    results = []
    for _ in range(5000):
        board = bytearray(chance.choice(boards))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(board) + 1)
            board[at : at + chance.choice([0, 1, 3, 15])] = chance.choice(scraps)
        results.append(loads(bytes(board)))
    assert 100 < sum(results) < 4900


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("deal 2", "Expected a Position, not str"),
        (replace(deal(2), rules="putt"), "Unknown rules"),
        (Position(((),) * 11, "2S", ()), "at most 10 columns"),
        (Position((deal(2).stock[:8],), "2S", ()), "column holds at most 7"),
        (Position((DECK[:7],) + ((),) * 6, None, DECK[7:14]), "No layout has 7 columns, 7 deep"),
        (replace(deal(2), waste="10S"), "'10S' is not a card"),
        (replace(deal(2), waste="AC"), "AC appears 2 times"),
        (Position((("4C", "4C"),), "2", ()), "4C appears 2 times"),
        (replace(deal(2), waste="A"), "The rank A appears 5 times"),
    ],
)
def test_a_position_built_by_hand_is_validated(position, cause):
    with pytest.raises(GolfError, match=cause):
        layout_of(position)
