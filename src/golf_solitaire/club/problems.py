"""Validation errors as sentences."""

from collections.abc import Mapping, Sequence
from typing import Any


def describe(errors: Sequence[Mapping[str, Any]]) -> str:
    """The first few of pydantic's errors, each with the field that it is about."""
    return "; ".join(_sentence(error) for error in errors[:3])


def _sentence(error: Mapping[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"This is not valid JSON: {error['ctx']['error']}"
    place = ".".join(str(part)[:40] for part in error["loc"] if part not in ("body", "query"))
    message = str(error["msg"]).removeprefix("Value error, ")[:200]
    return f"{place or 'The document'}: {message}"
