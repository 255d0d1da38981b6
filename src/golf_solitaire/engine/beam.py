"""A beam search, for two decks, whose 8**9 height vectors are too many to sweep.

A layer for each stock card holds the most promising column heights from which that card is drawn.
Layers stay in the order of their lines, plays before draws, so the first line to reach a state
is also the one that a hint should prefer.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.jit import helper, kernel
from golf_solitaire.engine.ranks import DRAW, Ints, Ranks

RANKS = 13
HEIGHT_BITS, HEIGHT_MASK = 3, 0b111  # A state packs the heights of all its columns.
COUNT_BITS, COUNT_MASK = 4, 0b1111  # Likewise the number of cards of each rank.
ABOUT_TO_DRAW = 15  # In place of a top card's rank.
UNUSED = -1
NO_SCORE = 1000

# A layer may visit this many nodes for each state that it is allowed to keep.
NODES_PER_STATE = 16
# A state's cost is its squared heights plus this for each stranded card. Tuned on deals 1001-1100.
STRANDED_COST = 96


class Found(NamedTuple):
    line: list[int]  # Columns from 0, and DRAW.
    floor: int  # No line that the search passed over scores less.


class Tree(NamedTuple):
    """Every line followed so far. Node 0 is the position, which needs no move."""

    parents: NDArray[np.int32]
    moves: NDArray[np.int8]


class Layer(NamedTuple):
    states: Ints
    nodes: Ints  # Where the line to each state ends.


def search(position: Ranks, width: int) -> Found:
    """The best line within a beam of `width` states."""
    (columns,), heights, (tops,), takes = position
    shifts = HEIGHT_BITS * np.arange(len(heights))
    budget = width * NODES_PER_STATE
    tree = Tree(np.empty(len(tops) * budget, np.int32), np.empty(len(tops) * budget, np.int8))
    seen = np.empty(1 << (3 * budget).bit_length(), np.int32)
    stops = Layer(np.empty(budget, np.int64), np.empty(budget, np.int64))
    layer = Layer(np.array([(heights << shifts).sum()]), np.array([0]))
    size, floor = 0, NO_SCORE

    for drawn, top in enumerate(tops):
        stock, limit = tops[drawn + 1 :], size + budget
        seen.fill(UNUSED)
        count, size = _follow_runs(layer, top, columns, takes, tree, size, limit, seen, stops)
        if size == limit:
            floor = min(floor, -len(stock))
        states, nodes = stops.states[:count], stops.nodes[:count]
        if not len(stock) or not states.all():
            break
        costs, bounds = np.empty(count, np.int16), np.empty(count, np.int64)
        _judge(states, columns, takes, np.bincount(stock, minlength=RANKS), costs, bounds)
        kept = np.zeros(count, np.bool_)
        kept[np.argsort(costs, kind="stable")[:width]] = True
        floor = min(floor, int(bounds[~kept].min(initial=NO_SCORE)))
        layer = Layer(states[kept], nodes[kept])

    cards_left = (states[:, None] >> shifts & HEIGHT_MASK).sum(axis=1)
    node, line = nodes[cards_left.argmin()], []
    while node:
        line.append(int(tree.moves[node]))
        node = tree.parents[node]
    return Found(line[::-1], floor)


@kernel
def _follow_runs(
    layer: Layer,
    top: int,
    columns: Ints,
    takes: Ints,
    tree: Tree,
    size: int,
    limit: int,
    seen: NDArray[np.int32],
    stops: Layer,
) -> tuple[int, int]:
    """Turn `top` in each state of `layer`, and list in `stops` everywhere that a run can stop.

    Returns how many stops there are, and the tree's new size, which never passes `limit`.
    """
    parents, moves = tree
    count = 0
    for index in range(len(layer.states)):
        if size == limit:
            break
        parents[size], moves[size] = layer.nodes[index], DRAW
        root = node = size
        size += 1
        state, fits, column = layer.states[index], takes[top], 0
        while True:
            if column < len(columns):
                height = state >> HEIGHT_BITS * column & HEIGHT_MASK
                if height and size < limit and fits >> columns[column, height - 1] & 1:
                    rank, after = columns[column, height - 1], state - (1 << HEIGHT_BITS * column)
                    if _is_new(seen, after, rank):
                        parents[size], moves[size] = node, column
                        state, fits, node, column = after, takes[rank], size, 0
                        size += 1
                        continue
                column += 1
                continue
            if _is_new(seen, state, ABOUT_TO_DRAW):
                stops.states[count], stops.nodes[count] = state, node
                count += 1
            if node == root:
                break
            # Take the last card back, and go on with the columns to its right.
            state += 1 << HEIGHT_BITS * moves[node]
            column, node = moves[node] + 1, parents[node]
            last = moves[node]
            if node == root:
                fits = takes[top]
            else:
                fits = takes[columns[last, state >> HEIGHT_BITS * last & HEIGHT_MASK]]
    return count, size


@helper
def _is_new(seen: NDArray[np.int32], state: int, top: int) -> bool:
    """Add to an open-addressed set, which holds whole keys and so never mistakes one."""
    key, mask = state << 4 | top, len(seen) - 1
    slot = key * 0x2545F491 >> 24 & mask
    while seen[slot] != UNUSED:
        if seen[slot] == key:
            return False
        slot = slot + 1 & mask
    seen[slot] = key
    return True


@kernel
def _judge(
    states: Ints, columns: Ints, takes: Ints, in_stock: Ints, costs: NDArray[np.int16], bounds: Ints
) -> None:
    """For states that are about to draw: how unpromising each is, and the least it could score."""
    clear_at_once = 1
    for count in in_stock:
        clear_at_once -= count
    for index, state in enumerate(states):
        squares = in_columns = 0
        for column in range(len(columns)):
            height = state >> HEIGHT_BITS * column & HEIGHT_MASK
            squares += height * height
            for row in range(height):
                in_columns += 1 << COUNT_BITS * columns[column, row]
        stranded = _stranded(in_columns, in_stock, takes)
        costs[index] = squares + STRANDED_COST * stranded
        bounds[index] = stranded if stranded else clear_at_once


@helper
def _stranded(in_columns: int, in_stock: Ints, takes: Ints) -> int:
    """How many column cards must stay, given that each needs its own card to be played on.

    Going up the ranks and using the rank below first is a maximum matching on a path. Where kings
    and aces connect, that link uses up neither, which can only lower the count.
    """

    def supply(rank: int) -> int:
        return (in_columns >> COUNT_BITS * rank & COUNT_MASK) + int(in_stock[rank])

    stranded = used_here = used_below = 0
    for rank in range(RANKS):
        below, above = (rank - 1) % RANKS, (rank + 1) % RANKS
        waiting = in_columns >> COUNT_BITS * rank & COUNT_MASK
        if takes[below] >> rank & 1:
            waiting -= min(waiting, supply(below) - used_below)
        used_above = min(waiting, supply(above)) if takes[above] >> rank & 1 else 0
        stranded += waiting - used_above
        used_below, used_here = used_here, used_above
    return stranded
