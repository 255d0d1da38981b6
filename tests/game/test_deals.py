import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random import shuffle
from pysol_cards.random_base import RandomBase

from golf_solitaire import GolfError, deal, parse_board
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import LAST_DEAL, deal_number, shuffled


def test_deal_24_never_changes():
    one, two = deal(24), deal(24, decks=2)
    assert " ".join(one.columns[0]) == "4C 7S 5S KH TC"
    assert " ".join(one.columns[6]) == "AH JS TH 5C 3S"
    assert one.waste == "JH"
    assert " ".join(one.stock) == "TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS"
    assert " ".join(two.columns[0]) == "KC 6S JC AC 4S 9H 9S"
    assert (two.waste, len(two.columns), len(two.stock)) == ("QH", 9, 40)


@pytest.mark.parametrize("number", [1, 32_000, 32_001, 2**32, LAST_DEAL])
def test_a_deal_is_the_board_that_pysol_prints(number):
    board = Game("golf", number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True))
    assert deal(number) == parse_board(board)


@pytest.mark.parametrize("decks", [1, 2])
def test_the_shuffle_is_that_of_pysol(decks):
    for number in (*range(1, 40_000, 199), *range(2**32, LAST_DEAL, 10**18)):
        expected = shuffle(list(DECK * decks), number, RandomBase.DEALS_PYSOLFC)
        assert list(shuffled(number, decks)) == expected[::-1]


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1, True, 2.0, "2"])
def test_other_numbers_are_not_deals(number):
    with pytest.raises(GolfError, match="is not a deal"):
        deal(number)


def test_unknown_rules_and_decks_are_named():
    with pytest.raises(GolfError, match="Unknown rules 'putt'"):
        deal(1, "putt")
    with pytest.raises(GolfError, match="1 or 2 decks, not 3"):
        deal(1, decks=3)


def test_deal_numbers_as_typed():
    assert [deal_number(text) for text in ("24", " #24 ", "00024")] == [24, 24, 24]
    assert deal_number(str(LAST_DEAL)) == LAST_DEAL


@pytest.mark.parametrize("text", ["", "0", "-3", "2.5", "²", str(LAST_DEAL + 1), "9" * 5000])
def test_text_that_is_no_deal_number(text):
    with pytest.raises(GolfError, match="is not a deal"):
        deal_number(text)
