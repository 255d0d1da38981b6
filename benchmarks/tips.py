"""What each tip is worth: the strokes a hole that it saves the simple player.

    python -m benchmarks.tips [DEALS]

The deals begin at 2,000,001. Choose rules and weights on others, so that luck cannot flatter them.
"""

import sys
from functools import cache

import numpy as np

from golf_solitaire import Rules
from golf_solitaire.engine.native.ranges import openings
from golf_solitaire.game.cards import ACE, KING, QUEEN
from golf_solitaire.players import HARD_CARD, UNREACHED_CARD
from golf_solitaire.study import habits
from golf_solitaire.study.habits import cards, hard_cards, tallness, unreached_cards, variety

FIRST, BATCH = 2_000_001, 5000


def simple(stops):
    return cards(stops), tallness(stops)


def longest(stops):
    return [cards(stops)]


def any_run(stops):
    """Played to its end, but chosen at random."""
    return stops.fitting.any(axis=1), np.random.default_rng(1).random(len(stops.game))


def passing_up_lone_cards(stops):
    before = cards(stops)[stops.game]  # The first stops are each game's, with nothing played.
    return before - cards(stops) == 1, *simple(stops)


def adding(cost, weight):
    return lambda stops: (cards(stops) + weight * cost(stops).astype(int), tallness(stops))


def on_equal_runs(cost):
    return lambda stops: (cards(stops), cost(stops), tallness(stops))


def free_without_neighbour(stops):
    return -stops.takes[stops.ranks(), stops.ranks(1)].sum(axis=1, where=stops.heights > 1)


def cards_over_kings_and_aces(stops):
    cover = (depth * np.isin(stops.ranks(depth), (ACE, KING)) for depth in range(1, 5))
    return sum(cover).sum(axis=1)


def spent_queens_and_twos(stops):
    needed = stops.left[:, [KING, ACE]]
    return np.maximum(needed - stops.left[:, [QUEEN, ACE + 1]], 0).sum(axis=1)


def stranded_cards(stops):
    return (stops.left * (stops.takers(stops.left + stops.unseen[stops.game]) == 0)).sum(axis=1)


# Each tip's rule, and the player that it is set against.
TIPS = {
    "Take the longest run, against any run": (longest, any_run),
    "Of equal runs, take from the tall columns": (simple, longest),
    "Play even a lone card, against drawing past it": (simple, passing_up_lone_cards),
    "A card that goes on one rank only counts five": (adding(hard_cards, HARD_CARD), simple),
    "Each different rank left free counts one": (adding(variety, -1), simple),
    "A card that goes on no card of the stock counts two more": (
        adding(unreached_cards, UNREACHED_CARD),
        simple,
    ),
    "Those three together: `tips`": (habits.tips, simple),
    "Of equal runs, free cards that have a neighbour behind them": (
        on_equal_runs(free_without_neighbour),
        simple,
    ),
    "Of equal runs, dig towards kings and aces": (on_equal_runs(cards_over_kings_and_aces), simple),
    "Of equal runs, end on a king": (on_equal_runs(lambda stops: stops.top != KING), simple),
    "Keep a queen for each king and a 2 for each ace": (adding(spent_queens_and_twos, 2), simple),
    "Never take the last card that another can go on": (adding(stranded_cards, 2), simple),
}


def main(size):
    deals = range(FIRST, FIRST + size)
    batches = [deals[first : first + BATCH] for first in range(0, size, BATCH)]
    dealt = {rules: [openings(batch, rules, 1) for batch in batches] for rules in Rules}

    @cache
    def scores(habit, rules):
        return np.concatenate([habits.scores(batch, habit) for batch in dealt[rules]])

    print(f"| Tip | {' | '.join(Rules)} |\n| --- |{' ---: |' * len(Rules)}")
    error = 0
    for tip, (habit, against) in TIPS.items():
        saved = [scores(against, rules) - scores(habit, rules) for rules in Rules]
        error = max(error, *(each.std() / size**0.5 for each in saved))
        print(f"| {tip} | {' | '.join(f'{each.mean():z.2f}' for each in saved)} |", flush=True)
    print(f"The largest standard error is {error:.3f}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
