"""One game at a time, played on a `Position`."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from golf_solitaire.env.observations import (
    CODES,
    Observation,
    cells_of,
    observation_space,
    waste_cell,
)
from golf_solitaire.env.task import Info, Task, as_actions, check_options
from golf_solitaire.game.deals import deal
from golf_solitaire.game.notation import format_board
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Move, Position, Visible
from golf_solitaire.game.rules import Rules

MOVES = dict(enumerate((DRAW, *COLUMN_MOVES)))


class GolfEnv(gymnasium.Env[Observation, np.int64]):
    """Action 0 draws, and the others play the column of that number.

    The reward is the fall in the score or, with `goal="win"`, 1 for a clear.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        rules: Rules | str = Rules.CLASSIC,
        render_mode: str | None = None,
        *,
        decks: int = 1,
        goal: str = "score",
        deals: Iterable[int] | None = None,
    ) -> None:
        self._task = task = Task(rules, decks, goal, deals)
        self.rules, self.render_mode = task.rules, render_mode
        self.observation_space = observation_space(task.layout)
        self.action_space = gymnasium.spaces.Discrete(task.layout.columns + 1)
        self._waste = waste_cell(task.layout)

    @property
    def visible(self) -> Visible:
        """The position as a player sees it, which `advise` and the built-in players take."""
        return self._position.visible

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        task, options = self._task, options or {}
        check_options(options, "deal")
        number = options.get("deal", task.deals[self.np_random.integers(len(task.deals))])
        self._move_to(deal(number, task.rules, task.layout.decks))
        self.deal = int(number)  # Kept out of `info`, since it gives away the stock's order.
        self._cells = cells_of(self._position, task.layout)
        return self._observation(), self._info(illegal=False)

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        number = int(action if isinstance(action, int | np.integer) else as_actions(action, 1)[0])
        reward, is_legal = 0.0, MOVES.get(number) in self._legal
        if is_legal:
            before = self._score
            self._move_to(self._position.play(MOVES[number]))
            self._update_cells(number)
            reward = float(self._score <= 0 if self._task.goal == "win" else before - self._score)
        return self._observation(), reward, not self._legal, False, self._info(illegal=not is_legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that maskable learners call."""
        return _mask(self._legal, self._task.layout.columns).astype(bool)

    def render(self) -> Any:
        return format_board(self.visible) if self.render_mode else None

    def _move_to(self, position: Position) -> None:
        self._position, self._legal, self._score = position, position.legal_moves, position.score

    def _update_cells(self, action: int) -> None:
        """Change only the cells that the action touched, which is far quicker than `cells_of`."""
        cells, card, height = self._cells, CODES[self._position.waste], self._task.layout.height
        cells[self._waste] = card
        if action:
            del cells[(action - 1) * height]
            cells.insert(action * height - 1, 0)
        else:
            cells[self._waste + card] -= 1

    def _observation(self) -> Observation:
        return np.frombuffer(self._cells.copy(), np.int8)

    def _info(self, *, illegal: bool) -> Info:
        # Any step can be the last, since a time limit is a wrapper that this class cannot see.
        mask, score = _mask(self._legal, self._task.layout.columns).copy(), self._score
        return {"action_mask": mask, "illegal": illegal, "score": score, "won": score <= 0}


@cache
def _mask(legal: tuple[Move, ...], columns: int) -> NDArray[np.int8]:
    """A finished game allows the draw, since a softmax over no actions is NaN."""
    return np.array([MOVES[action] in (legal or (DRAW,)) for action in range(columns + 1)], np.int8)
