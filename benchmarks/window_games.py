"""Plays the caddie's games on large tables, and keeps them in a file to be fitted or measured.

A game is played by the window until the close estimate takes over, and that estimate is its
result. The window's choices do not depend on the fitted numbers, so a new fit needs no new games.
Delete the file after any change to the window itself.
"""

import json
import random
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from golf_solitaire.engine.kernels.caddie.advice import WINDOW, method_for, weigh
from golf_solitaire.engine.kernels.caddie.window import MOST_CELLS, window_costs
from golf_solitaire.engine.kernels.core.views import Views, legal_moves, views_of
from golf_solitaire.engine.kernels.exports import position_of
from golf_solitaire.engine.protocol import position_numbers
from golf_solitaire.game.cards import RANK_OF, Card
from golf_solitaire.game.deals import deal, layout_named
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Position

MOVES = (*COLUMN_MOVES, DRAW)  # The kernels number the draw -1.
LUCK_CELLS = 500_000


class Setting(NamedTuple):
    deal: int
    rules: str
    layout: str = "9x7"
    # Above 0, a careless player opens the game. The higher this is, the more draws it wastes.
    carelessness: int = 0


class Choice(NamedTuple):
    view: Views
    cost: float  # The window's, of the best move.
    luck: float  # Of the draws between this choice and the next.
    is_handover: bool


class Game(NamedTuple):
    setting: Setting
    moves: list[str]
    costs: list[list[float] | None]  # Before each move, the window's, if the caddie had a choice.
    luck: list[float]  # Of each move: see `_luck`.
    score: float
    win: float

    def choices(self) -> Iterator[Choice]:
        """Each of the caddie's choices, and the position where the close estimate took over.

        Those that need no odds, since the game is sure to end with this run, are left out.
        """
        position = opening(self.setting)
        made = [index for index, costs in enumerate(self.costs) if costs]
        for first, stop in pairwise([0, *made, len(self.moves)]):
            position = position.play(self.moves[first:stop])
            if position.is_over or not position.stock:
                return
            view, is_handover = view_of(position, self.setting), stop == len(self.moves)
            costs = window_costs(view, MOST_CELLS) if is_handover else np.array(self.costs[stop])
            following = min((index for index in made if index > stop), default=None)
            if cost := costs[legal_moves(view, 0)].min():
                yield Choice(view, cost, sum(self.luck[stop:following]), is_handover)


def opening(setting: Setting) -> Position:
    return deal(setting.deal, setting.rules, _decks(setting), layout=setting.layout)


def view_of(position: Position, setting: Setting) -> Views:
    layout = layout_named(setting.layout, _decks(setting))
    return views_of(*position_of(np.array(position_numbers(position, layout))))


def _decks(setting: Setting) -> int:
    return 2 if setting.layout == "9x7" else 1


def _careless_moves(setting: Setting) -> list[str]:
    """Any card that fits, and now and then a needless draw, for a random part of the stock."""
    chance, position, moves = random.Random(setting.deal), opening(setting), []
    stop = chance.randint(0, len(position.stock))
    slips = chance.random() ** (3 / setting.carelessness)
    while len(position.stock) > stop and not position.is_over:
        plays = position.legal_moves[:-1]
        moves.append(chance.choice(plays) if plays and chance.random() > slips else DRAW)
        position = position.play(moves[-1])
    return moves


def _luck(view: Views, card: Card) -> float:
    """How much more a small window costs after drawing `card` than after the average unseen card.

    Its mean is 0 whatever the window is worth. So taking it out of results removes much of their
    noise, and adds no bias.
    """
    costs, unseen = window_costs(view, LUCK_CELLS), view.unseen[0]
    after = [costs[legal_moves(view._replace(tops=[top]), 0)].min() for top in range(len(unseen))]
    return after[RANK_OF[card]] - np.average(after, weights=unseen)


def play(setting: Setting) -> Game:
    moves = _careless_moves(setting) if setting.carelessness else []
    position, costs, luck = opening(setting).play(moves), [None] * len(moves), [0.0] * len(moves)
    while not position.is_over:
        view = view_of(position, setting)
        if method_for(view) != WINDOW:
            score, win = (weigh(view, to_win, None).values for to_win in (False, True))
            return Game(setting, moves, costs, luck, np.nanmin(score), np.nanmax(win))
        legal = legal_moves(view, 0)
        found = window_costs(view, MOST_CELLS) if len(legal) > 1 else None
        moves.append(MOVES[legal[0 if found is None else found[legal].argmin()]])
        costs.append(None if found is None else found.tolist())
        luck.append(_luck(view, position.stock[0]) if moves[-1] == DRAW else 0.0)
        position = position.play(moves[-1])
    return Game(setting, moves, costs, luck, position.score, float(position.is_won))


def games(settings: Iterable[Setting], file: Path) -> list[Game]:
    """Plays those that the file lacks, so a run that was stopped goes on where it was."""
    file.touch()
    saved = (json.loads(line) for line in file.read_text().splitlines())
    kept = {Setting(*setting): Game(Setting(*setting), *rest) for setting, *rest in saved}
    settings = list(settings)
    with file.open("a") as lines:
        for setting in settings:
            if setting not in kept:
                kept[setting] = play(setting)
                print(json.dumps(kept[setting]), file=lines, flush=True)
    return [kept[setting] for setting in settings]
