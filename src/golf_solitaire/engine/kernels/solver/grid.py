"""Where the sweep keeps each vector of column heights: a bit in an array of cubes.

A cube holds every height of three inner columns. Its four lanes tell the odd heights of b and c
from the even ones, so that no bit is ever carried from lane to lane: heights a, b and c are bit
`a + b // 2 * step_b + c // 2 * step_c` of lane `b % 2 + c % 2 * 2`.

The other columns are outer. The first, d, numbers the cubes of a row, and the rest number the rows.
"""

from typing import NamedTuple

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.jit import helper
from golf_solitaire.engine.kernels.solver.cube import CUBE_BITS, LANES, load, store

INNER, FEWEST_OUTER = 3, 4
SIDE = 8  # A column's heights: 0 to 7.
HEIGHT_BITS, HEIGHT_MASK = 3, SIDE - 1
NO_CARD = 14  # After the ranks and the empty waste.

# A cube takes three columns of up to SHORT cards. Of taller ones it takes two, and c is empty.
SHORT, SHORT_STEPS, TALL_STEPS = 5, (6, 18), (8, 32)

# How to choose the inner columns: fitted to the work done on deals 1001-2800.
BASE_SUPPORT, STOCK_SUPPORT, TOP_SUPPORT = 0.56, 0.4, 0.18
LATER_DRAW, DEEPER_CARD, LINK_COST = 0.865, 0.67, 0.077
SHORTNESS_COST = 100


class Grid(NamedTuple):
    """A place is a column's turn among a, b, c, d and the rest. Spare places are empty."""

    order: Ints  # [place]: the column.
    tall: Ints  # [place]: its height.
    cards: Ints  # [place, height]: the card on offer.
    steps: tuple[int, int]  # step_b and step_c.
    strides: Ints  # [place past d]: the rows that one of its cards adds.
    row_heights: Ints  # [row]: the heights past d, packed.
    row_cards: Ints  # [row]: their sum.
    at_height: Ints  # Cube [inner place * SIDE + height]: the bits with that height.
    at_most: Ints  # Cube [count]: the bits with no more inner cards than that.


@helper
def grid_of(columns: Ints, heights: Ints, tops: Ints, takes: Ints) -> Grid:
    is_short = True
    for height in heights:
        is_short &= height <= SHORT
    places = max(len(heights) + (not is_short), INNER + FEWEST_OUTER)
    order = _arranged(columns, heights, tops, takes, places, is_short)
    tall, cards = np.empty(places, np.int64), np.empty((places, SIDE + 1), np.int64)
    for place, column in enumerate(order):
        tall[place] = heights[column] if column < len(heights) else 0
        for height in range(SIDE + 1):
            has_card = 0 < height <= tall[place]
            cards[place, height] = columns[column, height - 1] if has_card else NO_CARD

    strides, rows = np.empty(places - INNER - 1, np.int64), 1
    for index in range(len(strides)):
        strides[index] = rows
        rows *= tall[INNER + 1 + index] + 1
    row_heights, row_cards = np.zeros(rows, np.int64), np.zeros(rows, np.int64)
    for index, stride in enumerate(strides):
        for row in range(stride, stride * (tall[INNER + 1 + index] + 1)):
            row_heights[row] = row_heights[row - stride] + (1 << HEIGHT_BITS * index)
            row_cards[row] = row_cards[row - stride] + 1

    steps = SHORT_STEPS if is_short else TALL_STEPS
    at_height = np.zeros(INNER * SIDE * LANES, np.int64)
    at_most = np.zeros(INNER * SIDE * LANES, np.int64)
    for c in range(tall[2] + 1):
        for b in range(tall[1] + 1):
            for a in range(tall[0] + 1):
                lane, bit = b % 2 + c % 2 * 2, 1 << a + b // 2 * steps[0] + c // 2 * steps[1]
                for cube in (a, SIDE + b, 2 * SIDE + c):
                    at_height[cube * LANES + lane] |= bit
                at_most[(a + b + c) * LANES + lane] |= bit
    for count in range(1, INNER * SIDE):
        store(at_most, count, load(at_most, count) | load(at_most, count - 1))
    return Grid(order, tall, cards, steps, strides, row_heights, row_cards, at_height, at_most)


@helper
def bit_numbers(grid: Grid) -> Ints:
    """[place, height]: a vector's bit is the sum of these, counting through the whole array."""
    numbers = np.empty((len(grid.tall), SIDE), np.int64)
    for height in range(SIDE):
        numbers[0, height] = height
        numbers[1, height] = height // 2 * grid.steps[0] + height % 2 * 64
        numbers[2, height] = height // 2 * grid.steps[1] + height % 2 * 128
        numbers[INNER, height] = height * CUBE_BITS
        for index, stride in enumerate(grid.strides):
            numbers[INNER + 1 + index, height] = (
                height * CUBE_BITS * (grid.tall[INNER] + 1) * stride
            )
    return numbers


@helper
def _arranged(
    columns: Ints, heights: Ints, tops: Ints, takes: Ints, places: int, is_short: bool
) -> Ints:
    """The columns in the order that is likely to make the least work.

    The inner ones are tall and easy to dig into, which leaves few cubes to visit, and have few
    cards that go on one another, which keeps the runs within a cube short.
    """
    support, weight = np.full(NO_CARD, BASE_SUPPORT), STOCK_SUPPORT
    for top in tops:
        for rank in range(NO_CARD):
            support[rank] += weight * (takes[top] >> rank & 1)
        weight *= LATER_DRAW
    for column, height in enumerate(heights):
        for rank in range(NO_CARD if height else 0):
            support[rank] += TOP_SUPPORT * (takes[columns[column, height - 1]] >> rank & 1)

    costs, links = np.zeros(places), np.zeros((places, places), np.int64)
    for column, height in enumerate(heights):
        weight, fits = 1.0, 0
        for row in range(height - 1, -1, -1):
            rank = columns[column, row]
            costs[column] += weight * (1 - (fits >> rank & 1)) / support[rank] - SHORTNESS_COST
            weight, fits = weight * DEEPER_CARD, takes[rank]
            for other in range(column):
                for other_row in range(heights[other]):
                    links[column, other] += fits >> columns[other, other_row] & 1

    order, least = np.empty(places, np.int64), np.inf
    for c in range(0 if is_short else places - 1, places):
        for b in range(c):
            for a in range(b):
                linked = links[c, b] + links[c, a] + links[b, a]
                cost = costs[a] + costs[b] + costs[c] + LINK_COST * linked
                if cost < least:
                    least, order[0], order[1], order[2] = cost, a, b, c
    for place in range(places):
        if place >= INNER:
            order[place] = costs.argmin()
        costs[order[place]] = np.inf
    return order
