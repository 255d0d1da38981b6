"""The walk: a short one in CI, and with GOLF_WALK=long one in every language."""

import os

import pytest

from golf_solitaire.club.settings import LANGUAGES
from tests.support.static import StaticSite
from tests.support.walk import CHECKS, Walk

IS_LONG = os.environ.get("GOLF_WALK") == "long"
SEED = int(os.environ.get("GOLF_SEED", 1))
DAYS, STEPS = (3, 40) if IS_LONG else (2, 15)


@pytest.fixture(scope="module")
def static(tmp_path_factory):
    with StaticSite(tmp_path_factory.mktemp("www")) as running:
        yield running


@pytest.mark.parametrize("host", ["static", "club"])
@pytest.mark.parametrize("language", LANGUAGES if IS_LONG else ["en"])
def test_a_new_player_who_presses_anything_sees_nothing_wrong(request, visit, club, language, host):
    url = request.getfixturevalue(host).url
    table = visit(None, url=url, newcomer=True, analysing=IS_LONG, locale=language)
    walk = Walk(table, club.clock, f"{SEED} {language} {host}").run(DAYS, STEPS)
    print(dict(walk.screens))
    assert not walk.faults, walk.report()
    assert {"won", "stuck"} & set(walk.screens), "the walk finished no game"


SPOILED = {
    "#restart and #new-deal overlap": ("#restart", "margin-left: -30px"),
    "#undo is under #message": ("#message", "position: fixed; inset: 0; z-index: 9"),
    "“Classic” is broken in #deal-terms": ("#deal-terms", "display: block; width: 2ch"),
    "the cards in #board cannot be read": ("#board", "--card: 9px"),
}


def test_each_kind_of_fault_is_noticed(visit):
    table = visit("?deal=2")
    look = f"{CHECKS}.flatMap(check => check())"
    assert table.page.evaluate(look) == []
    for fault, (selector, style) in SPOILED.items():
        part = table.page.locator(selector)
        before = part.evaluate("one => one.style.cssText")
        part.evaluate("(one, style) => { one.style.cssText = style }", style)
        assert fault in table.page.evaluate(look)
        part.evaluate("(one, style) => { one.style.cssText = style }", before)
    table.app("void app.sheets.open('table.help', '')")
    assert table.page.evaluate(look) == ["div.sheet-body is empty"]
