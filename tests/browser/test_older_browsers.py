"""The page works back to Safari 16.4 and over plain HTTP, and tells anything older so."""

from playwright.sync_api import expect

from tests.support.browser import Table, launch_options
from tests.support.catalogues import PAGE
from tests.support.players import best_line

# What Safari 16.4 cannot read, as the browser itself has parsed the page's styles.
TOO_NEW = """() => {
    const faults = rule => [
        rule instanceof CSSStyleRule && rule.cssRules.length && `nested: ${rule.selectorText}`,
        /light-dark\\(|@(scope|starting-style)/.test(rule.cssText) && rule.cssText,
        ...[...rule.cssRules ?? []].flatMap(faults),
    ];
    const rules = [...document.styleSheets].flatMap(sheet => [...sheet.cssRules]);
    return rules.flatMap(faults).filter(Boolean);
}"""


def test_the_styles_need_nothing_newer(visit):
    table = visit()
    assert table.page.evaluate(TOO_NEW) == []
    for path in (PAGE / "css").iterdir():
        css = path.read_text("utf-8")
        assert css.count(" user-select:") == css.count("-webkit-user-select:"), path
    table.page.goto(f"{table.url}rules.html")
    assert table.page.evaluate(TOO_NEW) == []


def test_an_older_browser_gets_a_plain_notice(visit):
    table = visit()
    notice = table.page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()
    table.page.add_init_script("delete HTMLScriptElement.supports")
    table.page.reload()
    expect(notice).to_be_visible()
    expect(table.page.locator("#table")).to_be_hidden()


def test_with_no_webassembly_the_page_names_the_cause(visit):
    table = visit(None, newcomer=True)
    table.page.add_init_script("delete window.WebAssembly")
    expect(table.go("?deal=2").sheet).to_contain_text("WebAssembly")
    expect(table.answer("OK").press("New deal").message).to_contain_text("Lockdown Mode")


def test_the_game_plays_over_plain_http_on_a_home_network(browser, club):
    options = launch_options("--host-resolver-rules=MAP golf.test 127.0.0.1")
    with browser.browser_type.launch(**options) as launched:
        context = launched.new_context(locale="en-GB", reduced_motion="reduce")
        table = Table(context, f"http://golf.test:{club.port}/").spare_the_engine().go("?deal=2")
        secure = "[navigator.serviceWorker, navigator.locks, navigator.clipboard, crypto.subtle]"
        assert table.page.evaluate(secure) == [None] * 4
        expect(table.press("Hint").message).to_contain_text("Play the ace")
        table.type("3").go().type(best_line(2).removeprefix("3 "))
        expect(table.press("Review").sheet).to_contain_text("You scored 0.")
        table.close_sheet()
        expect(table.press("Share").sheet.get_by_role("textbox")).to_contain_text("golf.test")
        table.close_sheet()
        assert table.press("Daily").press("Play · Surprise").shown()["kind"] == "daily"
        assert table.app("app.sync.now()")
        history = table.page.evaluate("fetch('api/history').then(answer => answer.json())")
        assert [game["status"] for game in history["games"]] == ["won"]
        assert table.errors == []
