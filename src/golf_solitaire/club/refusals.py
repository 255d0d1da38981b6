"""How the club reports: a code and its facts, which the edge puts into words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from golf_solitaire.game.errors import GolfError


class Note(NamedTuple):
    code: str
    args: dict[str, Any]


class RefusedError(GolfError):
    # The error that this one wraps. Unlike `__cause__`, it survives pickling.
    cause: GolfError | None = None

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code, code=code, **facts)


def require(condition: object, code: str, **facts: object) -> None:
    if not condition:
        raise RefusedError(code, **facts)


def malformed(errors: Sequence[Mapping[str, Any]]) -> RefusedError:
    """The first few of pydantic's errors, each with the field that it is about."""
    if errors[0]["type"] == "json_invalid":
        return RefusedError("not_json", reason=str(errors[0]["ctx"]["error"]))
    problems = [
        {
            "field": ".".join(str(p)[:40] for p in error["loc"] if p not in ("body", "query")),
            "reason": str(error["msg"]).removeprefix("Value error, ")[:200],
        }
        for error in errors[:3]
    ]
    return RefusedError("malformed", problems=problems)
