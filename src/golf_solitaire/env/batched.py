"""Many games at once. It answers as Gymnasium's `SyncVectorEnv` of single environments would."""

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from golf_solitaire.env.dealer import Dealer
from golf_solitaire.env.observations import Observation, observation_space
from golf_solitaire.env.shuffles import shuffled
from golf_solitaire.env.tables import Flags, Ints, Tables, compiled
from golf_solitaire.env.task import STEP_LIMIT, Info, Task, as_actions, as_array, check_options
from golf_solitaire.game.deals import checked_deals
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules

NO_ACTION = -1


class GolfVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """`GolfEnv` in a batch. The step after a game's last ignores its action, and deals again."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = Rules.CLASSIC,
        render_mode: None = None,
        *,
        decks: int = 1,
        goal: str = "score",
        deals: Iterable[int] | None = None,
        max_episode_steps: int | None = STEP_LIMIT,
    ) -> None:
        if not (isinstance(num_envs, int | np.integer) and num_envs > 0):
            raise GolfError(f"num_envs is a whole number from 1, not {num_envs!r}")
        if render_mode:
            raise GolfError('A batch is not rendered: for that, give vectorization_mode="sync"')
        self._task = task = Task(rules, decks, goal, deals)
        self.num_envs = games = int(num_envs)
        self.single_observation_space = observation_space(task.layout)
        self.single_action_space = gymnasium.spaces.Discrete(task.layout.columns + 1)
        self.observation_space = batch_space(self.single_observation_space, games)
        self.action_space = batch_space(self.single_action_space, games)
        self._tables, self._dealer = Tables.empty(task.layout, games), Dealer(task, games)
        self._moves = compiled(task.rules, task.layout)
        # As in `gymnasium.make`, None is the default limit and -1 is none.
        self._limit = (
            np.iinfo(np.int32).max if max_episode_steps == -1 else max_episode_steps or STEP_LIMIT
        )
        self._steps, self._has_ended = np.zeros(games, np.int32), np.zeros(games, bool)
        # Each game's place in the task's deals, or -1 if its number was chosen at `reset`.
        self._places, self._chosen = np.zeros(games, np.int64), np.zeros(games, object)
        self._is_dealt = False

    @property
    def deal(self) -> list[int]:
        """The number of each game's deal."""
        drawn = self._task.deals_at(self._places)
        numbers: list[int] = np.where(self._places < 0, self._chosen, drawn).tolist()
        return numbers

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Game `i` gets the seed `seed + i`, or its own from a list.

        The option "deal" is a number, or one for each game. "reset_mask" resets only some games.
        """
        options = options or {}
        check_options(options, "deal", "reset_mask")
        is_reset = self._for_each(options.get("reset_mask", True), "reset_mask").astype(bool)
        if not (is_reset.any() if self._is_dealt else is_reset.all()):
            raise GolfError("reset_mask must hold at least one game, and every game the first time")
        if "deal" in options:
            numbers = as_array(checked_deals(self._for_each(options["deal"], "deal")))
        if isinstance(seed, int):
            super().reset(seed=seed)
            seed = range(seed, seed + self.num_envs)
        games, seeds = np.flatnonzero(is_reset), self._for_each(seed, "seed")
        self._dealer.seed(zip(games.tolist(), seeds[games], strict=True))
        self._deal_again(games)
        if "deal" in options:
            self._places[games], self._chosen[games] = -1, numbers[games]
            self._moves.lay_out(
                self._tables, games, shuffled(numbers[games], self._task.layout.decks)
            )
        self._play(np.full(self.num_envs, NO_ACTION))
        self._has_ended[games], self._is_dealt = False, True
        return self._tables.cells.copy(), self._info(np.zeros(self.num_envs, bool), is_reset)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        if not self._is_dealt:
            raise gymnasium.error.ResetNeeded("Call reset before step")
        tables, ended = self._tables, np.flatnonzero(self._has_ended)
        actions = as_actions(actions, self.num_envs).astype(np.int64)
        actions[ended] = NO_ACTION
        self._steps += 1
        self._deal_again(ended)
        before = tables.scores.copy()
        was_legal = self._play(actions)
        terminated, truncated = tables.is_over.copy(), self._steps >= self._limit
        info = self._info(~(was_legal | self._has_ended), np.ones(self.num_envs, bool))
        self._has_ended = terminated | truncated
        rewards = info["won"] if self._task.goal == "win" else before - info["score"]
        return tables.cells.copy(), rewards.astype(float), terminated, truncated, info

    def action_masks(self) -> Flags:
        """The masks, under the name that maskable learners call."""
        return self._tables.masks.astype(bool)

    def _play(self, actions: Ints) -> Flags:
        was_legal = np.empty(self.num_envs, bool)
        self._moves.play(self._tables, actions, was_legal)
        return was_legal

    def _deal_again(self, games: NDArray[np.intp]) -> None:
        if len(games):
            self._places[games], cards = self._dealer.take(games)
            self._moves.lay_out(self._tables, games, cards)
            self._steps[games] = 0

    def _for_each(self, given: object, name: str) -> NDArray[np.object_]:
        values = np.array(given, object)
        if values.shape not in ((), (self.num_envs,)):
            raise GolfError(f"Give one {name}, or one for each of {self.num_envs:,} games")
        return np.broadcast_to(values, self.num_envs)

    def _info(self, illegal: Flags, has_info: Flags) -> Info:
        """Beside each key, `_key` says which games have a value for it."""
        mask, score = self._tables.masks.copy(), self._tables.scores.copy()
        info = {"action_mask": mask, "illegal": illegal, "score": score, "won": score <= 0}
        return info | {f"_{key}": has_info.copy() for key in info}
