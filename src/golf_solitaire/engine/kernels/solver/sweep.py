"""The exact best score of a one-deck position.

Drawing is always allowed, so the column heights that can be reached only accumulate as the stock
goes by. The sweep keeps that set, a bit for each vector of heights, and for each waste card in turn
adds the ends of all the runs that start on it.

The set is largest at the end, where most of it is hopeless. So near the end a second, small search
goes backward from a good score. If the two meet, only the heights where they do need go on.
"""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.jit import helper, kernel, leaf
from golf_solitaire.engine.kernels.solver.cube import LANES, filled, load, mirrored, occupied, store
from golf_solitaire.engine.kernels.solver.grid import INNER, SIDE, Grid, grid_of
from golf_solitaire.engine.kernels.solver.retrace import retrace
from golf_solitaire.engine.kernels.solver.runs import (
    ANY,
    BACKWARD,
    FORWARD,
    Search,
    add_runs,
    new_search,
)

MOST_INNER = INNER * SIDE - 1
# Search back over this many waste cards, once a line leaves no more than this many cards.
# They change only the speed.
CARDS_BACK, NEAR = 3, 5


@kernel
def fill_scores(columns: Ints, heights: Ints, tops: Ints, takes: Ints, scores: Ints) -> None:
    no_layers = np.empty((0, 0), np.int64)
    for index in range(len(scores)):
        grid = grid_of(columns[index], heights, tops[index], takes)
        scores[index] = _sweep(grid, tops[index], takes, no_layers)[0]


@kernel
def best_line(columns: Ints, heights: Ints, tops: Ints, takes: Ints, line: Ints) -> tuple[int, int]:
    """Fill `line` to the end of the game. Returns the best score, and the line's length."""
    grid = grid_of(columns, heights, tops, takes)
    cubes = len(grid.row_cards) * (grid.tall[INNER] + 1)
    layers = np.empty((len(tops) + 1, cubes * LANES), np.int64)
    score, cube = _sweep(grid, tops, takes, layers)
    length, undrawn = 0, len(tops) - 1
    for move in retrace(grid, tops, takes, layers, score, cube):
        line[length] = move
        length, undrawn = length + 1, undrawn - (move == DRAW)
    for _ in range(undrawn if score > 0 else 0):  # A lost game is over when the stock is empty.
        line[length] = DRAW
        length += 1
    return score, length


@helper
def _sweep(grid: Grid, tops: Ints, takes: Ints, layers: Ints) -> tuple[int, int]:
    """The best score and a cube that has it. Any `layers` keep each set on the way."""
    ahead, behind = new_search(grid, takes, FORWARD), new_search(grid, takes, BACKWARD)
    reached, cubes = ahead.reached, len(ahead.reached) // LANES

    def keep(layer: int) -> None:
        if len(layers):
            kept = layers[layer]
            for cube in range(cubes):
                store(kept, cube, load(reached, cube))

    keep(0)
    met = False
    for drawn, top in enumerate(tops):
        if takes[top]:
            add_runs(grid, ahead, top, ANY)
        keep(drawn + 1)
        (fewest, cube), left = _fewest_cards(grid, ahead), len(tops) - 1 - drawn
        if not fewest:
            return -left, cube
        if left and fewest <= NEAR and not met:
            goal = 0 if left > CARDS_BACK else max(0, fewest - left + 1)
            met = _narrow(grid, ahead, behind, tops[drawn + 1 :][:CARDS_BACK], goal)
    return fewest, cube


@leaf
def _fewest_cards(grid: Grid, search: Search) -> tuple[int, int]:
    """The fewest cards of any heights in the set, and a cube that has them."""
    side = grid.tall[INNER] + 1
    fewest, best_cube = grid.tall.sum() + 1, 0
    for row, cards in enumerate(grid.row_cards):
        for height in range(min(side, fewest - cards) if search.live_rows[row] else 0):
            outer, here = cards + height, load(search.reached, row * side + height)
            while outer < fewest and occupied(
                here & load(grid.at_most, min(fewest - outer - 1, MOST_INNER))
            ):
                fewest, best_cube = fewest - 1, row * side + height
    return fewest, best_cube


@leaf
def _narrow(grid: Grid, ahead: Search, behind: Search, tops: Ints, goal: int) -> bool:
    """Keep only the heights from which runs on `tops` can leave `goal` cards, if there are any.

    The best line then passes through one of them, so the best score is unchanged.
    """
    side, rows = grid.tall[INNER] + 1, len(grid.row_cards)
    last = rows * side - 1
    for row, cards in enumerate(grid.row_cards):
        if cards <= goal or behind.live_rows[rows - 1 - row]:
            behind.live_rows[rows - 1 - row] = cards <= goal
            for height in range(side):
                inner = min(goal - cards - height, MOST_INNER)
                ends = mirrored(load(grid.at_most, inner)) if inner >= 0 else filled(0)
                store(behind.reached, last - row * side - height, ends)
    for index in range(len(tops) - 1, -1, -1):
        add_runs(grid, behind, ANY, tops[index])

    shared = filled(0)
    for row in range(rows):
        if ahead.live_rows[row] and behind.live_rows[rows - 1 - row]:
            for cube in range(row * side, (row + 1) * side):
                back = mirrored(load(behind.reached, last - cube))
                shared = shared | load(ahead.reached, cube) & back
    if not occupied(shared):
        return False
    for cube in range(last + 1):
        back = mirrored(load(behind.reached, last - cube))
        store(ahead.reached, cube, load(ahead.reached, cube) & back)
    return True
