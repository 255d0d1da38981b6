"""Each grade's share of the deals, and how often a stand-in for a person clears each grade.

python -m benchmarks.grades [--deals 2000] [--sample 100]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator

from golf_solitaire.engine.grades import GRADES, Grade, find_deal, grade
from golf_solitaire.engine.questions import natively
from golf_solitaire.game.deals import deal
from golf_solitaire.game.position import DRAW, Position
from golf_solitaire.game.rules import Rules

TRIES, FORESIGHT = 5, 3


def plays(position: Position) -> list[Position]:
    return [position.play(move) for move in position.legal_moves if move != DRAW]


def run_length(position: Position, foresight: int) -> int:
    following = plays(position) if foresight else []
    return max((1 + run_length(after, foresight - 1) for after in following), default=0)


def person_clears(position: Position, chance: random.Random, minds_height: bool) -> bool:
    """Unlike the graders, it sees only three cards ahead.

    Between runs that look equal it chooses at random or, if it minds height, the tallest column.
    """

    def worth(after: Position) -> tuple[int, int]:
        tallness = sum(len(column) ** 2 for column in after.columns)
        return run_length(after, FORESIGHT - 1), -tallness * minds_height

    while not position.is_over:
        choices = plays(position) or [position.play(DRAW)]
        chance.shuffle(choices)
        position = max(choices, key=worth)
    return position.is_won


def dealt(wanted: Grade, rules: Rules, decks: int, count: int) -> Iterator[int]:
    number = 0
    for _ in range(count):
        number = find_deal(wanted, rules, decks, number + 1)
        yield number


@natively()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="to count the shares over")
    parser.add_argument("--sample", type=int, default=100, help="deals of a grade to be played")
    options, chance = parser.parse_args(), random.Random(0)
    for decks, grades in (1, GRADES), (2, GRADES[:1]):
        for rules in Rules:
            counts = Counter(grade(deal(n + 1, rules, decks)) for n in range(options.deals))
            for wanted in grades:
                share = counts[wanted] / options.deals
                row = f"{decks} deck(s), {rules:<8}{wanted:<11}{share:6.1%} of deals"
                if wanted != "unwinnable":
                    starts = [
                        deal(n, rules, decks) for n in dealt(wanted, rules, decks, options.sample)
                    ]
                    for name, minds in ("careless", False), ("minding height", True):
                        wins = sum(person_clears(it, chance, minds) for it in starts * TRIES)
                        row += f"; {name}: {wins / len(starts) / TRIES:.0%} cleared"
                print(row, flush=True)


if __name__ == "__main__":
    main()
