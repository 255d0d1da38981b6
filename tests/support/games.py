"""Games made without a server."""

import re
from contextlib import contextmanager

import pytest

from golf_solitaire.club.play.game import Game, Kind, new_game
from golf_solitaire.club.settings import Terms
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.web.http import english

# Under classic rules, with one deck.
WINNABLE, BEST_OF_WINNABLE = 19, -4
UNWINNABLE, BEST_OF_UNWINNABLE = 24, 4


def terms(rules: str = "classic", decks: int = 1, scoring: str = "golf") -> Terms:
    return Terms(Rules(rules), decks, Scoring(scoring))


def casual(deal: int = WINNABLE, game_id: str = "game", **chosen: object) -> Game:
    return new_game(game_id, Kind.CASUAL, deal, terms(**chosen), now=0)


def played(game: Game, actions: str, now: int = 0) -> Game:
    for action in actions.split():
        game = game.ask("solver", now) if action == "hint" else game.act(action, now)
    return game


@contextmanager
def refusal(pattern: str):
    """Expects an error whose sentence in the API matches."""
    with pytest.raises(GolfError) as caught:
        yield
    assert re.search(pattern, english.of_error(caught.value))
