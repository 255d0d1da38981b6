"""What the caddie plays for. Apart from the caddie, so that naming a goal loads no kernel."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NoReturn

from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Move


class Goal(StrEnum):
    SCORE = "score"
    WIN = "win"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise GolfError(f"Unknown goal {value!r}: choose {' or '.join(cls)}")

    def best_of(self, values: Mapping[Move, float]) -> Move:
        """The move with the lowest expected score or the highest chance; of equals, the first."""
        return (min if self is Goal.SCORE else max)(values, key=values.__getitem__)
