"""One step of the sweep: from a set of column heights, add the ends of all the runs on one card."""

from typing import NamedTuple

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import EMPTY_WASTE, Ints
from golf_solitaire.engine.kernels.jit import helper, leaf, untagged
from golf_solitaire.engine.kernels.solver.cube import (
    CUBE_BYTES,
    LANES,
    Cube,
    filled,
    load,
    look_up,
    lower_a,
    lower_b,
    lower_c,
    mirrored,
    occupied,
    scratch,
    store,
)
from golf_solitaire.engine.kernels.solver.grid import (
    FEWEST_OUTER,
    HEIGHT_BITS,
    HEIGHT_MASK,
    INNER,
    NO_CARD,
    SHORT_STEPS,
    SIDE,
    Grid,
)
from golf_solitaire.engine.kernels.solver.sets import Heights

# A card is a rank, ANY, NO_CARD, or one of A, B and C. Those stand for whichever card an inner
# column offers, or last gave up, at each bit of a cube. ANY takes every card and goes on every one.
ANY = untagged(EMPTY_WASTE)
A, B, C = range(NO_CARD + 1, NO_CARD + 4)
CARDS = C + 1
FORWARD, BACKWARD = untagged(0), untagged(1)
# What a card adds to an offset into `fits`, when it is on top and when it is on offer.
TOP, OFFER = CARDS * CUBE_BYTES, CUBE_BYTES


class Search(NamedTuple):
    """A set of heights, and the tables by which it grows."""

    reached: Heights
    fits: Ints  # Cube [top * CARDS + card]: the inner heights at which `card` goes on `top`.
    outer: Ints  # [outer place, height]: the card on offer and the one last given up, as offsets.
    handed: Ints  # Cubes of runs that are on their way to another row.


@helper
def new_search(grid: Grid, takes: Ints, direction: int) -> Search:
    """A set of one: the full columns or, going BACKWARD, the empty ones.

    Putting cards back is the same game in a mirror: the columns are upside down, `takes` is
    transposed, and the whole array's bits are in reverse order.
    """
    backward = direction == BACKWARD
    tall, cards = grid.tall, np.empty_like(grid.cards)
    for place in range(len(tall)):
        for height in range(SIDE + 1):
            flipped = backward and 0 < height <= tall[place]
            cards[place, height] = grid.cards[
                place, tall[place] + 1 - height if flipped else height
            ]

    def at_height(place: int, height: int) -> Cube:
        if backward:
            return mirrored(load(grid.at_height, place * SIDE + tall[place] - height))
        return load(grid.at_height, place * SIDE + height)

    fits = np.zeros(CARDS * CARDS * LANES, np.int64)
    for top in range(NO_CARD):
        for card in range(NO_CARD):
            index = card * CARDS + top if backward else top * CARDS + card
            store(fits, index, filled(-((takes[top] | 1 << ANY) >> card & 1)))
    for place in range(INNER):
        for height in range(1, tall[place] + 1):
            offered = at_height(place, height)
            for top in range(NO_CARD):
                cube, source = top * CARDS + A + place, top * CARDS + cards[place, height]
                store(fits, cube, load(fits, cube) | offered & load(fits, source))
    for place in range(INNER):
        for height in range(1, tall[place] + 1):
            given_up = at_height(place, height - 1)
            for card in range(CARDS):
                cube, source = (A + place) * CARDS + card, cards[place, height] * CARDS + card
                store(fits, cube, load(fits, cube) | given_up & load(fits, source))

    outer = np.empty((len(tall) - INNER) * SIDE * 2, np.int64)
    for place in range(INNER, len(tall)):
        for height in range(SIDE):
            index = ((place - INNER) * SIDE + height) * 2
            outer[index] = cards[place, height] * OFFER
            outer[index + 1] = cards[place, height + 1] * TOP
    rows, row_size = len(grid.row_cards), (tall[INNER] + 1) * LANES
    reached, live_rows = np.zeros(rows * row_size, np.int64), np.zeros(rows, np.int64)
    store(
        reached,
        len(reached) // LANES - 1,
        at_height(0, tall[0]) & at_height(1, tall[1]) & at_height(2, tall[2]),
    )
    live_rows[-1] = True
    handed = np.zeros(grid.strides.sum() * row_size, np.int64)
    return Search(Heights(reached, live_rows), fits, outer, handed)


@leaf
def add_runs(grid: Grid, search: Search, opener: int, closer: int) -> None:
    """Add the end of every run that starts on the card `opener`, and that `closer` goes on."""
    outer = len(grid.tall) - INNER
    if outer == FEWEST_OUTER and grid.steps[0] == SHORT_STEPS[0]:
        # Numba compiles a copy for these constants, whose loops over the columns unroll.
        _add_runs(grid, search, opener, closer, FEWEST_OUTER, SHORT_STEPS)
    else:
        _add_runs(grid, search, opener, closer, outer, grid.steps)


@leaf
def _add_runs(
    grid: Grid, search: Search, opener: int, closer: int, outer: int, steps: tuple[int, int]
) -> None:
    """Playing an outer card leads to a cube with a lower number, so one pass downward is enough.

    In each cube, a, b, c and `runs` hold the runs whose last card came from each column. Those of
    d go straight on to the next cube, and the rest wait in `handed`. An empty column hands over
    nothing, which also clears the slot for its next use.
    """
    (reached, live_rows), fits, cards, handed = search
    side = grid.tall[INNER] + 1
    runs, offers, tops, slots = scratch(filled(0)), scratch(side), scratch(side), scratch(side)

    def on_outer(card: int, before: Cube) -> Cube:
        """Where `card` can be played on the opener or on an outer column's card."""
        playable = before & look_up(fits, opener * TOP + card)
        for column in range(outer - 1, -1, -1):
            playable = playable | runs[column] & look_up(fits, tops[column] + card)
        return playable

    def on_inner(card: int, a: Cube, b: Cube, c: Cube) -> Cube:
        playable = a & look_up(fits, A * TOP + card) | b & look_up(fits, B * TOP + card)
        return playable | c & look_up(fits, C * TOP + card)

    def turn_to(column: int, height: int) -> None:
        index = (column * SIDE + height) * 2
        offers[column], tops[column] = cards[np.uint64(index)], cards[np.uint64(index + 1)]

    def height_in(heights: int, column: int) -> int:
        return heights >> HEIGHT_BITS * (column - 1) & HEIGHT_MASK

    for row in range(len(live_rows) - 1, -1, -1):
        if not live_rows[np.uint64(row)]:
            continue
        heights, slot = grid.row_heights[np.uint64(row)], 0
        for column in range(1, outer):
            turn_to(column, height_in(heights, column))
            slots[column] = slot * side
            slot += grid.strides[column - 1] * (height_in(heights, column) + 1)
        runs[0], is_live = filled(0), False
        for height in range(side - 1, -1, -1):
            before = load(reached, row * side + height)
            here = before | runs[0]
            for column in range(1, outer):
                runs[column] = load(handed, slots[column] + height)
                here = here | runs[column]
            if not occupied(here):
                continue
            is_live = True
            turn_to(0, height)

            # x, y and z are the runs that a, b and c can go on to extend.
            x, y = on_outer(A * OFFER, before), on_outer(B * OFFER, before)
            z = on_outer(C * OFFER, before)
            a = b = c = filled(0)
            while True:
                for _ in range(3):  # Two more cards cost less than a mispredicted test.
                    x, y, z = lower_a(x, 1), lower_b(y, steps[0]), lower_c(z, steps[1])
                    a, b, c = a | x, b | y, c | z
                    x, y, z = (
                        on_inner(A * OFFER, x, y, z),
                        on_inner(B * OFFER, x, y, z),
                        on_inner(C * OFFER, x, y, z),
                    )
                if not occupied(x | y | z):
                    break

            if closer == ANY:
                ends = here | a | b | c
            else:
                ends = before | on_outer(closer * OFFER, filled(0))
                ends = ends | on_inner(closer * OFFER, a, b, c)
            store(reached, row * side + height, ends)
            d = on_outer(offers[0], before) | on_inner(offers[0], a, b, c)
            for column in range(1, outer):
                longer = on_outer(offers[column], before) | on_inner(offers[column], a, b, c)
                store(handed, slots[column] + height, longer)
            runs[0] = d
        live_rows[np.uint64(row)] = is_live
        for column in range(1, outer):
            if is_live and height_in(heights, column):
                live_rows[np.uint64(row - grid.strides[column - 1])] = True
