"""Positions for tests of the game and the solver, and answers about them found the plain way."""

import csv
import random
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from golf_solitaire.engine.caddie import advise
from golf_solitaire.game.cards import DECK, RANK_OF
from golf_solitaire.game.deals import LAST_DEAL, LAYOUTS, deal
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules


def known_best_scores(rules: Rules) -> list[int]:
    """Deals 1 to 1000, from an exhaustive search that shares no code with the solver."""
    with (Path(__file__).parents[1] / "data" / "best-scores.csv").open() as file:
        return [int(row[rules]) for row in csv.DictReader(file)]


@st.composite
def games(draw):
    """Every position of a numbered deal played at random, for any number of moves."""
    number, decks = draw(st.integers(1, LAST_DEAL)), draw(st.sampled_from([1, 2]))
    positions = [deal(number, draw(st.sampled_from(Rules)), decks)]
    chance = random.Random(number)
    for _ in range(draw(st.integers(0, 100))):
        if moves := positions[-1].legal_moves:
            positions.append(positions[-1].play(chance.choice(moves)))
    return positions


def small_position(seed: int, decks: int = 1) -> Position:
    """A few cards in any shape, from few enough neighbouring ranks that many of them fit."""
    chance = random.Random(seed)
    lowest, span = chance.randrange(13), chance.randint(5, 13)
    cards = [card for card in DECK * decks if (RANK_OF[card] - lowest) % 13 < span]
    chance.shuffle(cards)
    width, height, _ = LAYOUTS[decks]
    columns = [[] for _ in range(width)]
    favourites = chance.sample(columns, chance.randint(1, width))
    for _ in range(chance.randint(0, 12)):
        if len(column := chance.choice(favourites)) < height:
            column.append(cards.pop())
    waste = cards.pop() if chance.random() < 0.8 else None
    stock = tuple(cards[: chance.randint(0, 6)])
    return Position(tuple(map(tuple, columns)), waste, stock, chance.choice(list(Rules)))


def brute_force(start: Position) -> tuple[int, tuple[str, ...]]:
    """The best score, and the line to it that always takes the first of its best legal moves."""

    @cache
    def best(position: Position) -> tuple[int, tuple[str, ...]]:
        options = [(best(position.play(move)), move) for move in position.legal_moves]
        lines = [(score, (move, *line)) for (score, line), move in options]
        return min(lines, key=lambda line: line[0], default=(position.score, ()))

    return best(start)


def caddie_line(position: Position) -> tuple[str, ...]:
    """The game that comes of taking the caddie's advice at every move."""
    moves = []
    while legal := position.legal_moves:
        moves.append(advise(position.visible).best if len(legal) > 1 else legal[0])
        position = position.play(moves[-1])
    return tuple(moves)


def without_suits(position: Position) -> Position:
    def ranks(cards: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(card[0] for card in cards)

    columns = tuple(map(ranks, position.columns))
    waste = position.waste and position.waste[0]
    return Position(columns, waste, ranks(position.stock), position.rules)
