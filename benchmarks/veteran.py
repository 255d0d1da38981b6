"""Writes the export file of a player with a long past, for timing the page and the server.

Usage: python -m benchmarks.veteran veteran.json [--games 10000]
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from golf_solitaire.club.history import archive
from golf_solitaire.club.play import daily
from golf_solitaire.club.play.game import Game, Kind, new_game
from golf_solitaire.club.play.hole import HINT, RESIGN
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import HOLES, Round
from golf_solitaire.club.settings import Settings, Terms
from golf_solitaire.engine.solver import solve
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

FIRST_DAY = round(datetime(2022, 1, 1, 12, tzinfo=UTC).timestamp() * 1000)
DAY = 24 * 3600 * 1000
GAME = 5 * 60 * 1000


def veteran(games: int = 10_000) -> bytes:
    """Each day the daily deal and six casual games; every third day a round too."""
    random = Random(0)
    rounds: list[Round] = []
    played: list[Game] = []
    for game in _dealt(rounds, random):
        played.append(play(game, random))
        if len(played) == games:
            return archive.write(Settings(), rounds, played)
    raise AssertionError("The days do not run out")


def _dealt(rounds: list[Round], random: Random) -> Iterator[Game]:
    for day in count():
        times = count(FIRST_DAY + day * DAY, GAME)
        terms = Terms(random.choice(list(Rules)), 1, random.choice([Scoring.GOLF] * 7 + [*Scoring]))
        now = next(times)
        yield daily.new_daily(f"daily{day}", daily.local_day(now, 0), terms, 0, now)
        for number in range(6):
            game_id = f"day{day}game{number}"
            if random.random() < 0.1:
                game = _two_decks(random.randint(1, 3), terms._replace(decks=2))
                yield replace(game, id=game_id, started_at=next(times))
            else:
                yield new_game(game_id, Kind.CASUAL, random.randint(1, 10**7), terms, next(times))
        if day % 3 == 0:
            deals = tuple(random.sample(range(1, 10**7), HOLES))
            rounds.append(Round(f"round{day}", terms, False, deals, next(times)))
            yield from (rounds[-1].tee_off(hole, next(times)) for hole in range(1, HOLES + 1))


@cache
def _two_decks(deal: int, terms: Terms) -> Game:
    return new_game("", Kind.CASUAL, deal, terms, 0)


def play(game: Game, random: Random) -> Game:
    """Mostly any card that fits, and now and then the solver's line."""
    position, actions = game.start, [HINT] if random.random() < 0.3 else []
    if random.random() < 0.2:
        line = game.lines[0].split() if game.lines else solve(position).moves
        actions += line
        position = position.play(line)
    while legal := position.legal_moves:
        actions.append(random.choice(legal[:-1] or legal))
        position = position.play(actions[-1])
    if not position.is_won:
        actions.append(RESIGN)
    entries = (f"{action}@{2000 * number}" for number, action in enumerate(actions, 1))
    return replace(game, log=Log(" ".join(entries)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    options = parser.parse_args()
    options.file.write_bytes(veteran(options.games))
