"""The export file: a player's settings, rounds, games, drills and lists."""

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
from golf_solitaire.club.history.lists import MAX_BYTES, Lists, merge_lists
from golf_solitaire.club.history.merge import merge
from golf_solitaire.club.history.saved import Changes, SavedGames
from golf_solitaire.club.play.game import Game, Instant
from golf_solitaire.club.play.rounds import Round
from golf_solitaire.club.refusals import RefusedError, malformed, require
from golf_solitaire.club.settings import Settings, choose

FORMAT: Final = "golf-solitaire"
VERSION: Final = 3

# Apart from their lists, real exports stay within these limits. JSON with more brackets, commas or
# fields for its size could take twenty times that size in memory when it is parsed.
_BYTES_PER_BRACKET, _BYTES_PER_COMMA = 100, 14
_MOST_FIELDS = 100
_LISTS_ALLOWANCE = 5 * MAX_BYTES


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["golf-solitaire"]
    version: Literal[1, 2, 3]
    settings: Settings
    rounds: list[RoundEntry] = Field(fail_fast=True)
    games: list[GameEntry] = Field(fail_fast=True, description="The last was played last")
    drills: Drills = []
    lists: Lists = {}


class Archive(NamedTuple):
    settings: Settings
    copies: list[Copy]
    drills: Sequence[Drill] = ()
    lists: Lists | None = None


def write(
    settings: Settings,
    rounds: Iterable[Round],
    games: Iterable[Game],
    drills: Sequence[Drill] = (),
    lists: Lists | None = None,
    left_to_site: set[str] | None = None,
) -> bytes:
    """The export file, with a line for each item, round and game. `games` is read lazily.

    Settings that hold only as the site's defaults are left out, or an import would choose them.
    """
    kinds = ",".join(f'"{kind}":{_array(items)}' for kind, items in (lists or {}).items())
    lines = (
        f'{{"format":"{FORMAT}","version":{VERSION},',
        f'"settings":{settings.model_dump_json(exclude=left_to_site)},',
        *([f'"drills":{_array(map(dict, drills))},'] if drills else []),
        *([f'"lists":{{{kinds}}},'] if kinds else []),
        f'"rounds":{_array(map(round_entry, rounds))},',
        f'"games":{_array(map(game_entry, games))}}}\n',
    )
    return "\n".join(lines).encode()


def read(data: bytes) -> Archive:
    """Parse and check an export file. Raises RefusedError for the first fault in it."""
    content = parse_json(data)
    require(isinstance(content, dict) and content.get("format") == FORMAT, "not_an_export")
    version = content.get("version")
    require(not isinstance(version, int) or version <= VERSION, "newer_file", version=version)
    try:
        document = Document.model_validate(content)
    except ValidationError as error:
        raise malformed(error.errors()) from None
    copies = restore(document.rounds, document.games)
    return Archive(document.settings, copies, document.drills, document.lists)


def take_in(
    saved: SavedGames, archive: Archive, keep_settings: bool, now: Instant
) -> tuple[Counter[str], Changes]:
    """The changes that importing the archive makes, with a count of games by outcome."""
    fates, changes = merge(saved, archive.copies)
    take_drills(saved, archive.drills, changes)
    take_lists(saved, archive.lists, changes)
    if not keep_settings:
        left_to_site = saved.site_defaults.keys() - archive.settings.model_fields_set
        values = archive.settings.model_dump(mode="json", exclude=left_to_site)
        changes.choices = choose(saved.choices, values, now)
    return fates, changes


def take_drills(saved: SavedGames, drills: Sequence[Drill], changes: Changes) -> None:
    """Merge `drills` with the stored ones, and put the result in `changes` if it differs."""
    held = saved.drills() if drills else []
    if (merged := merge_drills(held, drills)) != held:
        changes.drills = merged


def take_lists(saved: SavedGames, lists: Lists | None, changes: Changes) -> None:
    """Merge `lists` with the stored ones, and put the result in `changes` if it differs."""
    if lists and (merged := merge_lists(held := saved.lists(), lists)) != held:
        changes.lists = merged


def parse_json(data: bytes) -> Any:
    """Parse a file of games, refusing early any JSON that is too dense to be one."""
    require(data.strip(), "empty_file")
    brackets, commas = data.count(b"[") + data.count(b"{"), data.count(b",")
    least_size = max(brackets * _BYTES_PER_BRACKET, commas * _BYTES_PER_COMMA)
    require(least_size <= len(data) + _LISTS_ALLOWANCE, "not_an_export")
    try:
        # This also reads UTF-16 and a byte-order mark. Calling a Python hook lets other threads run
        # during a long parse.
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
