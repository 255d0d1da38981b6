"""A card is two characters, rank then suit: "TC" is the ten of clubs."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CSHD"
ACE, QUEEN, KING = 0, 11, 12

# In the order that numbered deals are shuffled from.
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK_OF: dict[Card, int] = {card: RANKS.index(card[0]) for card in DECK}

RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")


def a_rank(rank: int) -> str:
    """The rank with its article: "an 8", "a king"."""
    name = RANK_NAMES[rank]
    return f"an {name}" if name in ("ace", "8") else f"a {name}"
