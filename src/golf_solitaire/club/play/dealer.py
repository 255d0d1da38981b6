"""Choosing deals."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from golf_solitaire.club.settings import Level, Terms
from golf_solitaire.engine.grades import Grade, find_deal, grade
from golf_solitaire.engine.solver import proves_winnable
from golf_solitaire.game.deals import deal

# Short enough to read out to a friend.
LAST_RANDOM_DEAL = 9_999_999


class Chance(NamedTuple):
    """The randomness that a command is handed."""

    id: Callable[[], str]
    deal: Callable[[], int]  # from 1 to LAST_RANDOM_DEAL


def is_winnable(number: int, terms: Terms) -> bool:
    return proves_winnable(deal(number, terms.rules, terms.decks))


def grade_of(number: int, terms: Terms) -> Grade:
    return grade(deal(number, terms.rules, terms.decks))


def random_deals(
    terms: Terms, winnable_only: bool, level: Level | None, chance: Chance
) -> Iterator[int]:
    """Deal numbers, no two alike."""
    seen: set[int] = set()
    while True:
        number = chance.deal()
        if level:
            number = find_deal(level, terms.rules, terms.decks, number)
        if number not in seen and (level or not winnable_only or is_winnable(number, terms)):
            seen.add(number)
            yield number
