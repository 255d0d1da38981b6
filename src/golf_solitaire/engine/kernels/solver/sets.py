"""Sets of column heights, with a bit for each vector where `grid.py` puts it.

A search that goes backward keeps its set mirrored: the whole array's bits are in reverse order.
"""

from typing import NamedTuple

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.jit import helper, leaf
from golf_solitaire.engine.kernels.solver.cube import filled, load, mirrored, occupied, store
from golf_solitaire.engine.kernels.solver.grid import INNER, SIDE, Grid

MOST_INNER = INNER * SIDE - 1


class Heights(NamedTuple):
    cubes: Ints
    live_rows: Ints  # 1 for each row that may hold anything, and 0 for the rest.


class Layers(NamedTuple):
    """A copy of a set for each waste card. The cubes of a row that is not live are undefined."""

    cubes: Ints
    live_rows: Ints


@helper
def layer_of(layers: Layers, drawn: int) -> Heights:
    return Heights(layers.cubes[drawn], layers.live_rows[drawn])


@leaf
def copy(grid: Grid, source: Heights, target: Heights) -> None:
    side = grid.tall[INNER] + 1
    for row, is_live in enumerate(source.live_rows):
        target.live_rows[row] = is_live
        if is_live:
            for cube in range(row * side, (row + 1) * side):
                store(target.cubes, cube, load(source.cubes, cube))


@leaf
def fewest_cards(grid: Grid, heights: Heights, fewest: int) -> int:
    """The fewest cards of any member, if that is less than `fewest`."""
    side = grid.tall[INNER] + 1
    for row, cards in enumerate(grid.row_cards):
        if cards < fewest * heights.live_rows[row]:  # One branch is easier to predict than two.
            for height in range(min(side, fewest - cards)):
                outer, here = cards + height, load(heights.cubes, row * side + height)
                while outer < fewest and occupied(
                    here & load(grid.at_most, min(fewest - outer - 1, MOST_INNER))
                ):
                    fewest -= 1
    return fewest


@leaf
def fill_with_goal(grid: Grid, heights: Heights, goal: int) -> None:
    """Make a mirrored set of all the heights with no more than `goal` cards."""
    side, rows = grid.tall[INNER] + 1, len(grid.row_cards)
    for row in range(rows):
        spare = goal - grid.row_cards[rows - 1 - row]
        if spare >= 0 or heights.live_rows[row]:
            heights.live_rows[row] = spare >= 0
            for height in range(side):
                inner = min(spare - height, MOST_INNER)
                ends = mirrored(load(grid.at_most, inner)) if inner >= 0 else filled(0)
                store(heights.cubes, (row + 1) * side - 1 - height, ends)


@leaf
def intersect(grid: Grid, heights: Heights, opposite: Heights) -> bool:
    """Keep only what a set of the opposite direction also holds. Returns whether any is left."""
    side, rows, any_left = grid.tall[INNER] + 1, len(grid.row_cards), False
    for row in range(rows):
        if not heights.live_rows[row]:
            continue
        left = filled(0)
        for cube in range(row * side, (row + 1) * side):
            shared = filled(0)
            if opposite.live_rows[rows - 1 - row]:
                other = mirrored(load(opposite.cubes, rows * side - 1 - cube))
                shared = load(heights.cubes, cube) & other
            store(heights.cubes, cube, shared)
            left = left | shared
        heights.live_rows[row] = occupied(left)
        any_left |= occupied(left)
    return any_left


@leaf
def holds(layers: Layers, drawn: int, bit: int) -> bool:
    word = bit >> 6
    row = word * layers.live_rows.shape[1] // layers.cubes.shape[1]
    return bool(layers.live_rows[drawn, row] and layers.cubes[drawn, word] >> (bit & 63) & 1)
