"""Scores of a range of deals, dealt and played without the interpreter or its lock."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pysol_cards.cards import ms_rearrange

from golf_solitaire.engine.kernels import simple
from golf_solitaire.engine.kernels.core.ranks import EMPTY_WASTE, TAKES_BITS, Ints
from golf_solitaire.engine.kernels.core.shuffle import UNSEEDED_TWISTER, shuffle
from golf_solitaire.engine.kernels.solver import sweep
from golf_solitaire.engine.protocol import deal_words
from golf_solitaire.game.cards import DECK, RANK_OF
from golf_solitaire.game.deals import LAYOUTS, Layout, Start
from golf_solitaire.game.rules import Rules


class Openings(NamedTuple):
    """Any number of positions that share their shape and their rules."""

    columns: Ints  # [position, column, row]
    heights: Ints  # [column]
    tops: Ints  # [position, cards drawn]: the waste card, then the stock.
    takes: Ints  # [top]: bit r is set if rank r may be played on it.


def openings(
    deals: Sequence[int],
    rules: Rules,
    decks: int,
    layout: Layout | None = None,
    start: Start = Start.CARD,
) -> Openings:
    """The opening positions of `deals`, which must be deal numbers."""
    pack = [RANK_OF[card] for card in DECK * decks]
    keys = np.array(list(map(deal_words, deals)))
    cards = np.empty((len(deals), len(pack)), np.int64)
    shuffle(keys, np.array(pack), np.array(ms_rearrange(pack)), UNSEEDED_TWISTER.copy(), cards)
    width, height, _ = layout or LAYOUTS[decks]
    rows, tops = np.hsplit(cards[:, ::-1], [width * height])
    if start is Start.EMPTY:
        tops = np.insert(tops, 0, EMPTY_WASTE, axis=1)
    columns = rows.reshape(-1, height, width).swapaxes(1, 2)
    return Openings(columns.copy(), np.full(width, height), tops.copy(), TAKES_BITS[rules])


def best_scores(positions: Openings) -> list[int]:
    """For one deck."""
    scores = np.empty(len(positions.columns), np.int64)
    sweep.fill_scores(*positions, scores)
    return list(scores.data)


def simple_scores(positions: Openings) -> list[int]:
    scores = np.empty(len(positions.columns), np.int64)
    simple.fill_scores(*positions, scores)
    return list(scores.data)
