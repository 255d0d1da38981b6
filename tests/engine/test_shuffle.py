import numpy as np
import pytest

from golf_solitaire import Rules, deal
from golf_solitaire.engine.ranks import ranks_of
from golf_solitaire.engine.shuffle import openings
from golf_solitaire.game.deals import LAST_DEAL


# Across the change of generator, and each change in the length of the seed.
@pytest.mark.parametrize("first", [1, 31_950, 999_950, 2**32 - 50, 2**64 - 50, LAST_DEAL - 99])
@pytest.mark.parametrize("decks", [1, 2])
def test_the_kernel_deals_what_pysol_deals(first, decks):
    deals = range(first, first + 100)
    dealt = openings(deals, Rules.WRAP, decks)
    expected = [ranks_of(deal(number, Rules.WRAP, decks)) for number in deals]
    assert np.array_equal(dealt.columns, np.concatenate([one.columns for one in expected]))
    assert np.array_equal(dealt.tops, np.concatenate([one.tops for one in expected]))
    assert np.array_equal(dealt.heights, expected[0].heights)
