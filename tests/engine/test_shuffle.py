import pytest

from golf_solitaire import Rules, deal
from golf_solitaire.engine.native.ranges import openings
from golf_solitaire.game.cards import RANK_OF
from golf_solitaire.game.deals import LAST_DEAL


# Across the change of generator, and each change in the length of the seed.
@pytest.mark.parametrize("first", [1, 31_950, 999_950, 2**32 - 50, 2**64 - 50, LAST_DEAL - 99])
@pytest.mark.parametrize("decks", [1, 2])
def test_the_kernel_deals_what_pysol_deals(first, decks):
    deals = range(first, first + 100)
    dealt = openings(deals, Rules.WRAP, decks)
    for number, columns, tops in zip(
        deals, dealt.columns.tolist(), dealt.tops.tolist(), strict=True
    ):
        start = deal(number, Rules.WRAP, decks)
        assert columns == [[RANK_OF[card] for card in column] for column in start.columns]
        assert tops == [RANK_OF[card] for card in (start.waste, *start.stock)]
        assert dealt.heights.tolist() == list(map(len, start.columns))
