"""What a player has chosen. A new setting needs a default, so that older records still load."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

Decks = Annotated[int, Field(strict=True, ge=1, le=2)]
Adviser = Literal["solver", "caddie"]


class Terms(NamedTuple):
    """What a game is played under. Results compare only on equal terms."""

    rules: Rules
    decks: int
    scoring: Scoring


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    rules: Rules = Rules.CLASSIC
    decks: Decks = 1
    scoring: Scoring = Scoring.GOLF
    winnable_only: StrictBool = True
    adviser: Adviser = "solver"
    theme: Literal["system", "light", "dark"] = "system"
    four_colours: StrictBool = False
    highlight_playable: StrictBool = False
    count_ranks: StrictBool = False
    sounds: StrictBool = False
    left_handed: StrictBool = False
    shortcuts: StrictBool = True
