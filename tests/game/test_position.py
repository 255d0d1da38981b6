from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf_solitaire import IllegalMoveError, Position, Rules, deal
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import decks_of
from golf_solitaire.game.scoring import Scoring, runs, tally
from tests.support.positions import games


@given(games())
def test_no_card_is_lost_or_made(positions):
    end = positions[-1]
    waste_pile = [position.waste for position in positions]
    cards = Counter([*sum(end.columns, ()), *end.stock, *waste_pile])
    assert cards == Counter(DECK * decks_of(end.columns))


@given(games(), st.data())
def test_the_order_of_the_stock_is_not_visible(positions, data):
    position = positions[-1]
    reshuffled = replace(position, stock=tuple(data.draw(st.permutations(position.stock))))
    assert reshuffled.visible == position.visible
    assert position.visible.legal_moves == position.legal_moves


@given(games())
def test_exactly_the_legal_moves_can_be_played(positions):
    position = positions[-1]
    for move in "0123456789dx":
        if move in position.legal_moves:
            assert position.play(move) != position
        else:
            with pytest.raises(IllegalMoveError):
                position.play(move)


@given(games())
def test_every_move_takes_one_card(positions):
    sizes = [position.cards_left + len(position.stock) for position in positions]
    assert all(before - after == 1 for before, after in pairwise(sizes))


@pytest.mark.parametrize(
    ("rules", "on_a_king", "on_an_ace"),
    [("classic", "", "2"), ("queens", "3", "2"), ("wrap", "13", "24")],
)
def test_the_rule_sets_differ_at_the_king(rules, on_a_king, on_an_ace):
    columns = (("AC",), ("2C",), ("QC",), ("KC",))
    assert Position(columns, "KH", (), Rules(rules)).legal_moves == tuple(on_a_king)
    assert Position(columns, "AH", (), Rules(rules)).legal_moves == tuple(on_an_ace)
    assert Position(columns, None, (), Rules(rules)).legal_moves == tuple("1234")


@pytest.mark.parametrize(("rules", "lines"), [("classic", 195), ("queens", 458), ("wrap", 1_831)])
def test_how_many_lines_of_twelve_moves_deal_24_has(rules, lines):
    def count(position, depth):
        moves = position.legal_moves
        return sum(count(position.play(move), depth - 1) for move in moves) if depth else 1

    assert count(deal(24, rules), 12) == lines


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("3", "^Only a 10 or a queen goes on a jack$"),
        ("d d 1", r"^Move 3 \(1\): Nothing goes on a king$"),
        ("8", "give a column from 1 to 7"),
        ("d " * 17, "The stock is empty"),
    ],
)
def test_a_refused_move_says_why(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        deal(24).play(moves)


def test_moves_as_text_or_as_a_list():
    assert deal(24).play("1, D") == deal(24).play(["1", "d"]) == deal(24).play("1").play("d")


def test_scores_of_a_clear():
    moves = ["1", "1", "d", "2"]
    end = Position((("4C", "3C"), ("9C",)), "2H", ("8H", "KH", "KS")).play(moves)
    assert end.is_won and end.is_over
    assert runs(moves) == [2, 1]
    assert [tally(scoring, end, moves) for scoring in Scoring] == [-2, 0, (1 + 2) + 1 + 2 * 5]


def test_scores_of_a_game_that_is_stuck():
    moves = ["1", "d"]
    end = Position((("4C", "3C"), ("9C",)), "2H", ("KH",)).play(moves)
    assert end.is_over and not end.is_won
    assert runs(moves) == [1, 0]
    assert [tally(scoring, end, moves) for scoring in Scoring] == [2, 2, 1]
