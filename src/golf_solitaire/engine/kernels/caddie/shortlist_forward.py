"""Draws up the shortlist: for each number of draws left, the heights that good play may reach.

Probability flows forward under a soft version of the quick model's play, in which a run stops at
each place in proportion to a weight. The boards whose absence would cost most are kept.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.stops import (
    CARDS_SHIFT,
    HEIGHTS,
    TOP,
    Runs,
    key_of,
    list_stops,
    list_stops_together,
    playable,
    played,
)
from golf_solitaire.engine.kernels.core.views import RANKS, Costs, Values
from golf_solitaire.engine.kernels.jit import kernel, leaf, portable

# A level's first rows stand for giving up with that many cards left. Its boards follow.
ENDINGS = 64
# A board has about 36 stops, but some deals have many times that. There is room for this many a
# board in one level, and for this many links a board in all levels together.
STOPS_PER_BOARD, LINKS_PER_BOARD = 150, 60
# The most stops that are listed from one move, and from one batch.
MOVE_STOPS, BATCH_STOPS = 20_000, 60_000
# Room for the number of a column.
SLOT_BITS = 4
# The runs of this many boards are followed together.
BATCH = 64
_TINY = np.float32(1e-30)


class Guide(NamedTuple):
    """What the quick model says of the level that is being drawn up."""

    costs: Costs  # [key]: of drawing from there
    endings: Costs  # [cards left]: of giving up
    weights: Values  # [cost]: how likely play is to choose a stop of that cost


class Level(NamedTuple):
    """The boards that are about to draw, with the same number of draws left."""

    boards: Ints
    chances: Values


class Work(NamedTuple):
    """Room that each level uses in turn."""

    stops: Ints
    sources: NDArray[np.uint32]  # [stop]: its board, and in SLOT_BITS its run's first column
    reached: Ints  # the boards that have some chance
    chances: NDArray[np.float32]  # [key]
    rows: NDArray[np.uint16]  # [key]: its row in the level, or 0


class Links(NamedTuple):
    """For the boards of every level in turn, the rows of the next level that each can stop on."""

    choices: NDArray[np.uint16]  # [board, kind]: a bit for each column that can be played on it
    # [board, slot]: in `rows`, where each column's runs begin, then staying put, then the end.
    starts: NDArray[np.int32]
    rows: NDArray[np.uint16]


@portable
def work_for(boards: int, keys: int) -> Work:
    return Work(
        np.empty(boards * STOPS_PER_BOARD, np.int64),
        np.empty(boards * STOPS_PER_BOARD, np.uint32),
        np.empty(keys + 1, np.int64),
        np.zeros(keys, np.float32),
        np.zeros(keys, np.uint16),
    )


@portable
def links_for(levels: int, boards: int, width: int, kinds: int) -> Links:
    return Links(
        np.empty((levels * boards, kinds), np.uint16),
        np.empty((levels * boards, width + 2), np.int32),
        np.empty(levels * boards * LINKS_PER_BOARD, np.uint16),
    )


@kernel
def seed(runs: Runs, board: int, guide: Guide, work: Work, reached: int) -> int:
    """Share a chance of 1 among the stops from `board`. Returns how many are reached."""
    stops = work.stops[: list_stops(runs, board, work.stops, 0, MOVE_STOPS)]
    total = 0.0
    for stop in stops:
        total += guide.weights[guide.costs[key_of(stop)]]
    for stop in stops:
        key = key_of(stop)
        work.reached[reached] = stop
        reached += work.chances[key] == 0
        work.chances[key] += guide.weights[guide.costs[key]] / total + _TINY
    return reached


@kernel
def spread(
    runs: Runs,
    level: Level,
    takes: Ints,
    ranks: Ints,
    copies: Ints,
    guide: Guide,
    work: Work,
    links: Links,
    done: int,
) -> tuple[int, int]:
    """Draw a card on each board, follow every run, and fill in its choices, after `done` boards.

    Returns how many stops there are, and how many boards they reach.
    """
    (costs, _, weights), (stops, sources, boards, chances, _) = guide, work
    width, unseen = len(runs.plays) // HEIGHTS, copies.sum()
    choices, linked = links.choices[done:], _linked(links, done)
    # Each stop may need a link, and so does staying put on each board that is still to come.
    room = min(len(stops), len(links.rows) - linked - len(choices)) - 1
    queue = np.empty((2 * BATCH_STOPS + 2, 2), np.int64)
    likes, shares = np.empty(BATCH_STOPS), np.empty(BATCH << SLOT_BITS)
    # [rank]: the kinds of card that take it. There are at most two, and RANKS stands for none.
    takers, by_kind = np.full((TOP + 1, 2), RANKS, np.uint8), np.empty(RANKS + 1)
    for rank in range(RANKS):
        for kind in range(len(ranks)):
            if takes[ranks[kind]] >> rank & 1:
                takers[rank, 0], takers[rank, 1] = kind, takers[rank, 0]
    count = reached = 0
    for first in range(0, len(level.boards), BATCH):
        batch, start, waiting = level.boards[first : first + BATCH], count, 0
        # The runs that start from a column are the same whichever card let them start.
        for index, board in enumerate(batch):
            wanted = 0
            for kind in range(len(ranks)):
                choices[first + index, kind] = playable(runs, board & ~TOP | ranks[kind])
                wanted |= choices[first + index, kind]
            for column in range(width):
                source = first + index << SLOT_BITS | column
                queue[waiting, 0], queue[waiting, 1] = board, source << 9 | 1 << column
                waiting += wanted >> column & 1
        # The first boards tend to have the most runs, so they may borrow a quarter of the room.
        share_of_room = room * (first + len(batch)) // len(level.boards)
        limit = min(start + BATCH_STOPS, (room + 3 * share_of_room) // 4)
        count = list_stops_together(runs, queue, waiting, stops, sources, count, limit)

        # Each source's total weight, which then gives way to the chance for each unit of it.
        shares[:] = 0
        for stop in range(start, count):
            like = weights[costs[key_of(stops[np.uint64(stop)])]]
            likes[np.uint64(stop - start)] = like
            shares[sources[np.uint64(stop)] & len(shares) - 1] += like
        for index, board in enumerate(batch):
            key, slots = key_of(board), index << SLOT_BITS
            staying, stayed = weights[costs[key]], 0.0
            chance = level.chances[first + index] / unseen
            by_kind[:] = staying  # Likewise for each kind of card.
            for column in range(width):
                rank = played(runs, board, column) & TOP
                by_kind[takers[rank, 0]] += shares[slots + column]
                by_kind[takers[rank, 1]] += shares[slots + column]
            for kind in range(len(ranks)):
                by_kind[kind] = chance * copies[kind] / by_kind[kind]
                stayed += by_kind[kind]
            by_kind[RANKS] = 0
            for column in range(width):
                rank = played(runs, board, column) & TOP
                shares[slots + column] = by_kind[takers[rank, 0]] + by_kind[takers[rank, 1]]
            boards[reached] = board
            reached += chances[key] == 0
            chances[key] += np.float32(stayed * staying) + _TINY
        for stop in range(start, count):
            board = boards[np.uint64(reached)] = stops[np.uint64(stop)]
            share = shares[sources[np.uint64(stop)] & len(shares) - 1]
            reached += chances[key_of(board)] == 0
            chances[key_of(board)] += np.float32(share * likes[np.uint64(stop - start)]) + _TINY
    return count, reached


@kernel
def select(reached: int, room: int, guide: Guide, work: Work) -> Level:
    """At most `room` of the boards reached: those that would lose most if they had to give up."""
    boards, chances = work.reached[:reached], work.chances
    # A positive float's leading bits rise with it, in steps of about a twentieth.
    losses, counts = np.empty(reached, np.float32), np.zeros(1 << 12, np.int64)
    for index, board in enumerate(boards):
        key = key_of(board)
        loss = np.int64(guide.endings[board >> CARDS_SHIFT]) - np.int64(guide.costs[key])
        losses[index] = chances[key] * max(loss, 0)
        counts[_bucket(losses[index])] += 1
    least, kept = len(counts) - 1, 0
    while least > 1 and kept + counts[least] < room:
        least, kept = least - 1, kept + counts[least]
    spare = min(room - kept, counts[least])
    level = Level(np.empty(kept + spare, np.int64), np.empty(kept + spare))
    kept = 0
    for index, board in enumerate(boards):
        bucket, key = _bucket(losses[index]), key_of(board)
        if bucket > least or (bucket == least and spare):
            spare -= bucket == least
            level.boards[kept], level.chances[kept] = board, chances[key]
            kept += 1
        chances[key] = 0
    return level


@leaf
def _bucket(loss: np.float32) -> int:
    return int(np.float32(loss).view(np.int32) >> 19)


@kernel
def link(
    level: Level,
    following: Level,
    count: int,
    guide: Guide,
    work: Work,
    links: Links,
    start: int,
) -> None:
    """Link the stops that `spread` found to the rows that were kept, after `start` boards."""
    (stops, sources, _, _, row_of), (_, starts, rows), endings = work, links, guide.endings
    width = starts.shape[1] - 2
    for index, board in enumerate(following.boards):
        row_of[key_of(board)] = ENDINGS + index
    # For each source: how many stops are listed, and the fewest cards of those off and on the list.
    ends = np.zeros(len(level.boards) << SLOT_BITS, np.int32)
    fewest = np.full((len(ends), 2), len(endings) - 1, np.uint8)
    listed = 0
    for stop in range(count):
        board, source = stops[np.uint64(stop)], sources[np.uint64(stop)]
        row = row_of[key_of(board)]
        is_listed = np.uint8(row != 0)
        fewest[source, is_listed] = min(fewest[source, is_listed], board >> CARDS_SHIFT)
        ends[source] += is_listed
        stops[np.uint64(listed)], sources[np.uint64(listed)] = row, source
        listed += is_listed  # type: ignore[assignment]

    at = _linked(links, start)
    for index, board in enumerate(level.boards):
        cards = board >> CARDS_SHIFT
        for column in range(width):
            source = index << SLOT_BITS | column
            # Giving up is worth a link only if it can do better than staying or any listed stop.
            starts[start + index, column], rows[at] = at, fewest[source, 0]
            at += endings[fewest[source, 0]] < endings[min(cards, fewest[source, 1])]
            at, ends[source] = at + ends[source], at
        starts[start + index, width], starts[start + index, width + 1] = at, at + 1
        rows[at] = row_of[key_of(board)] or cards
        at += 1
    for stop in range(listed):
        source = sources[np.uint64(stop)]
        rows[np.uint32(ends[source])] = stops[np.uint64(stop)]
        ends[source] += 1
    for board in following.boards:
        row_of[key_of(board)] = 0


@leaf
def _linked(links: Links, boards: int) -> int:
    """How many links the first boards have."""
    count: int = links.starts[boards - 1, -1] if boards else 0
    return count
