"""The options that the single and the batched environment share."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golf_solitaire.game.deals import checked_deals, layout_named
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules

Info: TypeAlias = dict[str, Any]

# No game has over 103 moves, so this ends only an episode of mostly illegal actions.
STEP_LIMIT = 500
# NumPy's integers hold the numbers below this. Larger deal numbers are kept as Python objects.
INT64_END = 2**63


class Task:
    """Which game is played, on which deals, and what is rewarded."""

    def __init__(
        self, rules: Rules | str, decks: int, goal: str, deals: Iterable[int] | None
    ) -> None:
        if goal not in ("score", "win"):
            raise GolfError(f"Unknown goal {goal!r}: choose score or win")
        self.rules, self.layout, self.goal = Rules(rules), layout_named(None, decks), goal
        numbers = range(1, INT64_END) if deals is None else checked_deals(deals)
        if numbers[INT64_END - 1 :]:
            raise GolfError(f"An environment draws from at most {INT64_END - 1:,} deals")
        self.deals = numbers if isinstance(numbers, range) else as_array(numbers)

    def deals_at(self, places: NDArray[np.int64]) -> NDArray[Any]:
        """`deals[place]` for many places at once."""
        deals = self.deals
        if not isinstance(deals, range):
            return deals[places]
        kind = as_array([deals[0], deals[-1], abs(deals.step)]).dtype
        numbers: NDArray[Any] = deals.start + deals.step * places.astype(kind)
        return numbers


def as_array(numbers: Iterable[int]) -> NDArray[Any]:
    listed = list(numbers)
    return np.array(listed, np.int64 if max(listed) < INT64_END else object)


def as_actions(given: Any, count: int) -> NDArray[Any]:
    """`count` whole numbers, from a list, an array or a tensor of any shape."""
    actions = np.asarray(given).ravel()
    kind = actions.dtype.kind
    if len(actions) != count or not (kind in "iu" or (kind == "f" and not (actions % 1).any())):
        wanted = "an action" if count == 1 else f"{count:,} actions, each"
        raise GolfError(f"Expected {wanted} as a whole number, not {given!r:.60}")
    return actions


def check_options(options: Info, *known: str) -> None:
    for name in options.keys() - known:
        raise GolfError(f"reset takes only {' and '.join(map(repr, known))}, not {name!r:.40}")
