"""How far a player has come with each drill. Drills are played in the page; this keeps a copy."""

from collections.abc import Iterable
from typing import Annotated, Final, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, field_validator

from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules

MAX_DRILLS: Final = 200

_CARD = "(?:[A2-9TJQK][CDHS])"
_POSITION = f"^({'|'.join(Rules)})(/{_CARD}{{0,5}}){{7}}/{_CARD}/{_CARD}{{0,16}}$"


class Drill(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    position: str = Field(
        pattern=_POSITION, description="The rules, seven columns, the waste and the sorted stock"
    )
    answered_at: int = Field(ge=0, lt=10**14)
    step: int = Field(ge=0, le=4, description="Right answers since the last miss; 4 is learnt")

    @field_validator("position")
    @classmethod
    def _offers_a_choice(cls, text: str) -> str:
        rules, *parts = text.split("/")
        piles = [tuple(part[at : at + 2] for at in range(0, len(part), 2)) for part in parts]
        *columns, (waste,), stock = piles
        if len(set().union(*piles)) < sum(map(len, piles)):
            raise ValueError("A card is there twice")
        if len(Position(tuple(columns), waste, stock, Rules(rules)).legal_moves) < 2:
            raise ValueError("There is no choice of move")
        return text


Drills: TypeAlias = Annotated[list[Drill], Field(max_length=MAX_DRILLS, fail_fast=True)]


def merge_drills(ours: Iterable[Drill], theirs: Iterable[Drill]) -> list[Drill]:
    """For each position the later answer wins, and those answered last are kept, in that order."""
    answers = sorted([*ours, *theirs], key=_rank)
    latest = {drill.position: drill for drill in answers}
    return sorted(latest.values(), key=_rank)[-MAX_DRILLS:]


def _rank(drill: Drill) -> tuple[int, str, int]:
    return drill.answered_at, drill.position, -drill.step
