"""Boards that could be taken for another game: each is read rightly, or refused with the cause."""

import pickle
import random
import re
from dataclasses import replace

import pytest

from golf_solitaire import BoardError, Position, Rules, deal, format_board, parse_board
from golf_solitaire.cli.positions import remarks
from golf_solitaire.game.boards import read_board
from golf_solitaire.game.cards import RANKS
from golf_solitaire.game.position import in_any_order
from tests.support.positions import without_suits

ENDING = "4C 3C\n9C\nWaste: 2S\nStock: KD 8H 2D\n"


def refused(cause, board, **options):
    with pytest.raises(BoardError, match=cause):
        parse_board(board, **options)


def in_rows(position):
    depth = max(map(len, position.columns))
    columns = [(*column, *["--"] * (depth - len(column))) for column in position.columns]
    rows = "".join(" ".join(row) + "\n" for row in zip(*columns, strict=True))
    return f"Stock: {' '.join(position.stock)}\nWaste: {position.waste}\n{rows}"


def as_pysol_exports(position):
    talon = f"Talon: {' '.join(position.stock)}\n" if position.stock else ""
    columns = "".join(" ".join(column) + "\n" for column in position.columns)
    return f"{talon}Foundations: {position.waste}\n{columns}"


def greedy_game(position):
    while not position.is_over:
        yield position
        position = position.play(position.legal_moves[0])


@pytest.mark.parametrize("decks", [1, 2])
def test_a_table_typed_in_rows_is_read_only_as_rows(decks):
    for number in range(1, 6):
        for position in greedy_game(deal(number, "wrap", decks)):
            refused("--rows", in_rows(position))
            assert parse_board(in_rows(position), "wrap", rows=True) == position


def test_five_rows_of_seven_could_be_a_house_layout():
    refused("Line 3: .*--rows.*--layout 5x7", in_rows(deal(2)))
    assert len(parse_board(in_rows(deal(2)), layout="5x7").columns) == 5


def test_columns_that_are_read_as_rows_advise_leaving_the_option_out():
    refused(
        "at most 5. If each line is a column, leave out --rows", format_board(deal(2)), rows=True
    )


def test_advice_on_the_layout_begins_with_a_line_that_every_command_reads():
    house = format_board(deal(2, layout="6x6")).partition("\n")[2]
    double = format_board(deal(2, decks=2)).rstrip().rpartition("\n")[0]
    blanks = "Waste: 3H\n\n4H" + "\n" * 7
    for board, layout, width in (house, "6x6", 6), (double, "9x7", 9), (blanks, "9x7", 9):
        refused(f"add 'Layout: {layout}', or solve it with --", board)
        assert len(parse_board(f"Layout: {layout}\n{board}").columns) == width


def test_an_unknown_label_is_named_with_the_known_ones():
    board = format_board(deal(2))
    refused(
        "Line 1: 'Draw pile:' is not a label; use 'Stock:'", board.replace("Talon", "Draw pile")
    )
    refused("Line 2: 'Discard:' is not a label", board.replace("Foundations", "Discard"))
    assert parse_board(board.replace("Talon", "Stock pile")) == deal(2)


def test_rows_must_show_their_gaps():
    refused("Line 3: .*write -- for each gap", "Waste: 2\n3 4 5\n6 7\n", rows=True)
    refused("Line 3: 6 lies below a gap", "Waste: 2\n3 -- 5\n7 6 --\n", rows=True)


@pytest.mark.parametrize("layout", ["6x6", "8x4", "9x4", "7x3", "5x7", "10x5"])
def test_a_house_layout_must_be_named(layout):
    position = deal(2, layout=layout)
    named, _, unnamed = format_board(position).partition("\n")
    assert named == f"Layout: {layout}"
    refused(f"--layout {layout}", unnamed)
    assert parse_board(unnamed, layout=layout) == parse_board(f"{named}\n{unnamed}") == position


def test_a_layout_line_is_checked():
    refused("layout: 'six' is not a layout", "Layout: six\n" + ENDING)
    refused("Two decks are always laid out 9x7", "Layout: 6x6\n" + ENDING, decks=2)
    assert len(parse_board("Layout: 9x7\n" + ENDING).columns) == 9
    assert len(parse_board("Layout: 6x6\n" + ENDING, layout="4x4").columns) == 4


def test_a_stock_on_two_lines_is_no_column():
    talon, waste, *columns = format_board(deal(24)).replace("JD ", "JD\t").splitlines()
    talon = talon.replace("\t", "\n")
    for end in "\n", "\n\n", "\n\n\n":
        refused("Line 2: .*on one line", "\n".join([talon, waste, *columns]) + end)
        refused("too many columns.*on one line", "\n".join([waste, talon, *columns]) + end)


def test_cards_under_their_label_are_no_column():
    refused("Line 2: no cards; put each pile on one line", "Waste: 2S\nStock:\nKD 8H 2D\n4C 3C\n9C")
    refused("Line 2: no cards", "Waste: 2\nStock:\nK 8\nA\n\n3\n4\n5\n6\n7\n")
    refused("Line 2: no cards", "Stock: KD\nWaste:\n2S\n4C 3C\n")
    assert parse_board("Waste: 2S\nStock: -\n4C 3C\n").stock == ()
    assert parse_board("Waste: 2\nStock:\nA\n2\n3\n4\n5\n6\n7\n").stock == ()


def test_a_first_line_that_is_a_card_is_a_column():
    assert parse_board("K\n" + ENDING).columns[:3] == (("K",), ("4C", "3C"), ("9C",))


@pytest.mark.parametrize(
    "line", ["7 K 5X", "5X", "1C", "QDD 5H", "QD5H", "AKQ", "10HH", "QxD", "king 5", "7H 8S oops"]
)
def test_a_first_line_with_a_slip_is_no_title(line):
    refused("Line 1: '.*' is not a card", f"{line}\n{ENDING}")


def test_a_title_that_looks_like_cards_is_told_to_become_a_comment():
    board = f"Ace 2 3\n{format_board(deal(2))}"
    refused("Line 1: .*start any other text with #", board)
    assert parse_board(f"# {board}") == deal(2)


def test_double_golf_as_pysol_exports_it():
    """Very late, nine lines can look like one deck and blank lines. The number of decks tells."""
    with_empty_column = 0
    for number in range(1, 11):
        for position in greedy_game(deal(number, "wrap", 2)):
            board = as_pysol_exports(position)
            assert parse_board(board, "wrap", 2) == position
            if position.cards_left + len(position.stock) > 25:
                assert parse_board(board, "wrap") == position
                with_empty_column += () in position.columns
    assert with_empty_column > 100


def test_a_duplicate_and_spare_lines_are_not_two_decks():
    for position in deal(2), deal(2).play("3 d d d d d d d"):
        refused("duplicate card 6S", format_board(position).replace("4D", "6S") + "\n\n")


def kpatience_save(*positions, current):
    """Like KPatience, this gives each state only the cards that moved since the last."""
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<kpat-game game-type="golf">']
    waste, known = [], set()
    for count, position in enumerate(positions):
        waste.append(position.waste)
        stacks = {f"stack{index}": column for index, column in enumerate(position.columns)}
        lines.append('<state current="true">' if count == current else "<state>")
        for pile, cards in {"talon": position.stock[::-1], "waste": waste, **stacks}.items():
            if moved := [card for card in cards if (pile, card) not in known]:
                lines.append(f'<move pile="{pile}" position="{cards.index(moved[0])}">')
                for rank, suit in moved:
                    name = ranks.split()[RANKS.index(rank)]
                    lines.append(f'<card suit="{suits[suit]}" rank="{name}"/>')
                lines.append("</move>")
            known |= {(pile, card) for card in cards}
        lines.append("</state>")
    return "\n".join([*lines, "</kpat-game>"])


def test_a_kpatience_save_is_read_at_its_current_state():
    game = list(greedy_game(deal(2, "queens")))
    for current in 0, 1, 20, len(game) - 1:
        assert parse_board(kpatience_save(*game, current=current), "queens") == game[current]


def test_a_kpatience_save_names_its_rules():
    save = kpatience_save(deal(2), current=0)
    assert not list(remarks(read_board(save, Rules.QUEENS, None, None, False)))
    assert "--rules queens" in next(remarks(read_board(save, Rules.CLASSIC, None, None, False)))


def test_a_save_that_is_not_a_whole_game_of_golf():
    save = kpatience_save(deal(2), current=0)
    refused("its game is 'klondike'", save.replace("golf", "klondike"))
    refused("KPatience.*line 9", "\n".join(save.splitlines()[:9]))
    refused("KPatience", save.replace("queen", "knave"))
    refused("missing: QD", save.replace('<card suit="diamonds" rank="queen"/>', ""))
    entity = '<!DOCTYPE x [<!ENTITY game "golf">]>\n<kpat-game game-type="&game;"/>'
    refused("undefined entity", entity)


@pytest.mark.parametrize("protocol", range(1, pickle.HIGHEST_PROTOCOL + 1))
def test_a_pysol_save_is_told_what_to_export(protocol):
    save = pickle.dumps("PySolFC", protocol) + pickle.dumps("3.4.0", protocol)
    refused("PySolFC saved game.*Export current layout", save)


@pytest.mark.parametrize(
    "start_and_run",
    [("a", "\u0301\u0316"), ("tableau", " "), ("col", " "), ("{", ", "), ("", "\x1b[1"), ("", "A")],
)
def test_a_long_run_is_refused_like_any_other_text(start_and_run):
    """If reading were quadratic, each of these would take many minutes."""
    start, run = start_and_run
    with pytest.raises(BoardError):
        parse_board(start + run * (900_000 // len(run)) + "x")


def slips(lines, chance):
    """Every way to drop, double, join or split one line, and some ways to change one."""
    for at, line in enumerate(lines):
        above, below = lines[:at], lines[at + 1 :]
        yield [*above, *below]
        yield [*above, line, line, *below]
        for joint in ("", " ") if below else ():
            yield [*above, line + joint + below[0], *below[1:]]
        for cut in range(1, len(line)):
            yield [*above, line[:cut], line[cut:], *below]
            key = chance.choice(["", "", *"A25TKCSHD10X:-#? "])
            yield [*above, line[:cut] + key + line[cut + chance.randint(0, 1) :], *below]


@pytest.mark.parametrize("options", [{}, {"decks": 2}, {"layout": "6x6"}, {"start": "empty"}])
@pytest.mark.parametrize("seed", range(3))
def test_a_slip_in_one_line_never_gives_another_game_without_its_cause(options, seed):
    chance = random.Random(seed)
    position = deal(chance.randrange(1, 10**9), **options)
    game = without_suits(position)
    lines = format_board(game if seed == 1 else position).splitlines()
    if seed == 2:  # The labels go below the columns.
        lines.sort(key=lambda line: ":" in line)
    for changed in slips(lines, chance):
        text = "\n".join(changed) + "\n" * chance.randint(1, 3)
        try:
            board = read_board(text, Rules.CLASSIC, None, None, False)
        except BoardError as error:
            assert re.match(r"Line \d|No waste card|The file's layout", str(error)), text
            continue
        read = without_suits(in_any_order(board.position))
        if not isinstance(board.position, Position):  # Without its line, the stock is face down.
            assert replace(read, stock=game.stock) == game, text
            assert sorted(read.stock) == sorted(game.stock), text
        elif read != game:
            # The only other game that is allowed has lost cards, and the remark counts them.
            lost = size(game) - size(read)
            absent = re.search("with (.*) absent", " ".join(remarks(board)))[1]
            assert lost > 0, text
            assert absent == f"{lost} cards" or len(absent.split()) == lost, text


def size(position):
    return position.cards_left + len(position.stock) + bool(position.waste)


def test_a_line_that_names_rules_is_not_passed_over_as_a_title():
    with pytest.raises(BoardError, match=r"Line 1.*--rules"):
        parse_board(f"Rules: wrap\n{format_board(deal(2))}")
