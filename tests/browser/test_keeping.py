"""Games that only one browser has: the warning beforehand, and the way into an installed app."""

import pytest
from playwright.sync_api import expect

from tests.support.static import StaticSite

# Chromium is told what Safari says of itself. WebKit's own word is checked with the other engines.
AS_SAFARI = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"
FINISH = "app.go.play({}).then(() => ['d', 'resign'].forEach(action => app.go.act(action)))"
WARNING = "only on this device"


@pytest.fixture(scope="module")
def static(tmp_path_factory):
    with StaticSite(tmp_path_factory.mktemp("www")) as running:
        yield running


def safari(visit, url, *, is_installed=False):
    table = visit(None, url=url)
    table.page.add_init_script(f"{AS_SAFARI}; navigator.standalone = {str(is_installed).lower()}")
    return table.go()


def test_safari_is_warned_once_and_its_games_reach_the_installed_app(visit, static):
    table = safari(visit, static.url)
    for _ in range(3):
        expect(table.message).not_to_contain_text(WARNING)
        table.app(FINISH)
    expect(table.message).to_contain_text(WARNING)
    expect(table.press("Keep them").sheet).to_contain_text("seven days")
    assert table.violations() == []
    with table.page.expect_download() as download:
        table.press("Export")
    table.close_sheet()
    table.go().app(FINISH)
    expect(table.result).to_be_visible()
    expect(table.message).not_to_contain_text(WARNING)

    app = safari(visit, static.url, is_installed=True).press("Bring games")
    assert app.violations() == []
    with app.page.expect_file_chooser() as chooser:
        app.press("Import")
    chooser.value.set_files(download.value.path())
    expect(app.sheet.get_by_role("status")).to_contain_text("Imported 3 new games.")
    field = app.sheet.get_by_label("Paste the link")
    field.fill("See you at ten")
    expect(app.press("Open").sheet.get_by_role("status")).to_contain_text("has no link")
    field.fill(f"Try this: {static.url}?deal=24&rules=wrap&decks=1。")
    app.press("Open").sheet.wait_for(state="detached")
    assert (app.shown()["deal"], app.shown()["rules"]) == ("24", "wrap")
    expect(app.go().message).not_to_contain_text("Played in the browser?")


def test_a_frame_on_another_site_says_so_after_one_game(visit, static):
    (static.root / "portal.html").write_text(
        f'<link rel=icon href=data:,><iframe src="{static.url}" width=380 height=800></iframe>'
    )
    page = visit(None, url="http://").page
    page.goto(f"http://localhost:{static.port}/portal.html")
    frame = page.frames[1]
    frame.locator("#board[aria-busy=false]").wait_for()
    frame.evaluate(f"import('./js/main.js').then(({{app}}) => {FINISH})")
    frame.get_by_role("button", name="Keep them").click()
    expect(frame.locator("dialog")).to_contain_text("Inside another site")
    expect(frame.get_by_role("link", name="its own tab")).to_have_attribute("href", static.url)


def test_a_player_whose_server_has_a_copy_is_not_warned(visit, club):
    table = safari(visit, club.url)
    for _ in range(3):
        table.app(FINISH)
    assert len(table.api("history")["games"]) == 3
    expect(table.message).not_to_contain_text(WARNING)
