"""What a player's data weighs. It is never less than their export, which can so be imported."""

from golf_solitaire.club.coach.drills import MAX_DRILLS
from golf_solitaire.club.play.game import Game

# The most that these take in an export, beyond what `weight` counts by the letter.
SETTINGS, _GAME, _ROUND = 4096, 400, 450
DRILLS = 180 * MAX_DRILLS


def weight(game: Game) -> int:
    """In bytes. A round is weighed with its first hole."""
    lines = sum(len(line) + 3 for line in game.lines)
    text = 3 * len(game.cards) + len(game.log.text) + lines
    return _GAME + text + (_ROUND if game.hole_number == 1 else 0)
