"""The small things that a player makes in the page, such as challenges and their own deals.

The server keeps a list of each kind without knowing what any means, so a new kind needs no change
here. The page checks the items that it receives. Its twin of `merge_lists` is in `lists.js`.
"""

import json
from typing import Annotated, Any, Final, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints, WithJsonSchema
from pydantic_core import from_json, to_json

MAX_KINDS: Final = 16
MAX_ITEMS: Final = 100
MAX_BYTES: Final = 256 * 1024


def _checked(item: dict[str, Any]) -> dict[str, Any]:
    if not (isinstance(item.get("id"), str) and type(item.get("at")) is int):
        raise ValueError("An item needs a text `id` and a whole number `at`")
    # This refuses what JSON cannot hold, which would spoil every later answer and export.
    checked: dict[str, Any] = from_json(to_json(item), allow_inf_nan=False)
    return checked


_SCHEMA = {"id": {"type": "string"}, "at": {"type": "integer"}}
Item: TypeAlias = Annotated[
    dict[str, Any],
    AfterValidator(_checked),
    WithJsonSchema({"type": "object", "properties": _SCHEMA, "required": list(_SCHEMA)}),
]
Lists: TypeAlias = Annotated[
    dict[
        Annotated[str, StringConstraints(pattern=r"^[a-z][a-z_]{0,31}$")],
        Annotated[list[Item], Field(max_length=MAX_ITEMS, fail_fast=True)],
    ],
    Field(max_length=MAX_KINDS, description="By kind. Of two items with one `id`, the later wins"),
]


def merge_lists(ours: Lists, theirs: Lists) -> Lists:
    """The latest version of each item, oldest first. Past a limit, the oldest are dropped."""
    latest: dict[tuple[str, str], Item] = {}
    for kind, items in (*ours.items(), *theirs.items()):
        for item in items:
            if item["at"] >= latest.get((kind, item["id"]), item)["at"]:
                latest[kind, item["id"]] = item

    merged: Lists = {}
    room = MAX_BYTES
    for (kind, _), item in sorted(latest.items(), key=_age, reverse=True):
        size = len(
            json.dumps(item)
        )  # With its spaces, this is more than the item takes in an export.
        has_place = len(merged[kind]) < MAX_ITEMS if kind in merged else len(merged) < MAX_KINDS
        if has_place and size <= room:
            merged.setdefault(kind, []).insert(0, item)
            room -= size
    return merged


def _age(entry: tuple[tuple[str, str], Item]) -> tuple[int, str]:
    _, item = entry
    return item["at"], item["id"]
