"""Which rank takes which. The kernels and the page get this table and have no rule of their own."""

from enum import StrEnum
from typing import NoReturn

from golf_solitaire.game.cards import ACE, CARDS, KING, QUEEN, RANK_OF, RANKS, Card, a_rank
from golf_solitaire.game.errors import GolfError


class Rules(StrEnum):
    """The rule sets, which differ only in what happens at the king."""

    CLASSIC = "classic"
    QUEENS = "queens"
    WRAP = "wrap"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise GolfError(f"Unknown rules {value!r}: choose {', '.join(cls)}")


def _ranks_taken(rules: Rules, top: int) -> tuple[int, ...]:
    if rules is Rules.WRAP:
        return tuple(sorted(((top - 1) % len(RANKS), (top + 1) % len(RANKS))))
    if top == KING:
        return (QUEEN,) if rules is Rules.QUEENS else ()
    return (ACE + 1,) if top == ACE else (top - 1, top + 1)


# TAKES[rules][top] holds the ranks that may be played on a waste card of rank `top`.
TAKES: dict[Rules, tuple[tuple[int, ...], ...]] = {
    rules: tuple(_ranks_taken(rules, top) for top in range(len(RANKS))) for rules in Rules
}


def _cards_taken(rules: Rules) -> dict[Card | None, frozenset[Card]]:
    by_rank = [frozenset(c for c in RANK_OF if RANK_OF[c] in taken) for taken in TAKES[rules]]
    return {None: CARDS} | {top: by_rank[rank] for top, rank in RANK_OF.items()}


# The same table by card: FITS[rules][waste] holds the cards that may be played on `waste`.
FITS = {rules: _cards_taken(rules) for rules in Rules}


def what_fits(rules: Rules, top: int) -> str:
    """Why a card was refused, as a sentence about what the waste card does take."""
    taken = TAKES[rules][top]
    if not taken:
        return f"Nothing goes on {a_rank(top)}"
    return f"Only {' or '.join(map(a_rank, taken))} goes on {a_rank(top)}"
