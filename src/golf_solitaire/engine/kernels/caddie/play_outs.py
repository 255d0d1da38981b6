"""Odds for two decks, while they are too large for the shortlist.

Each move is played out on many shuffles of the unseen cards, always taking the longest run.
"""

import math

import numpy as np

from golf_solitaire.engine.kernels.core.chance import roll
from golf_solitaire.engine.kernels.core.ranks import Ints
from golf_solitaire.engine.kernels.core.stops import (
    CARDS_SHIFT,
    KEY_SHIFT,
    TOP,
    Runs,
    board_after,
    by_tallness,
    least_stop,
    runs_of,
)
from golf_solitaire.engine.kernels.core.views import RANKS, Values, Views, legal_moves, no_values
from golf_solitaire.engine.kernels.jit import kernel, portable

SHUFFLES = 2048
# Neighbouring ranks can offer millions of runs. These bound the stops that are tried on one waste
# card, and over all the shuffles for one move, which may therefore get fewer of them.
STOPS_PER_RUN = 500
STOPS_PER_MOVE = 600_000
_SLOTS = 32_749  # a prime


@portable
def play_out_values(views: Views, to_win: bool) -> tuple[Values, Values, Values]:
    """For the first view: each move's mean, its standard error, and its worst result."""
    runs = runs_of(views.cards, views.takes, by_tallness(views.cards))
    values, errors, worst = no_values(views)[0], no_values(views)[0], no_values(views)[0]
    for move in legal_moves(views, 0):
        board = board_after(runs, views.heights[0], move)
        values[move], errors[move], worst[move], _ = play_out(runs, board, views.unseen[0], to_win)
    return values, errors, worst


@kernel
def play_out(runs: Runs, start: int, unseen: Ints, to_win: bool) -> tuple[float, float, int, int]:
    """The mean result, its standard error, the worst score, and the games that the budget allowed.

    Every call meets the same shuffles, so that luck cancels when moves are compared.
    """
    stock, stops, draws = np.empty(unseen.sum(), np.int64), np.empty(STOPS_PER_RUN, np.int64), 0
    # Games often meet the same board, so each slot keeps the last one and where its run stopped.
    answered = np.full((_SLOTS, 2), -1, np.int64)
    games = tried = total = squares = 0
    worst, random = -len(stock), 1
    while games < SHUFFLES and tried <= STOPS_PER_MOVE:
        draws = 0
        for rank in range(RANKS):
            for _ in range(unseen[rank]):
                stock[draws] = rank
                draws += 1
        for left in range(draws, 0, -1):  # Each card takes its turn to be drawn first.
            random, pick = roll(random, left)
            pick = games % draws if left == draws else pick
            stock[left - 1], stock[pick] = stock[pick], stock[left - 1]

        board, left = start, draws
        while True:
            slot = (board & (1 << KEY_SHIFT) - 1) % _SLOTS
            if answered[slot, 0] != board:
                answered[slot, 1], count = least_stop(runs, board, stops)
                answered[slot, 0], tried = board, tried + count - 1
            board = answered[slot, 1]
            if not board >> CARDS_SHIFT or not left:
                break
            left -= 1
            board = board & ~TOP | stock[left]

        score = board >> CARDS_SHIFT or -left
        result = int(score <= 0) if to_win else score
        games, total, squares = games + 1, total + result, squares + result * result
        worst = max(worst, score)
    return total / games, math.sqrt((games * squares - total * total) / games) / games, worst, games
