"""A number that tells whether a device holds what the server holds.

It is the sum of a mark for each game and round, and one for the drills, so a write keeps it up
without reading the rest. The sums are stored: a change to the marks needs a migration.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.play.game import Game
from golf_solitaire.club.play.rounds import Round

# Small enough that JavaScript adds two of them exactly.
MODULUS = 2**48


def marks(
    games: Iterable[Game] = (), rounds: Iterable[Round] = (), drills: Sequence[Drill] = ()
) -> dict[tuple[str, str], int]:
    """By the kind of thing and its id."""
    found = {("game", game.id): _of_game(game) for game in games}
    found |= {("round", one.id): _mark(one.id, *one.deals, int(one.abandoned)) for one in rounds}
    if drills:
        found["drills", ""] = _mark(*(f"{d.position} {d.answered_at} {d.step}" for d in drills))
    return found


def total(numbers: Iterable[int]) -> int:
    return sum(numbers) % MODULUS


def of_family(copies: Sequence[Copy]) -> int:
    games = (game for copy in copies for game in copy.games)
    return total(marks(games, (copy.round for copy in copies if copy.round)).values())


def _of_game(game: Game) -> int:
    play = " ".join(game.cards), game.log.text, "\n".join(game.lines)
    return _mark(game.id, game.started_at, *play, int(game.aided), game.grade)


def _mark(*fields: object) -> int:
    return int(sha256(" ".join(map(str, fields)).encode()).hexdigest(), 16) % MODULUS
