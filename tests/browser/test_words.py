"""The catalogue, and what follows the browser's language."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from tests.support import pseudo, tour
from tests.support.catalogues import PAGE
from tests.support.players import losing_line
from tests.support.static import StaticSite


def keys_of(group, prefix=""):
    for name, value in group.items():
        if isinstance(value, str):
            yield prefix + re.sub("_(one|other)$", "", name)
        else:
            yield from keys_of(value, f"{prefix}{name}.")


@pytest.mark.parametrize(
    ("catalogue", "users"),
    [
        ("words/en.json", ["index.html", "js/**/*.js"]),
        ("words/rules/en.json", ["rules.html", "../web/site/bundle.py"]),
    ],
)
def test_the_page_asks_for_every_key_and_for_no_other(catalogue, users):
    words = json.loads((PAGE / catalogue).read_text())
    keys = set(keys_of(words))
    source = "".join(path.read_text() for pattern in users for path in PAGE.glob(pattern))
    # A key, a group of keys, or a template whose holes may stand for anything.
    asked = set(re.findall(rf"""["`]((?:{"|".join(words)})\.(?:[\w.]|\$\{{.*?\}})+)["`]""", source))
    found = {}
    for ask in asked - {"rules.html"}:
        pattern = ".+".join(map(re.escape, re.split(r"\$\{.*?\}", ask)))
        found[ask] = {key for key in keys if re.fullmatch(rf"{pattern}(\..+)?", key)}
    assert [ask for ask, matches in found.items() if not matches] == []
    assert keys.difference(*found.values()) == set()


@pytest.mark.parametrize(
    ("locale", "first", "day", "blanks"),
    [("en-GB", "Mon", "10 March", 5), ("en-US", "Sun", "March 10", 6)],
)
def test_the_calendar_follows_the_locale(visit, locale, first, day, blanks):
    table = visit(locale=locale).press("Daily")
    expect(table.sheet.locator(".calendar small").first).to_have_text(first)
    expect(table.button(day)).to_have_attribute("aria-current", "date")
    expect(table.sheet.locator(".calendar span")).to_have_count(blanks)


def test_sheets_and_the_rules_are_loaded_when_they_are_opened(as_shipped, visit, tmp_path):
    with StaticSite(tmp_path) as site:
        table = visit(url=site.url)
        loaded = "performance.getEntriesByType('resource').map(entry => entry.name).join(' ')"
        found = re.findall(r"(?:words|screens)/\S+", table.page.evaluate(loaded))
        assert found == ["words/en.json"]
        table.press("How to play").page.get_by_role("link", name="Full rules and tips").click()
        expect(table.page.locator("#tips + ul b").first).to_have_text("Look for the longest run")


def test_help_leads_to_the_article_in_the_language_shown(visit):
    table = visit(locale="pt-PT")
    table.app("app.open.help()")
    table.sheet.get_by_role("link").first.click()
    expect(table.page.locator("h1")).to_have_text("Como jogar paciência Golf")
    table.page.wait_for_load_state()
    expect(table.page.locator("#back")).to_have_attribute("href", "./")


OUTER_HTML = "all => all.map(one => one.outerHTML).join()"


def test_the_browsers_language_is_used_until_settings_change_it(visit):
    table = visit(None, locale="ru-KZ")
    page = table.page
    pseudo.offer_as_russian(page)
    fetched = []
    page.on("request", lambda request: fetched.extend(re.findall(r"words/.*", request.url)))

    table.go("?deal=2").type(losing_line(2))
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    assert fetched == ["words/ru.json"]

    tour.tap(table, "#settings").sheet.locator("#language").select_option("en")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    table.press("Close")
    shown = page.locator("#table > :not(#announcer)").evaluate_all(OUTER_HTML)
    assert not re.search("[\u0400-\u04ff]", shown)
    fetched.clear()
    expect(table.go().result).to_contain_text("Not cleared")
    assert fetched == ["words/en.json"]


def test_the_notice_for_old_browsers_is_in_the_browsers_language(visit):
    table = visit(None, locale="ru")
    pseudo.offer_as_russian(table.page)
    table.page.add_init_script("delete HTMLScriptElement.supports")
    table.page.goto(table.url)
    expect(table.page.locator("#too-old:visible")).to_have_text(re.compile("^[^a-z]+16.4"))


@pytest.mark.parametrize("leg", tour.LEGS)
def test_a_long_language_is_nowhere_clipped_or_untranslated(visit, club, leg):
    """GOLF_LANGUAGE names a real language to look for clipped text in, on every screen."""
    real = os.environ.get("GOLF_LANGUAGE")

    def visit_in_language(query="", **options):
        table = visit(None, size=(320, 568), locale=real or "ru", **options)
        if not real:
            pseudo.offer_as_russian(table.page)
        return table.go(query)

    faults = []
    for table, screen in leg(visit_in_language, club):
        assert table.page.locator("html").get_attribute("lang") == (real or "ru")
        found = tour.clipped_on(table, tour.SCREENS[: None if real else 2][::-1])
        found += [] if real else pseudo.untranslated(table)
        faults += [f"{screen}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_text_that_does_not_fit_is_noticed(visit):
    table = visit("?deal=2")
    assert tour.clipped(table) == []
    table.page.evaluate(
        """() => {
            document.querySelector("#deal-name").style.cssText = "width: 1rem; white-space: nowrap";
            document.querySelector("#tally").style.height = "1px";
        }"""
    )
    assert tour.clipped(table) == ["Deal 2: too wide for #deal-name", "35: too tall for #tally"]
