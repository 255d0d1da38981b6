"""A made-up language, half as long again as English and with no Latin letter in it."""

import json
import re
from unittest.mock import patch

from markupsafe import Markup

from golf_solitaire.web.site import templates
from golf_solitaire.web.site.bundle import bundle
from tests.support.catalogues import PAGE

_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyz",
    "абцдефгхийклмнопяэстувшчьз",
)
_LATIN = """() => {
    const exempt = "#language *, #league-time_zone *, code, noscript, [hreflang]";
    const shown = [...document.querySelectorAll(`body :not(${exempt})`)]
        .filter(one => (one.closest("select") ?? one).checkVisibility());
    const texts = shown.flatMap(one => [
        ...["aria-label", "aria-valuetext", "title", "alt", "placeholder"]
            .map(name => one.getAttribute(name)),
        ...[...one.childNodes].map(node => node.data),
    ]);
    const withoutRanks = text => text?.replace(/\\b[AJQK]\\b/g, "") ?? "";
    return [document.title, ...texts].filter(text => /[a-z]/i.test(withoutRanks(text)));
}"""


def _stretch(found):
    if found[1]:
        return found[1]
    word = found[0].lower().translate(_CYRILLIC)
    word += word[: len(word) // 2]
    return word.capitalize() if found[0][0].isupper() else word


def _translate(words):
    if isinstance(words, dict):
        return {name: _translate(value) for name, value in words.items()}
    return re.sub(r"(\{\{.*?\}\}|</?b>)|[A-Za-z]+", _stretch, words)


def _article():
    english = templates.translator(PAGE, "en")

    def t(key):
        return Markup(_translate(english(key).unescape()))

    with patch.object(templates, "translator", lambda *_: t):
        return bundle("hosted")["rules-ru.html"]


def offer_as_russian(page):
    """Russian's dates have no Latin letters either."""

    def serve(route):
        route.fulfill(json=_translate(json.loads((PAGE / "words/en.json").read_text())))

    script = (PAGE / "js/facts.js").read_text()
    script = re.sub(r"LANGUAGES = \{.*?\}", 'LANGUAGES = {en: "1", ru: "2"}', script)
    page.route("**/facts.js", lambda at: at.fulfill(body=script, content_type="text/javascript"))
    page.route("**/ru.json", serve)
    page.route("**/rules-ru.html", lambda at: at.fulfill(body=_article(), content_type="text/html"))


def untranslated(table):
    """Latin letters on the screen, which cannot have come from the catalogue."""
    return table.page.evaluate(_LATIN)
