"""The cards of `game.deals`, without the interpreter or its lock.

PySolFC deals up to 32,000 with the generator of Microsoft's FreeCell, and later ones with the
Mersenne Twister, seeded as Python's `random` seeds it.
"""

from itertools import accumulate

import numpy as np
from pysol_cards.cards import ms_rearrange

from golf_solitaire.engine.kernels.core.ranks import CARDS, Ints
from golf_solitaire.engine.kernels.jit import helper, kernel, portable
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import LAYOUTS

LAST_MICROSOFT_DEAL = 32_000
WORD = 0xFFFF_FFFF
TWISTER_WORDS, TWISTER_OFFSET = 624, 397
UNSEEDED_TWISTER = np.array(
    list(
        accumulate(
            range(1, TWISTER_WORDS),
            lambda word, index: 1812433253 * (word ^ word >> 30) + index & WORD,
            initial=19650218,
        )
    )
)
# [decks - 1]: places in DECK, in the order that Microsoft's deals are shuffled from.
MICROSOFT_PACKS = tuple(np.array(ms_rearrange(list(range(len(DECK))) * decks)) for decks in LAYOUTS)


@portable
def shuffled(key: Ints, decks: int) -> Ints:
    """One deal's cards in dealing order, as places in DECK. `key` is as in `shuffle`."""
    cards = np.empty((1, CARDS * decks), np.int64)
    pack, twister = np.arange(CARDS * decks) % CARDS, UNSEEDED_TWISTER.copy()
    shuffle(np.expand_dims(key, 0), pack, MICROSOFT_PACKS[decks - 1].copy(), twister, cards)
    return cards[0, ::-1]


@kernel
def shuffle(keys: Ints, pack: Ints, microsoft_pack: Ints, twister: Ints, cards: Ints) -> None:
    """Fill a row of `cards` for each key: a deal number as 32-bit words, the lowest first."""
    for deal in range(len(keys)):
        key, row = keys[deal], cards[deal]
        words = 3 if key[2] else 2 if key[1] else 1
        is_microsoft = words == 1 and key[0] <= LAST_MICROSOFT_DEAL
        for index in range(len(row)):
            row[index] = microsoft_pack[index] if is_microsoft else pack[index]
        seed = key[0]
        if not is_microsoft:
            _seed(twister, key, words)
        for swaps, last in enumerate(range(len(row) - 1, 0, -1)):
            if is_microsoft:
                seed = seed * 214013 + 2531011 & WORD
                other = (seed >> 16 & 0x7FFF) % (last + 1)
            else:
                high, low = _output(twister, 2 * swaps) >> 5, _output(twister, 2 * swaps + 1) >> 6
                other = int((high << 26 | low) / 2.0**53 * (last + 1))
            row[last], row[other] = row[other], row[last]


@helper
def _seed(twister: Ints, key: Ints, words: int) -> None:
    for index in range(TWISTER_WORDS):
        twister[index] = UNSEEDED_TWISTER[index]
    index, word = 1, twister[0]
    for step in range(2 * TWISTER_WORDS - 1):
        word ^= word >> 30
        if step < TWISTER_WORDS:
            word = (twister[index] ^ word * 1664525) + key[step % words] + step % words & WORD
        else:
            word = (twister[index] ^ word * 1566083941) - index & WORD
        twister[index] = word
        index = index + 1 if index + 1 < TWISTER_WORDS else 1
    twister[0] = 1 << 31


@helper
def _output(twister: Ints, index: int) -> int:
    """One of the first 227 outputs, which depend on the seeded state alone. Two decks use 206."""
    joined = twister[index] & 1 << 31 | twister[index + 1] & WORD >> 1
    word: int = twister[index + TWISTER_OFFSET] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18
