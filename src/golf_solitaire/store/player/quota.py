"""A player's *weight* is the number of bytes that count against their quota.

It is never less than the size of their export, so any export fits the quota when it is imported.
"""

import json

from golf_solitaire.club.coach.drills import MAX_DRILLS
from golf_solitaire.club.history.lists import Lists
from golf_solitaire.club.play.game import Game

# The most bytes that each takes in an export, apart from a game's cards, log and lines.
SETTINGS, _GAME, _ROUND = 4096, 400, 450
DRILLS = 180 * MAX_DRILLS


def lists_weight(lists: Lists) -> int:
    return len(json.dumps(lists)) if lists else 0


def weight(game: Game) -> int:
    """A game's size in bytes. The first hole of a round also pays for the round."""
    lines = sum(len(line) + 3 for line in game.lines)
    text = 3 * len(game.cards) + len(game.log.text) + lines
    return _GAME + text + (_ROUND if game.hole_number == 1 else 0)
