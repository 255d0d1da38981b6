"""The simple player: always the longest run on offer, with no thought for what comes after."""

from functools import cache

from golf_solitaire.game.cards import RANK_OF, RANKS
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position, Visible
from golf_solitaire.game.rules import TAKES


def longest_run(visible: Visible) -> tuple[Move, ...]:
    """The longest run; of equals, the one from the tallest columns, then the leftmost."""
    columns = [[RANK_OF[card] for card in column] for column in visible.columns]
    takes = TAKES[visible.rules]

    @cache
    def best(heights: tuple[int, ...], fits: tuple[int, ...]) -> tuple[int, int, tuple[Move, ...]]:
        """A run's length, the sum of the heights that it is played from, and its moves."""
        found: tuple[int, int, tuple[Move, ...]] = (0, 0, ())
        for index, height in enumerate(heights):
            if height and (rank := columns[index][height - 1]) in fits:
                after = (*heights[:index], height - 1, *heights[index + 1 :])
                length, tallness, moves = best(after, takes[rank])
                if (length + 1, tallness + height) > found[:2]:
                    found = (length + 1, tallness + height, (COLUMN_MOVES[index], *moves))
        return found

    fits = tuple(range(len(RANKS))) if visible.waste is None else takes[RANK_OF[visible.waste]]
    return best(tuple(map(len, columns)), fits)[2]


def play_out(position: Position) -> Position:
    """Where the simple player's game ends."""
    while not position.is_over:
        position = position.play(longest_run(position.visible) or DRAW)
    return position
