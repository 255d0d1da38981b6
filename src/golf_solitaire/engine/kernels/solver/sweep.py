"""The exact best score of a one-deck position, and a line that reaches it.

Drawing is always allowed, so the column heights that can be reached only accumulate as the stock
goes by. The sweep keeps that set, a bit for each vector of heights, and for each waste card in turn
adds the ends of all the runs that start on it.

The set is largest at the end, where most of it is hopeless. So near the end a second, small search
goes backward from a good score. If the two meet, only the heights where they do need go on.
"""

import numpy as np

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.jit import helper, kernel, leaf
from golf_solitaire.engine.kernels.solver import sets
from golf_solitaire.engine.kernels.solver.grid import Grid, grid_of
from golf_solitaire.engine.kernels.solver.runs import (
    ANY,
    BACKWARD,
    FORWARD,
    Search,
    add_runs,
    new_search,
)
from golf_solitaire.engine.kernels.solver.sets import Layers, layer_of
from golf_solitaire.engine.kernels.solver.walk import walk

# Search back over this many waste cards, once a line leaves no more than this many cards.
# They change only the speed, and were tuned on deals 3001-4000.
CARDS_BACK, NEAR = 4, 5


@kernel
def fill_scores(columns: Ints, heights: Ints, tops: Ints, takes: Ints, scores: Ints) -> None:
    no_layers = Layers(np.empty((0, 0), np.int64), np.empty((0, 0), np.int64))
    for index in range(len(scores)):
        grid = grid_of(columns[index], heights, tops[index], takes)
        ahead, behind = new_search(grid, takes, FORWARD), new_search(grid, takes, BACKWARD)
        scores[index] = _sweep(grid, tops[index], takes, ahead, behind, no_layers)


@kernel
def best_line(columns: Ints, heights: Ints, tops: Ints, takes: Ints, line: Ints) -> tuple[int, int]:
    """Fill `line` to the end of the game. Returns the best score, and the line's length.

    A second sweep goes backward from that score, and keeps only what the first one reached. That
    leaves the heights that best lines pass through, among which the line can choose to play.
    """
    grid = grid_of(columns, heights, tops, takes)
    ahead, behind = new_search(grid, takes, FORWARD), new_search(grid, takes, BACKWARD)
    layers = Layers(
        np.empty((len(tops), len(ahead.reached.cubes)), np.int64),
        np.empty((len(tops), len(grid.row_cards)), np.int64),
    )
    score = _sweep(grid, tops, takes, ahead, behind, layers)
    used = len(tops) + min(score, 0)
    sets.fill_with_goal(grid, behind.reached, max(score, 0))
    for drawn in range(used - 1, -1, -1):
        sets.intersect(grid, behind.reached, layer_of(layers, drawn))
        sets.copy(grid, behind.reached, layer_of(layers, drawn))
        if drawn and takes[tops[drawn]]:
            add_runs(grid, behind, ANY, tops[drawn])
    return score, walk(grid, tops[:used], takes, layers, line)


@helper
def _sweep(
    grid: Grid, tops: Ints, takes: Ints, ahead: Search, behind: Search, layers: Layers
) -> int:
    """The best score. Any `layers` keep the set after each waste card."""
    fewest, met = int(grid.tall.sum()), False
    for drawn, top in enumerate(tops):
        if takes[top]:
            add_runs(grid, ahead, top, ANY)
        if len(layers.cubes):
            sets.copy(grid, ahead.reached, layer_of(layers, drawn))
        fewest, left = sets.fewest_cards(grid, ahead.reached, fewest), len(tops) - 1 - drawn
        if not fewest:
            return -left
        if left and fewest <= NEAR and not met:
            goal = min(fewest, max(0, CARDS_BACK + 1 - left))
            met = _narrow(grid, ahead, behind, tops[drawn + 1 :][:CARDS_BACK], takes, goal)
    return fewest


@leaf
def _narrow(grid: Grid, ahead: Search, behind: Search, tops: Ints, takes: Ints, goal: int) -> bool:
    """Keep only the heights from which runs on `tops` can leave `goal` cards, if there are any.

    Every best line then passes through one of them.
    """
    sets.fill_with_goal(grid, behind.reached, goal)
    for top in tops[::-1]:
        if takes[top]:
            add_runs(grid, behind, ANY, top)
    met = sets.intersect(grid, behind.reached, ahead.reached)
    if met:
        sets.intersect(grid, ahead.reached, behind.reached)
    return met
