"""What an operator makes their own: the title, the legal notice, the links, and the frame."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from golf_solitaire.cli.site import site
from golf_solitaire.web.site.publisher import Publisher
from tests.support.browser import DESKTOP, running_club
from tests.support.players import best_line
from tests.support.static import StaticSite

EXAMPLE = Path(__file__).parents[2] / "examples" / "games-site"
TITLE = "St Mary’s <b>Golf</b> & {{Tea}}"


@pytest.fixture(scope="module")
def blog(tmp_path_factory):
    """Another site, since its name is not the club's. It frames the address after its #."""
    folder = tmp_path_factory.mktemp("blog")
    (folder / "index.html").write_text(
        "<iframe width=800 height=600></iframe>"
        "<script>document.querySelector('iframe').src = location.hash.slice(1);"
        "heard = []; onmessage = ({data}) => heard.push(data.event)</script>"
    )
    with StaticSite(folder) as running:
        yield f"http://localhost:{running.port}"


@pytest.fixture(scope="module")
def own(tmp_path_factory, blog):
    publisher = Publisher(
        title=TITLE,
        legal_url="https://club.example/legal",
        embed_origins=(blog,),
        defaults={"rules": "queens", "grade": "medium", "guided": False},
    )
    with running_club(tmp_path_factory.mktemp("own"), publisher=publisher) as running:
        yield running


def test_the_title_is_on_the_table_and_the_tab_and_the_notice_is_in_help(visit, own):
    table = visit(url=own.url, size=DESKTOP)
    assert table.page.title() == table.text("brand") == TITLE
    notice = table.press("How to play").sheet.get_by_role("link", name="Legal notice")
    expect(notice).to_have_attribute("href", "https://club.example/legal")
    assert "Legal notice" not in visit().press("How to play").sheet.text_content()


def test_a_newcomer_gets_the_sites_defaults_unstored_and_shares_under_its_name(visit, own):
    table = visit(url=own.url)
    game = table.stored()
    assert (game["rules"], game["grade"]) == ("queens", "medium")
    assert table.app("[app.settings.guided, app.saved.choices]") == [False, {}]
    assert table.export()["settings"].keys().isdisjoint({"rules", "grade", "guided"})
    table.type(best_line(game["deal"], "queens")).press("Challenge").press("Copy link")
    assert table.clipboard().startswith(f"{TITLE} · ")


def test_only_a_named_origin_frames_the_game_and_there_it_syncs(browser, blog, own, club):
    with browser.new_context() as context:
        page = context.new_page()
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            page.goto(f"{blog}/?refused#{club.url}")

        page.goto(f"{blog}/#{own.url}")
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Stock").click()
        expect(frame.locator("#stock-left")).to_have_text("15")
        page.wait_for_function("heard.join() === 'ready,start'")
        inside = page.frames[1]
        assert inside.evaluate("import('./js/main.js').then(({app}) => app.sync.now())")
        stored = inside.evaluate("fetch('api/player').then(answer => answer.json())")
        assert stored["game"]["moves"] == "d"


def test_the_examples_page_hands_a_link_on_hears_a_win_and_is_where_links_lead(visit, tmp_path):
    with StaticSite(tmp_path / "www") as host:
        origin, home = f"http://127.0.0.1:{host.port}", host.url.removesuffix("golf/")
        config = shutil.copytree(EXAMPLE, tmp_path / "example") / "golf.toml"
        text = config.read_text().replace("https://pip.example/", home)
        config.write_text(text.replace("https://pip.example", origin))
        site(host.folder, config)
        shutil.copy(EXAMPLE / "index.html", host.folder.parent)

        table = visit(None, url=origin)
        table.page.goto(f"{home}?deal=2&rules=wrap")
        frame = table.page.frame_locator("iframe")
        expect(frame.get_by_role("heading", name="Pip's Golf")).to_be_in_viewport(ratio=1)
        frame.locator("#menu").click()
        frame.locator("#share").click()
        assert table.clipboard() == f"{home}?deal=2&rules=wrap&decks=1"
        table.page.frames[1].evaluate(
            "line => import('./js/main.js').then(({app}) => line.forEach(one => app.go.act(one)))",
            best_line(2, "wrap").split(),
        )
        expect(table.page.locator("#news")).to_have_text("You won, with a score of -7!")

        frame.locator("#menu").click()
        frame.get_by_role("link", name="More games").click()
        expect(table.page.locator("#news")).to_be_empty()
        table.page.close()  # It is still loading, and its host is about to stop.


def test_where_cookies_are_blocked_the_page_makes_no_player_and_stops_asking(visit, club):
    def players():
        with club.site.database.read() as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM players").scalar()

    table, asked, before = visit(None, newcomer=True), [], players()

    def forget(route):
        asked.append(route.request.url)
        answer = route.fetch()
        table.page.context.clear_cookies()
        route.fulfill(json=answer.json())

    table.page.route("**/api/sync", forget)
    with table.holding("api/sync"):  # Others then wait behind the first exchange.
        table.go().click("d")
    assert not table.app("app.sync.now()")
    tries = len(asked)
    assert not table.app("app.sync.now()")
    assert len(asked) == tries <= 4
    assert players() == before
