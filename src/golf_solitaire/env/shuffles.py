"""`game.deals.shuffled` for many deals at once.

Seeding the Mersenne Twister takes 1,247 steps, each of which waits for the one before. So deals are
seeded side by side, in the lanes of the processor's vector instructions.
"""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from golf_solitaire.env.observations import CODES
from golf_solitaire.game.cards import DECK
from golf_solitaire.game.deals import LAST_MICROSOFT_DEAL, MICROSOFT_PACKS

Words: TypeAlias = NDArray[np.uint32]

LANES = 256
WORD = 0xFFFF_FFFF
TWISTER_WORDS, OFFSET = 624, 397
UNSEEDED = np.fromiter(
    accumulate(
        range(1, TWISTER_WORDS),
        lambda word, index: 1812433253 * (word ^ word >> 30) + index & WORD,
        initial=19650218,
    ),
    np.uint32,
)


def shuffled(numbers: NDArray[Any], decks: int) -> NDArray[np.int8]:
    """[deal, card]: the codes of the cards, in dealing order."""
    blocks = np.resize(numbers, (-(-len(numbers) // LANES), LANES))
    keys = np.stack([blocks >> bits & WORD for bits in (0, 32, 64)], axis=1).astype(np.uint32)
    orders = DECK * decks, MICROSOFT_PACKS[decks]
    packs = np.array([[CODES[card] for card in order] for order in orders], np.int8)
    cards = np.empty((*blocks.shape, packs.shape[1]), np.int8)
    state, added = np.empty((TWISTER_WORDS, LANES), np.uint32), np.empty((6, LANES), np.uint32)
    picks = np.empty((packs.shape[1], LANES), np.int32)
    for key, block in zip(keys, cards, strict=True):
        state[:] = UNSEEDED[:, None]
        _seed(key, state, added, state[0].copy())
        _pick(state, picks)
        _deal(key, packs, picks, block)
    return cards.reshape(blocks.size, -1)[: len(numbers)]


@njit(error_model="numpy")
def _seed(key: Words, state: Words, added: Words, words: Words) -> None:
    """Seed `state` as Python's `random` does. `key` is [word, lane], with the lowest word first.

    `words` starts as the state's first row, and carries each step's result to the next.
    """
    # A step adds the next word of the key and that word's index, so six steps repeat any key.
    for lane in range(len(words)):
        length = 3 if key[2, lane] else 2 if key[1, lane] else 1
        for step in range(6):
            added[step, lane] = key[step % length, lane] + step % length
        state[0, lane] = 1 << 31
    for step in range(2 * TWISTER_WORDS - 1):
        index = step % (TWISTER_WORDS - 1) + 1
        if step < TWISTER_WORDS:
            for lane in range(len(words)):
                mixed = state[index, lane] ^ (words[lane] ^ words[lane] >> 30) * 1664525
                state[index, lane] = words[lane] = mixed + added[step % 6, lane]
        else:
            for lane in range(len(words)):
                mixed = state[index, lane] ^ (words[lane] ^ words[lane] >> 30) * 1566083941
                state[index, lane] = words[lane] = mixed - index


@njit(error_model="numpy")
def _pick(state: Words, picks: NDArray[np.int32]) -> None:
    """Fill `picks` with `int(random() * size)`, for a pack that shrinks by a card each time."""
    for index in range(len(picks)):
        first, second, scale = 2 * index, 2 * index + 1, (len(picks) - index) / 2**53
        for lane in range(state.shape[1]):
            middle = state[second, lane]
            high = _output(state[first, lane], middle, state[first + OFFSET, lane])
            low = _output(middle, state[second + 1, lane], state[second + OFFSET, lane])
            picks[index, lane] = ((high >> 5) * float(1 << 26) + (low >> 6)) * scale


@njit(error_model="numpy")
def _output(word: int, following: int, far: int) -> Any:
    """One of the first 227 outputs, which depend on the seeded state alone. Two decks use 208."""
    joined = word & 1 << 31 | following & WORD >> 1
    output = far ^ joined >> 1 ^ -(joined & 1) & 0x9908B0DF
    output ^= output >> 11
    output ^= output << 7 & 0x9D2C5680
    output ^= output << 15 & 0xEFC60000
    return np.uint32(output ^ output >> 18)


@njit(error_model="numpy")
def _deal(key: Words, packs: NDArray[np.int8], picks: NDArray[np.int32], cards: Any) -> None:
    """Fill a row of `cards` for each lane. The cards not yet dealt lie in it in reverse."""
    last = len(picks) - 1
    for lane in range(key.shape[1]):
        seed, row = np.int64(key[0, lane]), cards[lane]
        is_microsoft = seed <= LAST_MICROSOFT_DEAL and not (key[1, lane] | key[2, lane])
        pack = packs[int(is_microsoft)]
        for index in range(last + 1):
            row[index] = pack[last - index]
        for index in range(last):
            pick = picks[index, lane]
            if is_microsoft:
                seed = seed * 214013 + 2531011 & 0x7FFF_FFFF
                pick = (seed >> 16) % (last + 1 - index)
            row[index], row[last - pick] = row[last - pick], row[index]
