"""What any release has left in a browser, this one must open whole. See `freeze_store`."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.static import StaticSite

DATA = Path(__file__).parents[1] / "data"


def frozen(release):
    return json.loads((DATA / release / "browser.json").read_text())


def with_its_store(visit, site, then):
    origin = then["store"] | {"origin": f"http://127.0.0.1:{site.port}"}
    return visit(url=site.url, storage_state={"origins": [origin]})


@pytest.mark.parametrize("release", ["release-2.0", "release-3.0", "release-4.0"])
def test_its_store_opens(visit, tmp_path, release):
    then = frozen(release)
    with StaticSite(tmp_path) as site:
        table = with_its_store(visit, site, then)
        assert (table.text("deal-name"), table.text("stock-left")) == ("Deal 19", "14")
        now = table.export()
        assert table.press("Undo").text("stock-left") == "15"
    old = then["export"]
    assert old["settings"].items() <= now["settings"].items()
    assert old["drills"] and old["drills"] == now["drills"]
    assert old.get("lists", {}).items() <= now.get("lists", {}).items()
    for kind in "rounds", "games":
        assert all(any(one.items() <= new.items() for new in now[kind]) for one in old[kind])


@pytest.mark.parametrize("release", ["release-3.0", "release-4.0"])
def test_its_own_deals_and_links_open(visit, tmp_path, release):
    then = frozen(release)
    with StaticSite(tmp_path) as site:
        table = with_its_store(visit, site, then).press("Deal").press("Enter a deal")
        expect(table.sheet.locator(".place.filled")).to_have_text(["K", "5", "7"])
        table.close_sheet()
        assert table.go(then["links"]["board"]).shown()["moves"] == "1"
        friend = visit(then["links"]["challenge"], url=site.url).press("Play the same cards")
        assert friend.text("deal-name") == "9 Mar · Easy"
        if reply := then["links"].get("reply"):
            expect(table.go(reply).sheet).to_contain_text("Unaided")
