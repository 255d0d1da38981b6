"""Checksums, by which a device tells whether it holds what the server holds.

Each game and round has one, and the drills have one between them. A family's checksum is the sum
of those of its games and rounds, and a player's *digest* is the sum of everything. A write can
therefore update the digest without reading the player's other games. Digests are stored, so a
change to a checksum needs a migration.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.play.game import Game
from golf_solitaire.club.play.rounds import Round

# Small enough that JavaScript can add two checksums exactly.
MODULUS = 2**48


def total(
    games: Iterable[Game] = (), rounds: Iterable[Round] = (), drills: Sequence[Drill] = ()
) -> int:
    """The sum of the checksums of everything given."""
    found = [*map(_of_game, games), *(_hash(r.id, *r.deals, int(r.abandoned)) for r in rounds)]
    if drills:
        found.append(_hash(*(f"{d.position} {d.answered_at} {d.step}" for d in drills)))
    return sum(found) % MODULUS


def of_family(copies: Sequence[Copy]) -> int:
    games = (game for copy in copies for game in copy.games)
    return total(games, (copy.round for copy in copies if copy.round))


def _of_game(game: Game) -> int:
    play = " ".join(game.cards), game.log.text, "\n".join(game.lines)
    return _hash(game.id, game.started_at, *play, int(game.aided), game.grade)


def _hash(*fields: object) -> int:
    return int(sha256(" ".join(map(str, fields)).encode()).hexdigest(), 16)
