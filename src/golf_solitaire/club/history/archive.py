"""The export file: a player's settings, rounds, games and drills."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Final, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from golf_solitaire.club.coach.drills import Drill, Drills, merge_drills
from golf_solitaire.club.history.entries import (
    GameEntry,
    RoundEntry,
    game_entry,
    restore,
    round_entry,
)
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.history.merge import merge
from golf_solitaire.club.history.saved import Changes, SavedGames
from golf_solitaire.club.play.game import Game, Instant
from golf_solitaire.club.play.rounds import Round
from golf_solitaire.club.refusals import RefusedError, malformed, require
from golf_solitaire.club.settings import Settings, choose

FORMAT: Final = "golf-solitaire"
VERSION: Final = 2

# No export is denser or wider than this. Other JSON can swell twentyfold when it is parsed.
_BYTES_PER_BRACKET, _BYTES_PER_COMMA = 100, 14
_MOST_FIELDS = 100
_SMALL_FILE = 100_000


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["golf-solitaire"]
    version: Literal[1, 2]
    settings: Settings
    rounds: list[RoundEntry] = Field(fail_fast=True)
    games: list[GameEntry] = Field(fail_fast=True, description="The last was played last")
    drills: Drills = []


class Archive(NamedTuple):
    settings: Settings
    copies: list[Copy]
    drills: Sequence[Drill] = ()


def write(
    settings: Settings, rounds: Iterable[Round], games: Iterable[Game], drills: Sequence[Drill] = ()
) -> bytes:
    """A line for each drill, round and game. Only one game at a time is in memory as objects."""
    lines = (
        f'{{"format":"{FORMAT}","version":{VERSION},',
        f'"settings":{settings.model_dump_json()},',
        *([f'"drills":{_array(map(dict, drills))},'] if drills else []),
        f'"rounds":{_array(map(round_entry, rounds))},',
        f'"games":{_array(map(game_entry, games))}}}\n',
    )
    return "\n".join(lines).encode()


def read(data: bytes) -> Archive:
    """Everything in an export file. The first fault is refused."""
    content = parse_json(data)
    require(isinstance(content, dict) and content.get("format") == FORMAT, "not_an_export")
    version = content.get("version")
    require(not isinstance(version, int) or version <= VERSION, "newer_file", version=version)
    try:
        document = Document.model_validate(content)
    except ValidationError as error:
        raise malformed(error.errors()) from None
    return Archive(document.settings, restore(document.rounds, document.games), document.drills)


def take_in(
    saved: SavedGames, archive: Archive, keep_settings: bool, now: Instant
) -> tuple[Counter[str], Changes]:
    fates, changes = merge(saved, archive.copies)
    take_drills(saved, archive.drills, changes)
    if not keep_settings:
        changes.choices = choose(saved.choices, archive.settings.model_dump(mode="json"), now)
    return fates, changes


def take_drills(saved: SavedGames, drills: Sequence[Drill], changes: Changes) -> None:
    """Add to `changes` whatever is news in `drills`."""
    held = saved.drills() if drills else []
    if (merged := merge_drills(held, drills)) != held:
        changes.drills = merged


def parse_json(data: bytes) -> Any:
    """Games as JSON, refusing at once what is too dense to be that."""
    require(data.strip(), "empty_file")
    brackets, commas = data.count(b"[") + data.count(b"{"), data.count(b",")
    is_dense = max(brackets * _BYTES_PER_BRACKET, commas * _BYTES_PER_COMMA) > len(data)
    require(len(data) < _SMALL_FILE or not is_dense, "not_an_export")
    try:
        # Also takes UTF-16 and a byte-order mark. The hook lets other threads run meanwhile.
        return json.loads(data, object_hook=_narrow)
    except RecursionError:
        raise RefusedError("too_deep") from None
    except UnicodeDecodeError:
        raise RefusedError("not_an_export") from None
    except RefusedError:
        raise
    except ValueError as error:
        raise RefusedError("not_json", reason=str(error)) from None


def _array(entries: Iterable[dict[str, Any]]) -> str:
    items = ",".join(f"\n{json.dumps(entry, separators=(',', ':'))}" for entry in entries)
    return f"[{items}]"


def _narrow(fields: dict[str, Any]) -> dict[str, Any]:
    require(len(fields) <= _MOST_FIELDS, "not_an_export")
    return fields
