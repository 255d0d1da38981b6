"""Finds a line to the best score, by walking back through what the sweep reached.

`layers[n]` is the sweep's set before it looked at waste card n.
"""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import DRAW, EMPTY_WASTE, Ints
from golf_solitaire.engine.kernels.jit import helper, leaf
from golf_solitaire.engine.kernels.solver.cube import CUBE_BITS
from golf_solitaire.engine.kernels.solver.grid import (
    HEIGHT_BITS,
    HEIGHT_MASK,
    INNER,
    Grid,
    bit_numbers,
)

RECENT_BITS = 10


@helper
def retrace(grid: Grid, tops: Ints, takes: Ints, layers: Ints, score: int, cube: int) -> Ints:
    """The moves to heights in `cube` that have the best `score`, with the fewest draws."""
    tall, cards, numbers = grid.tall, grid.cards, bit_numbers(grid)

    places, layer = len(tall), len(tops) + min(score, 0)
    heights = np.empty(places, np.int64)
    row, heights[INNER] = divmod(cube, tall[INNER] + 1)
    for index in range(len(grid.strides)):
        heights[INNER + 1 + index] = grid.row_heights[row] >> HEIGHT_BITS * index & HEIGHT_MASK
    inner, end = max(score, 0) - grid.row_cards[row] - heights[INNER], 0
    for c in range(tall[2] + 1):
        for b in range(tall[1] + 1):
            a = inner - b - c
            if 0 <= a <= tall[0]:
                number = cube * CUBE_BITS + numbers[0, a] + numbers[1, b] + numbers[2, c]
                if _holds(layers, layer, number):
                    end, heights[0], heights[1], heights[2] = number, a, b, c
    while layer and _holds(layers, layer - 1, end):
        layer -= 1

    # The line, last move first. It doubles as the stack of a depth-first search.
    line, length = np.empty(cards.size + len(tops), np.int64), 0
    # Many orders can put back the same cards. Forgetting one costs only time.
    recent = np.zeros(1 << RECENT_BITS, np.int64)

    while layer:
        # Put cards back until they make a whole run on this waste card, from heights of before.
        waste, run_ends, place, card = tops[layer - 1], length, 0, EMPTY_WASTE
        while not (
            _holds(layers, layer - 1, end) and (length == run_ends or takes[waste] >> card & 1)
        ):
            if place == places:  # A dead end: take the last card off again, and try the next.
                length -= 1
                place = line[length]
                heights[place] -= 1
                end -= numbers[place, heights[place] + 1] - numbers[place, heights[place]]
                if length > run_ends:
                    card = cards[line[length - 1], heights[line[length - 1]]]
            elif heights[place] < tall[place]:
                height = heights[place]
                earlier = end + numbers[place, height + 1] - numbers[place, height]
                under = cards[place, height + 1]
                key = (earlier * 16 + place) * 64 + layer
                slot = key * 0x2545F4914F6CDD1D >> 64 - RECENT_BITS & len(recent) - 1
                follows = length == run_ends or takes[under] >> card & 1
                if follows and _holds(layers, layer, earlier) and recent[slot] != key:
                    recent[slot], line[length] = key, place
                    heights[place] += 1
                    length, end, card, place = length + 1, earlier, under, 0
                    continue
            place += 1
        for index in range(run_ends, length):
            line[index] = grid.order[line[index]]
        layer -= 1
        if layer:
            line[length] = DRAW
            length += 1
    return line[:length][::-1]


@leaf
def _holds(layers: Ints, layer: int, number: int) -> bool:
    return bool(layers[layer, number >> 6] >> (number & 63) & 1)
