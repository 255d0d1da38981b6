"""One-deck Golf as a Gymnasium environment: `gymnasium.make("golf_solitaire.env:Golf-v0")`."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from golf_solitaire.game.cards import RANK_OF, RANKS, SUITS
from golf_solitaire.game.deals import LAYOUTS, deal
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.notation import format_board
from golf_solitaire.game.position import COLUMN_MOVES, DRAW, Position, Visible, in_any_order
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import layout_of

__all__ = ["GolfEnv", "observe"]

Observation: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

COLUMNS, HEIGHT, _ = LAYOUTS[1]
WASTE = COLUMNS * HEIGHT
MOVES = (DRAW, *COLUMN_MOVES[:COLUMNS])


def observe(seen: Visible | Position) -> Observation:
    """Each column from its playable card inwards, the waste card, and the stock's count by rank.

    A card is its rank, from 1 for an ace to 13, and 0 is no card. Raises GolfError for any
    layout but the standard one, since its cards would not fit the cells.
    """
    position = in_any_order(seen)
    if (layout := layout_of(position)) != LAYOUTS[1]:
        this = "two decks" if layout.decks == 2 else layout
        raise GolfError(f"An observation is of one deck laid out {LAYOUTS[1]}, not {this}")
    return _observation(position)


def _observation(seen: Position) -> Observation:
    cells = [0] * (WASTE + 1 + len(RANKS))
    for index, column in enumerate(seen.columns):
        for cell, card in enumerate(reversed(column), index * HEIGHT):
            cells[cell] = RANK_OF[card] + 1
    cells[WASTE] = RANK_OF[seen.waste] + 1 if seen.waste else 0
    for card in seen.stock:
        cells[WASTE + 1 + RANK_OF[card]] += 1
    return np.array(cells, np.int8)


class GolfEnv(gymnasium.Env[Observation, np.int64]):
    """Action 0 draws, and 1 to 7 play a column. A reward is the fall in the score."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(self, rules: Rules | str = Rules.CLASSIC, render_mode: str | None = None) -> None:
        self.rules, self.render_mode = Rules(rules), render_mode
        highest = np.array([len(RANKS)] * (WASTE + 1) + [len(SUITS)] * len(RANKS), np.int8)
        self.observation_space = gymnasium.spaces.Box(0, highest, dtype=np.int8)
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        chosen = {"deal": int(self.np_random.integers(1, 2**63)), **(options or {})}
        if len(chosen) > 1:
            raise GolfError(f"The only option is 'deal', not {options!r:.60}")
        self._position = deal(chosen["deal"], self.rules)
        self.deal = chosen["deal"]  # Kept out of `info`, since it gives away the stock's order.
        return _observation(self._position), self._info(illegal=False)

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        before = self._position
        is_legal = action in range(len(MOVES)) and MOVES[int(action)] in before.legal_moves
        self._position = after = before.play(MOVES[int(action)]) if is_legal else before
        reward, info = float(before.score - after.score), self._info(illegal=not is_legal)
        return _observation(after), reward, not info["action_mask"].any(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners call."""
        legal = self._position.legal_moves
        return np.array([move in legal for move in MOVES])

    def render(self) -> Any:
        return format_board(self._position.visible) if self.render_mode else None

    def _info(self, *, illegal: bool) -> Info:
        return {"action_mask": self.action_masks().view(np.int8), "illegal": illegal}


gymnasium.register("Golf-v0", f"{__name__}:{GolfEnv.__name__}")
