"""Pieces that request bodies share."""

import re
from datetime import date
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool

from golf_solitaire.club.commands import GameRequest
from golf_solitaire.club.settings import Decks, Level
from golf_solitaire.game.deals import deal_number
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring


def _deal(given: object) -> int:
    return deal_number(str(given))


def _day(given: object) -> object:
    if not (isinstance(given, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", given)):
        raise ValueError("give a date as YYYY-MM-DD")
    return given


Deal = Annotated[int, BeforeValidator(_deal, json_schema_input_type=str)]
Day = Annotated[date, BeforeValidator(_day)]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**31)]


class Body(BaseModel):
    # A mistyped field must not be taken for an absent one.
    model_config = ConfigDict(extra="forbid")


class Start(Body):
    """What starting a game and starting a round have in common."""

    rules: Rules | None = None
    decks: Decks | None = None
    scoring: Scoring | None = None
    winnable_only: StrictBool | None = None
    grade: Level | None = Field(default=None, description="Two decks can only be easy")
    resume: StrictBool = Field(
        default=False, description="Return to an unfinished one like it, if any"
    )

    def request(self) -> GameRequest:
        return GameRequest(**dict(self))
