"""What a player has chosen. A new setting needs a default, so that older records still load."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring

Decks = Annotated[int, Field(strict=True, ge=1, le=2)]
# The grades that can be asked for. A deal can also be unwinnable.
Level = Literal["easy", "medium", "hard"]
Adviser = Literal["solver", "caddie"]
# Each language that the page has a catalogue for, under its own name.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt-BR": "Português (Brasil)",
    "ru": "Русский",
    "ja": "日本語",
}
_Look = Annotated[str, Field(pattern=r"^[a-z]{1,16}$")]

# What has been chosen, by name: when, in milliseconds since 1970, and the value.
Choices: TypeAlias = dict[str, tuple[int, Any]]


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
    # Of winnable deals.
    grade: Literal[Level, "any"] = "any"
    adviser: Adviser = "solver"
    theme: Literal["system", "light", "dark"] = "system"
    four_colours: StrictBool = False
    highlight_playable: StrictBool = False
    count_ranks: StrictBool = False
    sounds: StrictBool = False
    left_handed: StrictBool = False
    shortcuts: StrictBool = True
    language: Literal["auto", *LANGUAGES] = "auto"  # type: ignore[valid-type]
    felt: _Look = "green"
    back: _Look = "classic"
    calm: StrictBool = False
    # Whether the page prompts a new player through their first hole.
    guided: StrictBool = False


def settings_of(choices: Choices, site_defaults: Mapping[str, Any] | None = None) -> Settings:
    """What the player has chosen, or else the site's publisher, or else the game."""
    chosen = {name: value for name, (_, value) in choices.items()}
    return Settings.model_validate({**(site_defaults or {}), **chosen})


def choose(choices: Choices, values: Mapping[str, Any], now: int) -> Choices:
    """A change outranks what it replaces, even if a wrong clock dated that in the future."""
    changed = {
        name: (max(now, choices[name][0] + 1) if name in choices else now, value)
        for name, value in values.items()
    }
    return choices | changed


def merge_choices(ours: Choices, theirs: Choices) -> Choices:
    """Field by field, the later change wins."""
    return {
        name: max(
            (side[name] for side in (ours, theirs) if name in side),
            key=lambda choice: (choice[0], json.dumps(choice[1])),
        )
        for name in ours | theirs
    }
