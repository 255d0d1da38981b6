"""A card is its rank, then its suit if that is known: "TC" is the ten of clubs, and "T" a ten."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CSHD"
ACE, QUEEN, KING = 0, 11, 12

# In the order that numbered deals are shuffled from.
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
_ONE_DECK = frozenset(DECK)

RANK_OF: dict[Card, int] = {card: RANKS.index(card[0]) for card in (*DECK, *RANKS)}
CARDS = frozenset(RANK_OF)

RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")


def a_rank(rank: int) -> str:
    """The rank with its article: "an 8", "a king"."""
    name = RANK_NAMES[rank]
    return f"an {name}" if name in ("ace", "8") else f"a {name}"


def fits_decks(cards: Sequence[Card], decks: int) -> bool:
    """Whether so many decks hold all these cards at once."""
    if len(_ONE_DECK.intersection(cards)) == len(cards):  # The usual case, and far quicker.
        return True
    # A card without a suit counts only towards its rank.
    copies = Counter(card for card in cards if card in _ONE_DECK).values()
    of_a_rank = Counter(card[0] for card in cards).values()
    return max(copies, default=0) <= decks and max(of_a_rank) <= len(SUITS) * decks


def rest_of_pack(cards: Sequence[Card], decks: int) -> list[Card]:
    """The other cards of so many decks. They have suits only if all of `cards` do."""
    if all(len(card) > 1 for card in cards):
        return list((Counter(DECK * decks) - Counter(cards)).elements())
    ranks = Counter(RANKS * len(SUITS) * decks) - Counter(card[0] for card in cards)
    return list(ranks.elements())
