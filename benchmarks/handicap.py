"""The handicaps of the ladder's rivals, on deals of each grade under each rule set.

    python -m benchmarks.handicap [DEALS] [RULES...]

A grade depends on the order of the stock, so each deal is played and reviewed as it lies, and its
loss is capped as the page caps a player's. It takes about half a second a game.
"""

import sys
from collections import defaultdict
from itertools import product
from statistics import fmean, stdev

from golf_solitaire import Position, Rules, deal, players, review
from golf_solitaire.club.play.rounds import HOLES
from golf_solitaire.engine.grades import GRADES, find_deal

FIRST = 3_000_001
MOST_A_HOLE = 15  # as in the page's handicap.js
RIVALS = players.tips, players.simple


def strokes_lost(player, start: Position) -> float:
    moves, position = [], start
    while not position.is_over:
        moves.append(player(position.visible))
        position = position.play(moves[-1])
    return min(review(start, moves).decision_cost, MOST_A_HOLE)


def main(deals: int, rule_sets: list[Rules]) -> None:
    rounds, numbers = defaultdict(list), defaultdict(lambda: FIRST - 1)
    for count in range(1, deals + 1):
        for cell in product(rule_sets, GRADES):
            rules, grade = cell
            numbers[cell] = find_deal(grade, rules, 1, numbers[cell] + 1)
            for player in RIVALS:
                lost = strokes_lost(player, deal(numbers[cell], rules))
                rounds[rules, grade, player.__name__].append(HOLES * lost)
        if count > 1:
            print(f"After {count} deals:")
            for names, all_ in rounds.items():
                print(*names, f"{fmean(all_):.1f} ± {stdev(all_) / count**0.5:.1f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40, [*map(Rules, sys.argv[2:] or Rules)])
