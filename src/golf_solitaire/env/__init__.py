"""Golf as a Gymnasium environment: `gymnasium.make("golf_solitaire.env:Golf-v0")`."""

from importlib.util import find_spec

import gymnasium

from golf_solitaire.env.observations import observe
from golf_solitaire.env.single import GolfEnv
from golf_solitaire.env.task import STEP_LIMIT

__all__ = ["GolfEnv", "observe"]

gymnasium.register(
    "Golf-v0",
    entry_point=f"{__name__}:{GolfEnv.__name__}",
    # Without Numba, `make_vec` steps single environments in turn.
    vector_entry_point=f"{__name__}.batched:GolfVectorEnv" if find_spec("numba") else None,
    max_episode_steps=STEP_LIMIT,
)
