from functools import cache

import numpy as np
import pytest

from golf_solitaire import Rules, deal, players
from golf_solitaire.engine.native.ranges import openings, simple_scores
from golf_solitaire.engine.simple import simple_line


@cache
def longest_run(position):
    """Its length, the heights that it is played from, and its end. `max` keeps the leftmost."""
    runs = [(0, 0, position)]
    for move in position.legal_moves:
        if move != "d":
            length, heights, end = longest_run(position.play(move))
            runs.append((length + 1, heights + len(position.columns[int(move) - 1]), end))
    return max(runs, key=lambda run: run[:2])


def play_simply(position):
    while not position.is_over:
        length, _, end = longest_run(position)
        position = end if length else position.play("d")
    longest_run.cache_clear()
    return position.score


@pytest.mark.parametrize(("decks", "deals"), [(1, range(1, 101)), (2, range(1, 11))])
@pytest.mark.parametrize("rules", Rules)
def test_the_kernel_plays_as_the_player_is_described(rules, decks, deals):
    expected = [play_simply(deal(number, rules, decks)) for number in deals]
    assert simple_scores(openings(deals, rules, decks)) == expected
    starts = [deal(number, rules, decks) for number in deals]
    assert [start.play(simple_line(start)).score for start in starts] == expected


@pytest.mark.parametrize("options", [{}, {"decks": 2}, {"layout": "10x4", "start": "empty"}])
def test_the_player_of_one_move_follows_the_kernels_line(options):
    for number in range(1, 21):
        position = deal(number, "wrap", **options)
        for move in simple_line(position):
            assert players.simple(position.visible) == move
            position = position.play(move)


@pytest.mark.parametrize(
    ("rules", "cleared", "mean"), [("classic", 124, 8.69), ("wrap", 2393, 2.22)]
)
def test_strength_over_ten_thousand_deals(rules, cleared, mean):
    scores = np.array(simple_scores(openings(range(1, 10_001), Rules(rules), 1)))
    assert ((scores <= 0).sum(), round(scores.mean(), 2)) == (cleared, mean)
