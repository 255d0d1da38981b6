"""A beam search, for two decks, whose 8**9 height vectors are too many to sweep.

A layer for each stock card holds the most promising column heights from which that card is drawn.
Layers stay in the order of their lines, plays before draws, so the first line to reach a state
is also the one that a hint should prefer.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import DRAW, Ints
from golf_solitaire.engine.kernels.jit import helper, kernel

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


class Tree(NamedTuple):
    """Every line followed so far. Node 0 is the position, which needs no move."""

    parents: NDArray[np.int32]
    moves: NDArray[np.int8]


class Layer(NamedTuple):
    states: Ints
    nodes: Ints  # Where the line to each state ends.


@kernel
def search(
    columns: Ints, heights: Ints, tops: Ints, takes: Ints, widths: Ints, any_win: bool, line: Ints
) -> tuple[int, int, int]:
    """The best of several beams, since a wider one can lose a line that a narrower one kept.

    Fills `line` to the end of the game. Returns its score, a floor that no line scores less than,
    and its length. With `any_win`, the first win is enough.
    """
    score, floor, length = NO_SCORE, 1 - len(tops), 0
    found = np.empty(len(line), np.int64)
    for width in widths:
        moves, passed_over = _beam(columns, heights, tops, takes, width, found)
        moves, reached = _finish(columns, heights, tops, takes, found, moves)
        if reached <= score:
            score, length = reached, moves
            for index in range(length):
                line[index] = found[index]
        floor = max(floor, min(passed_over, reached))
        if score == floor or (any_win and score <= 0):
            break
    return score, floor, length


@helper
def _beam(
    columns: Ints, heights: Ints, tops: Ints, takes: Ints, width: int, line: Ints
) -> tuple[int, int]:
    """Fill `line` from a beam of `width` states.

    Returns its length, and the least that any line which was passed over could score.
    """
    budget = width * NODES_PER_STATE
    tree = Tree(np.empty(len(tops) * budget, np.int32), np.empty(len(tops) * budget, np.int8))
    slots = 1
    while slots <= 3 * budget:
        slots *= 2
    seen = np.empty(slots, np.int32)
    stops = Layer(np.empty(budget, np.int64), np.empty(budget, np.int64))
    kept = Layer(np.zeros(width, np.int64), np.zeros(width, np.int64))
    costs, bounds = np.empty(budget, np.int16), np.empty(budget, np.int64)
    in_stock = np.zeros(RANKS, np.int64)
    for top in tops[1:]:
        in_stock[top] += 1
    for column in range(len(heights)):
        kept.states[0] |= heights[column] << HEIGHT_BITS * column
    size, floor, held = 0, NO_SCORE, 1

    for drawn, top in enumerate(tops):
        left, limit = len(tops) - 1 - drawn, size + budget
        seen[:] = UNUSED
        layer = Layer(kept.states[:held], kept.nodes[:held])
        count, size = _follow_runs(layer, top, columns, takes, tree, size, limit, seen, stops)
        if size == limit:
            floor = min(floor, -left)
        if not left or not stops.states[:count].all():
            break
        _judge(stops.states[:count], columns, takes, in_stock, costs, bounds)
        held, dropped = _keep_cheapest(stops, costs[:count], bounds, kept)
        floor = min(floor, dropped)
        in_stock[tops[drawn + 1]] -= 1

    fewest, end = NO_SCORE, 0
    for stop in range(count):
        cards_left = 0
        for column in range(len(heights)):
            cards_left += stops.states[stop] >> HEIGHT_BITS * column & HEIGHT_MASK
        if cards_left < fewest:
            fewest, end = cards_left, stops.nodes[stop]
    length, node = 0, end
    while node:
        length, node = length + 1, tree.parents[node]
    for index in range(length - 1, -1, -1):
        line[index], end = tree.moves[end], tree.parents[end]
    return length, floor


@helper
def _keep_cheapest(
    stops: Layer, costs: NDArray[np.int16], bounds: Ints, kept: Layer
) -> tuple[int, int]:
    """Copy as many stops as fit, in their order. Returns how many, and the rest's least bound."""
    highest = 0
    for cost in costs:
        highest = max(highest, cost)
    with_cost = np.zeros(highest + 1, np.int64)
    for cost in costs:
        with_cost[cost] += 1
    dearest, room = 0, len(kept.states)
    while dearest < highest and with_cost[dearest] < room:
        room -= with_cost[dearest]
        dearest += 1
    held, floor = 0, NO_SCORE
    for stop, cost in enumerate(costs):
        if cost < dearest or (cost == dearest and room):
            room -= cost == dearest
            kept.states[held], kept.nodes[held] = stops.states[stop], stops.nodes[stop]
            held += 1
        else:
            floor = min(floor, bounds[stop])
    return held, floor


@helper
def _finish(
    columns: Ints, start: Ints, tops: Ints, takes: Ints, line: Ints, length: int
) -> tuple[int, int]:
    """Play on to the end, as the budget can run out in mid-run. Returns the length and score."""
    heights, cards_left = start.copy(), start.sum()
    top, drawn, played = tops[0], 0, 0
    while cards_left:
        move = line[played] if played < length else DRAW
        for column in range(len(heights) - 1 if played >= length else -1, -1, -1):
            if heights[column] and takes[top] >> columns[column, heights[column] - 1] & 1:
                move = column
        if move != DRAW:
            heights[move] -= 1
            top, cards_left = columns[move, heights[move]], cards_left - 1
        elif drawn + 1 < len(tops):
            drawn += 1
            top = tops[drawn]
        else:
            break
        line[played] = move
        played += 1
    return played, cards_left if cards_left else drawn + 1 - len(tops)


@helper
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


@helper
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
