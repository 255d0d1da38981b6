"""Best play with the stock hidden, worked out slowly in fractions, and positions to try it on."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from golf_solitaire.game.cards import DECK
from golf_solitaire.game.position import DRAW, Position
from golf_solitaire.game.rules import Rules


def brute_force(position, goal):
    """Each legal move's expected score or chance of winning."""

    @cache
    def worth(position):
        if position.is_over:
            return Fraction(position.score if goal == "score" else position.is_won)
        return (min if goal == "score" else max)(values(position).values())

    def values(position):
        return {move: after(position, move) for move in position.legal_moves}

    def after(position, move):
        if move != DRAW:
            return worth(position.play(move))
        stock = position.stock
        return sum(
            worth(replace(position, waste=card, stock=stock[:index] + stock[index + 1 :]))
            for index, card in enumerate(stock)
        ) / len(stock)

    # Suits do not matter, and without them more positions repeat.
    return values(replace(position, stock=tuple(sorted(card[0] + "S" for card in position.stock))))


def board(columns, waste, stock, rules=Rules.CLASSIC):
    """A position from text: `board("2C 3C | 4C", "5C", "KD KH")`."""
    piles = tuple(tuple(column.split()) for column in columns.split("|"))
    return Position(piles, waste, tuple(stock.split()), Rules(rules))


@st.composite
def endgames(draw):
    """A few cards from the ranks around the king, where most fit and the rules differ."""
    width = draw(st.sampled_from([1, 2, 3, 7, 9]))
    deck = [card for card in DECK * (2 if width > 7 else 1) if card[0] in "TJQKA23"]
    cards = draw(st.randoms(use_true_random=True)).sample(deck, len(deck))
    columns = [[] for _ in range(width)]
    for column in draw(st.lists(st.integers(0, width - 1), min_size=2, max_size=7)):
        if len(columns[column]) < 5:
            columns[column].append(cards.pop())
    waste = draw(st.sampled_from([cards.pop(), cards.pop(), None]))
    stock = tuple(cards[: draw(st.integers(1, 6))])
    return Position(tuple(map(tuple, columns)), waste, stock, draw(st.sampled_from(Rules)))
