"""A beam search, for positions with too many states to sweep.

One layer per stock card holds the most promising column heights from which that card is drawn.
Layers stay in the order of their lines, plays before draws, so the first line to reach a state
is also the one that a hint should prefer.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.jit import kernel
from golf_solitaire.engine.ranks import Ints, Ranks

RANK_COUNT = 13
DRAW = -1
HEIGHT_BITS = 3
COUNT_BITS = 4
ABOUT_TO_DRAW = 15  # In place of a top card's rank.
NO_SCORE = 1000

# A layer may visit this many states for each one that it keeps.
VISITS_PER_STATE = 40

# What makes a state unpromising. Tuned on deals 1001 to 1400.
CARD_COST, HEIGHT_COST, UNMATCHED_COST = 8, 1, 24


class Found(NamedTuple):
    line: list[int]  # Columns from 0, or DRAW.
    floor: int  # No line that the search passed over scores less.


def search(position: Ranks, width: int) -> Found:
    """The best line within a beam of `width` states."""
    (columns,), heights, (tops,), takes = position
    visits = width * VISITS_PER_STATE
    # The tree of lines: how each visited state was reached.
    parents = np.empty(len(tops) * (visits + 1), np.int32)
    moves = np.empty(len(parents), np.int8)
    seen = np.empty(1 << (3 * visits).bit_length(), np.int32)
    # A row per state: its packed heights, its node in the tree, its cost and its lower bound.
    layer = np.empty((width, 4), np.int64)
    reached = np.empty((visits + 1, 4), np.int64)
    path = np.empty((heights.sum() + 1, 4), np.int64)

    layer[0, :2] = sum(int(h) << HEIGHT_BITS * c for c, h in enumerate(heights)), 0
    states, floor = layer[:1], NO_SCORE
    for drawn, top in enumerate(tops):
        stock = tops[drawn + 1 :]
        seen.fill(-1)
        first = drawn * (visits + 1)
        count, complete = _runs(
            states, top, columns, takes, seen, path, parents, moves, first, visits, reached
        )
        if not complete:
            floor = min(floor, -len(stock))
        ends = reached[:count]
        _judge(ends, columns, takes, np.bincount(stock, minlength=RANK_COUNT))
        if not len(stock) or not ends[:, 0].all():
            break
        keep = np.zeros(count, np.bool_)
        keep[np.argsort(ends[:, 2].astype(np.int16), kind="stable")[:width]] = True
        floor = min(floor, int(ends[~keep, 3].min(initial=NO_SCORE)))
        states = ends[keep]

    cards_left = sum(ends[:, 0] >> HEIGHT_BITS * c & 7 for c in range(len(heights)))
    node, line = ends[np.argmin(cards_left), 1], []
    while node:
        line.append(int(moves[node]))
        node = parents[node]
    return Found(line[::-1], floor)


@kernel
def _runs(
    states: Ints,
    top: int,
    columns: Ints,
    takes: Ints,
    seen: NDArray[np.int32],
    path: Ints,
    parents: NDArray[np.int32],
    moves: NDArray[np.int8],
    first: int,
    visits: int,
    reached: Ints,
) -> tuple[int, bool]:
    """Turn `top` on each state and follow every run, listing in `reached` where they can stop.

    Returns how many there are, and whether `visits` sufficed to find them all.
    """
    count, node = 0, first
    for state in range(len(states)):
        if node >= first + visits:
            break
        parents[node], moves[node] = states[state, 1], DRAW
        # A row per card of the run so far: heights, top rank, node, next column to try.
        path[0, 0], path[0, 1], path[0, 2], path[0, 3] = states[state, 0], top, node, 0
        node += 1
        depth = 0
        while depth >= 0:
            heights, fits, here = path[depth, 0], takes[path[depth, 1]], path[depth, 2]
            for column in range(path[depth, 3], len(columns)):
                height = heights >> HEIGHT_BITS * column & 7
                if height == 0 or not fits >> columns[column, height - 1] & 1:
                    continue
                rank, after = columns[column, height - 1], heights - (1 << HEIGHT_BITS * column)
                if node < first + visits and _is_new(seen, after, rank):
                    parents[node], moves[node] = here, column
                    path[depth, 3] = column + 1
                    depth += 1
                    path[depth, 0], path[depth, 1] = after, rank
                    path[depth, 2], path[depth, 3] = node, 0
                    node += 1
                    break
            else:
                if _is_new(seen, heights, ABOUT_TO_DRAW):
                    reached[count, 0], reached[count, 1] = heights, here
                    count += 1
                depth -= 1
    return count, node < first + visits


@kernel
def _is_new(seen: NDArray[np.int32], heights: int, top: int) -> bool:
    """Add a state to an open-addressed set, which holds whole keys and so never confuses two."""
    key = heights << 4 | top
    slot = key * 0x2545F491 >> 24 & len(seen) - 1
    while seen[slot] >= 0:
        if seen[slot] == key:
            return False
        slot = slot + 1 & len(seen) - 1
    seen[slot] = key
    return True


@kernel
def _judge(states: Ints, columns: Ints, takes: Ints, stock_counts: Ints) -> None:
    """Fill in the cost and the lower bound of states that are about to draw."""
    best_clear = 1 - stock_counts.sum()
    for state in range(len(states)):
        cost = counts = 0
        for column in range(len(columns)):
            height = states[state, 0] >> HEIGHT_BITS * column & 7
            cost += height * (CARD_COST + HEIGHT_COST * height)
            for row in range(height):
                counts += 1 << COUNT_BITS * columns[column, row]
        stranded = _unmatched(counts, stock_counts, takes)
        states[state, 2] = cost + UNMATCHED_COST * stranded
        states[state, 3] = stranded if stranded else best_clear


@kernel
def _unmatched(counts: int, stock_counts: Ints, takes: Ints) -> int:
    """How many column cards must stay, given that each needs its own card to be played on.

    Going up the ranks and using the rank below first is a maximum matching on a path. Where
    kings and aces connect, that link is not charged to either, which only weakens the bound.
    """
    unmatched = used = used_below = 0
    for rank in range(RANK_COUNT):
        below, above = (rank - 1) % RANK_COUNT, (rank + 1) % RANK_COUNT
        waiting = counts >> COUNT_BITS * rank & 15
        if takes[below] >> rank & 1:
            spare = (counts >> COUNT_BITS * below & 15) + stock_counts[below] - used_below
            waiting -= min(waiting, spare)
        used_below, used = used, 0
        if takes[above] >> rank & 1:
            used = min(waiting, (counts >> COUNT_BITS * above & 15) + stock_counts[above])
        unmatched += waiting - used
    return unmatched
