"""Writes page/js/facts.js: what Python and the page must agree on. Run it when a test says so."""

import json
from typing import Any, get_args

from pydantic.json_schema import models_json_schema

from golf_solitaire.club import settings
from golf_solitaire.club.coach import drills
from golf_solitaire.club.history import archive, lists
from golf_solitaire.club.leagues import league
from golf_solitaire.club.play import daily, dealer, game, hole, rounds
from golf_solitaire.engine.grades import Grade
from golf_solitaire.game import cards, deals, scoring
from golf_solitaire.game.rules import TAKES, Rules
from golf_solitaire.web.leagues.views import DayView, LeagueSummary, LeagueView
from golf_solitaire.web.site.bundle import FOLDER

TARGET = FOLDER / "js" / "facts.js"
# What the page reads of the API, with all that these refer to.
MODELS = settings.Settings, LeagueSummary, LeagueView, DayView
LIMITS = {
    archive: "FORMAT VERSION",
    daily: "WESTMOST EASTMOST",
    dealer: "LAST_RANDOM_DEAL",
    drills: "MAX_DRILLS",
    lists: "MAX_ITEMS",
    game: "MAX_ACTIONS",
    hole: "HINTS_PER_GAME",
    league: "LONGEST_NAME LONGEST_NICKNAME",
    rounds: "HOLES PAR_PER_HOLE",
    scoring: "POINTS_PER_SPARE_CARD",
}


def type_of(schema: dict[str, Any]) -> str:
    """A JSON schema as a JSDoc type."""
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(type_of, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"Array<{type_of(schema['items'])}>"
    if "properties" in schema:
        fields = (f"{name}: {type_of(field)}" for name, field in schema["properties"].items())
        return "{" + ", ".join(fields) + "}"
    return str(schema["type"].replace("integer", "number"))


def choices_of(types: dict[str, Any]) -> dict[str, list[object]]:
    """For each setting that has a few values, those values."""
    choices = {}
    for name, field in types["Settings"]["properties"].items():
        schema = types[type_of(field)] if "$ref" in field else field
        if "maximum" in schema:
            choices[name] = list(range(schema["minimum"], schema["maximum"] + 1))
        elif "enum" in schema:
            choices[name] = schema["enum"]
    return choices


def constant(name: str, value: object) -> str:
    return f"export const {name} = {json.dumps(value, ensure_ascii=False)};"


def text() -> str:
    types = models_json_schema([(model, "serialization") for model in MODELS])[1]["$defs"]
    types |= {"Level": {"enum": get_args(settings.Level)}, "Grade": {"enum": get_args(Grade)}}
    takes = {
        rules: {
            top: "".join(cards.RANKS[rank] for rank in taken)
            for top, taken in zip(cards.RANKS, table, strict=True)
        }
        for rules, table in TAKES.items()
    }
    layouts = [
        {"columns": one.columns, "height": one.height, "stock": one.stock}
        for one in deals.LAYOUTS.values()
    ]
    values = [
        ("RANKS", "string[]", list(cards.RANKS)),
        ("DECK", "string[]", cards.DECK),
        ("RULES", "Rules[]", list(Rules)),
        ("TAKES", "Record<Rules, Record<string, string>>", takes),
        ("LAYOUTS", "{columns: number, height: number, stock: number}[]", layouts),
        ("GRADES", "Grade[]", get_args(Grade)),
        ("LEVELS", "Level[]", get_args(settings.Level)),
        ("DAILY_LEVELS", "Level[]", daily.DAILY_LEVELS),
        ("LANGUAGES", "Record<string, string>", settings.LANGUAGES),
        ("DEFAULTS", "Settings", settings.Settings().model_dump()),
        ("CHOICES", "Record<string, (string | number)[]>", choices_of(types)),
    ]
    lines = [
        "// Written by scripts/write_facts.py from the Python package. Change it there.",
        "",
        *(f"/** @typedef {{{type_of(schema)}}} {name} */" for name, schema in types.items()),
        "",
        *(f"/** @type {{{kind}}} */\n{constant(name, value)}" for name, kind, value in values),
        "",
        *(
            constant(name, getattr(module, name))
            for module, names in LIMITS.items()
            for name in names.split()
        ),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    TARGET.write_text(text(), "utf-8")
