"""The options with which `golf site`, `serve` and `play` make the page a publisher's own."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golf_solitaire.game.errors import GolfError

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

    from golf_solitaire.web.site.publisher import Publisher

config_option = click.option(
    "--config",
    "config_file",
    type=Path,
    metavar="FILE",
    help="A TOML file with the site's name, look, rules and links.",
)
title_option = click.option("--title", help="The site's own name.")
legal_option = click.option("--legal-url", metavar="URL", help="A legal notice, linked from Help.")
public_option = click.option(
    "--public-url",
    metavar="URL",
    help="The page's address, for search engines and previews of links.",
)

# Pydantic's errors of type, in the terms of a TOML file.
_WANTED = {
    "string_type": "text in quotes",
    "path_type": "a file's name in quotes",
    "bool_type": "true or false, without quotes",
    "int_type": "a number, without quotes",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table with a name and a url",
}


def publisher(config: Path | None, storage_name: str | None = None, **flags: Any) -> "Publisher":
    """The file's keys, except those that a flag outranks. Flags are named by their keys."""
    from pydantic import ValidationError

    from golf_solitaire.web.site.publisher import Publisher

    given = {key: value for key, value in flags.items() if value}
    if storage_name is not None:  # An empty name would hide every player's games, so is refused.
        given["storage_name"] = storage_name
    keys = _read(config) if config else {}
    try:
        return Publisher.model_validate(keys | given, context=config and config.parent)
    except ValidationError as invalid:
        faults = []
        for error in invalid.errors():
            key = str(error["loc"][0])
            flag = f"--{key.replace('_', '-').removesuffix('s')}"
            faults.append(f"{flag if key in given else f'{config}: {_key(error)}'} {_cause(error)}")
        raise GolfError("; ".join(faults)) from None


def _read(config: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(config.read_text("utf-8-sig"))
    except OSError as error:
        raise GolfError(f"Cannot read {config}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise GolfError(f"{config} is not UTF-8 text: save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise GolfError(f"{config} is not valid TOML: {error}") from None


def _key(error: "ErrorDetails") -> str:
    """Such as `links[2].url`, counting from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    return "".join(parts)[1:]


def _cause(error: "ErrorDetails") -> str:
    kind = error["type"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "missing":
        return "is missing"
    if kind == "extra_forbidden":
        return f"is not a known key. {_advice_on(error['loc'])}"
    if kind == "string_pattern_mismatch":
        return f"takes one of the names that the game has, not {error['input']!r}"
    if kind == "tuple_type" and error["loc"] == ("links",):
        return "takes [[links]], in double brackets, above each link"
    wanted = _WANTED.get(kind) or error["msg"].removeprefix("Input should be ")
    if kind.endswith("_than_equal"):
        wanted = f"a number that is {wanted}"
    return f"takes {wanted}, not {error['input']!r}"


def _advice_on(unknown: tuple[int | str, ...]) -> str:
    from golf_solitaire.club.settings import Settings
    from golf_solitaire.web.site.publisher import Link, Publisher

    table, key = unknown[:-1], str(unknown[-1])
    model = Publisher if not table else Settings if table == ("defaults",) else Link
    if model is Link and key == "title":
        return "A link has a name and a url, and the site's title goes above the first [table]"
    if key in Publisher.model_fields:
        return "Move it above the first [table]"
    if key in Settings.model_fields:
        return "Move it under [defaults]"
    close = get_close_matches(key.lower(), model.model_fields, n=1)
    return f"Did you mean {close[0]}?" if close else f"Those are {', '.join(model.model_fields)}"
