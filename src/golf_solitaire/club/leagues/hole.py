"""A league's hole: sealed while its day lasts, and afterwards a game like any other."""

from datetime import date
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from golf_solitaire.club.leagues.league import League
from golf_solitaire.club.play.game import Game, Instant, Kind
from golf_solitaire.club.play.hole import RESIGN, Status
from golf_solitaire.club.refusals import require
from golf_solitaire.club.settings import Terms
from golf_solitaire.engine.solver import best_score
from golf_solitaire.game.cards import DECK, Card
from golf_solitaire.game.deals import lay_out
from golf_solitaire.game.position import COLUMN_MOVES, DRAW
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

SECRET_BITS = 128


class SealedHole(NamedTuple):
    id: str
    day: date
    closes_at: Instant
    rules: Rules
    cards: tuple[Card, ...]
    best: int

    def tee_off(self, game_id: str, now: Instant) -> Game:
        terms = Terms(self.rules, 1, Scoring.GOLF)
        return Game(game_id, Kind.LEAGUE, None, terms, self.cards, now, self.best)


def seal(hole_id: str, league: League, day: date, secret: int) -> SealedHole:
    """The first winnable shuffle that the secret gives. Its face-up cards betray no others."""
    shuffles = (_shuffled(f"{secret} {attempt}") for attempt in count())
    scored = ((cards, best_score(lay_out(cards, league.rules))) for cards in shuffles)
    cards, best = next((cards, best) for cards, best in scored if best <= 0)
    return SealedHole(hole_id, day, league.end_of(day), league.rules, cards, best)


def act(game: Game, action: str, version: int, now: Instant) -> Game:
    """A request that is sent twice is stale the second time, so it cannot burn a card."""
    require(version == game.version, "stale", version=version)
    require(action in (*COLUMN_MOVES, DRAW, RESIGN), "one_try")
    return game.act(action, now)


def is_finished(game: Game) -> bool:
    """With no undo, a stuck hole is over."""
    return game.hole.status is not Status.PLAYING


def closed(game: Game) -> Game:
    """Scored as it stands, and dated by its last move."""
    return game.act(RESIGN, game.summary.acted_at) if game.summary.is_open else game


def _shuffled(key: str) -> tuple[Card, ...]:
    return tuple(sorted(DECK, key=lambda card: sha256(f"{key} {card}".encode()).digest()))
