"""Writes out the game's page, the article in each language, and the sitemap."""

import json
from collections.abc import Callable
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from golf_solitaire.club.settings import LANGUAGES

# Each language's article. The link in page/js/screens/play/help.js follows the same rule.
ARTICLES = {tag: "rules.html" if tag == "en" else f"rules-{tag}.html" for tag in LANGUAGES}


def render(folder: Path, name: str, language: str, /, **facts: Any) -> bytes:
    """A template in the folder, with `t` giving the words of the article in that language."""
    template = _templates(folder).get_template(name)
    t = translator(folder, language)
    return template.render(facts, t=t, language=language).encode()


def translator(folder: Path, language: str) -> Callable[[str], Markup]:
    """Gives the HTML for a dotted key of the article's catalogue. Only <b> is markup there."""
    catalogue = json.loads((folder / "words" / "rules" / f"{language}.json").read_bytes())

    def t(key: str) -> Markup:
        text = str(escape(reduce(getitem, key.split("."), catalogue)))
        return Markup(text.replace("&lt;b&gt;", "<b>").replace("&lt;/b&gt;", "</b>"))

    return t


@cache
def _templates(folder: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {"articles": ARTICLES, "languages": LANGUAGES}
    return templates
