"""Finds the best line that plays whenever it can, from the leftmost column that will do."""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.jit import helper
from golf_solitaire.engine.kernels.solver.grid import Grid, bit_numbers
from golf_solitaire.engine.kernels.solver.sets import Layers, holds

RECENT_BITS = 10


@helper
def walk(grid: Grid, tops: Ints, takes: Ints, best_stops: Layers, line: Ints) -> int:
    """Fill `line` with a run on each of `tops`, and return its length.

    Layer n of `best_stops` is a mirrored set of the heights where a best line's run on `tops[n]`
    stops. Each run is a depth-first search that stops only if no longer run would do, and `line`
    is its stack.
    """
    tall, cards, numbers = grid.tall, grid.cards, bit_numbers(grid)
    places, heights = np.empty_like(tall), tall.copy()
    bit = best_stops.cubes.shape[1] * 64 - 1
    for place, height in enumerate(tall):
        places[grid.order[place]] = place
        bit -= numbers[place, height]
    # Many orders can play the same cards. Forgetting one costs only time.
    recent = np.zeros(1 << RECENT_BITS, np.int64)

    length = 0
    for drawn, waste in enumerate(tops):
        if drawn:
            line[length] = DRAW
            length += 1
        first, top, column = length, waste, 0
        while column < len(places) or not holds(best_stops, drawn, bit):
            if column == len(places):  # A dead end: put the last card back, and try the next.
                length -= 1
                column, top = line[length], waste
                place = places[column]
                heights[place] += 1
                bit -= numbers[place, heights[place]] - numbers[place, heights[place] - 1]
                if length > first:
                    place = places[line[length - 1]]
                    top = cards[place, heights[place] + 1]
            else:
                place = places[column]
                height = heights[place]
                if takes[top] >> cards[place, height] & 1:
                    later = bit + numbers[place, height] - numbers[place, height - 1]
                    key = (later * 16 + cards[place, height]) * 64 + drawn
                    slot = key * 0x2545F4914F6CDD1D >> 64 - RECENT_BITS & len(recent) - 1
                    if recent[slot] != key:
                        recent[slot], line[length] = key, column
                        heights[place] -= 1
                        length, bit, top, column = length + 1, later, cards[place, height], 0
                        continue
            column += 1
    return length
