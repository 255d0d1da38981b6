"""Choosing deals."""

from collections.abc import Iterator
from random import Random

from golf_solitaire.club.settings import Terms
from golf_solitaire.engine.solver import proves_winnable
from golf_solitaire.game.deals import deal

# Short enough to read out to a friend.
LAST_RANDOM_DEAL = 9_999_999


def is_winnable(number: int, terms: Terms) -> bool:
    return proves_winnable(deal(number, terms.rules, terms.decks))


def random_deals(terms: Terms, winnable_only: bool, random: Random) -> Iterator[int]:
    """Deal numbers, no two alike."""
    seen: set[int] = set()
    while True:
        number = random.randint(1, LAST_RANDOM_DEAL)
        if number not in seen and (not winnable_only or is_winnable(number, terms)):
            seen.add(number)
            yield number
