"""Offline play and updates, on hosts that misbehave as real ones do."""

import json
import re
import shutil
import tarfile
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from golf_solitaire.cli.site import site
from golf_solitaire.club.settings import LANGUAGES
from golf_solitaire.web.http.identity import COOKIE
from golf_solitaire.web.site import bundle
from tests.support.browser import running_club
from tests.support.players import best_line
from tests.support.static import StaticSite
from tests.support.waiting import until

DATA = Path(__file__).parents[1] / "data"
EXAMPLE = Path(__file__).parents[2] / "examples" / "games-site"
FOLDER = "/my%20games/golf"
# Answers whether the host's release was installed, once the browser has tried.
TRY_TO_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise(done => setTimeout(done, 20));
    return Boolean(registration.waiting);
}"""
IS_WAITING = "navigator.serviceWorker.getRegistration().then(found => Boolean(found?.waiting))"
EMPTY_CACHES = "caches.keys().then(names => Promise.all(names.map(name => caches.delete(name))))"
# Of the files that are given, those that the device lacks.
MISSING = """async files => {
    const found = await Promise.all(files.map(file => caches.match(file)));
    return files.filter((_, index) => !found[index]);
}"""


@pytest.fixture
def host(tmp_path):
    return StaticSite(tmp_path / "www")


@pytest.fixture
def player(visit):
    """Opens an address of a host, in a browser that installs the game."""
    tables = []

    def arrive(url, query="", **options):
        origin = re.match("http://[^/]+", url)[0]
        tables.append(visit(None, url=origin, **{"service_workers": "allow"} | options))
        return tables[-1].go(url.removeprefix(origin) + query)

    yield arrive
    for table in tables:  # These hosts fail on purpose.
        table.page.context.close()  # An open page goes on trying.
        table.errors[:] = [one for one in table.errors if not one.startswith("Failed to load")]


def go(table, url):
    table.page.goto(url)
    return table.settle()


def wait_until_kept(table, host, language="en"):
    others = LANGUAGES.keys() - {"en", language}
    unkept = {"sw", "preview", "sitemap", *others, *(f"rules-{other}" for other in others)}
    wanted = [path for path in host.folder.rglob("*.*") if path.stem not in unkept]
    files = [path.relative_to(host.folder).as_posix() for path in wanted]
    until(lambda: not table.page.evaluate(MISSING, files), "every file")
    is_active = "navigator.serviceWorker.getRegistration().then(found => found?.active?.state)"
    until(lambda: table.page.evaluate(is_active) == "activated", "the service worker")
    return table


def come_back(table):
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@contextmanager
def updating(table):
    """Ends when the page has loaded itself again."""
    tools, versions, loads = table.page.context.new_cdp_session(table.page), [], []
    tools.on("ServiceWorker.workerVersionUpdated", lambda news: versions.extend(news["versions"]))
    tools.send("ServiceWorker.enable")
    table.until(lambda: versions, "the list of workers")
    old = next(one["versionId"] for one in versions if one["status"] == "activated")
    yield
    table.page.on("domcontentloaded", lambda _: loads.append(True))
    with suppress(Error):  # The reload may cut this short.
        table.idle()

    def has_loaded():
        # Chromium waits for the old worker to fall asleep, which none does while a test watches it.
        tools.send("ServiceWorker.stopWorker", {"versionId": old})
        return loads

    until(has_loaded, "the page to load itself again")
    table.settle()


def update_between_games(table, home):
    with updating(table):
        table.page.goto(f"{home}?deal=5", wait_until="domcontentloaded")
    return table


def fetch_words(table, language):
    fetch = "file => fetch(file).then(answer => answer.ok, () => false)"
    return table.page.evaluate(fetch, f"words/{language}.json")


def publish_another_release(host, monkeypatch):
    """It is called New, and differs in a script and in German too."""
    source = host.root.parent / "source"
    shutil.copytree(bundle.FOLDER, source)
    for name, addition in ("js/main.js", b"export const isNew = true;"), ("words/de.json", b"\n"):
        (source / name).write_bytes((source / name).read_bytes() + addition)
    monkeypatch.setattr(bundle, "FOLDER", source)
    site(host.folder, title="New")


def publish_release(host, release):
    shutil.rmtree(host.folder)
    with tarfile.open(DATA / release / "site.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (host.folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (host.folder / member.name).write_bytes(archive.extractfile(member).read())


def play_out(table, moves):
    """Every move by its key, which any release answers."""
    table.page.keyboard.type(moves.replace(" ", "").replace("d", " "))
    expect(table.result).to_be_visible()
    return table


def read_the_rules_and_go_back(table):
    table.press("How to play").page.get_by_role("link", name="Full rules and tips").click()
    expect(table.page.get_by_role("heading", name="The rules")).to_be_visible()
    table.page.locator("#back").click()
    return table.settle()


def installed_app(table):
    """Where Chromium would start the app, and what it would know the app by."""
    manifest = table.page.context.new_cdp_session(table.page).send("Page.getAppManifest")[
        "manifest"
    ]
    return manifest["startUrl"], manifest["id"]


def test_installing_fetches_each_file_once(as_shipped, player, host):
    asked = []
    host.answer = lambda request, path: asked.append(path) or request.serve(path)
    with host:
        wait_until_kept(player(host.url), host)
    styles = Counter(path for path in asked if path.endswith(".css"))
    assert max(styles.values()) == 2, "For the page, and for the device's copy"


def test_a_release_with_a_stale_file_is_not_used_and_is_tried_again(player, host, monkeypatch):
    shutil.copytree(host.folder, host.root / "old")
    with host:
        table = wait_until_kept(player(host.url, "?deal=2", locale="de-DE"), host, "de")
        publish_another_release(host, monkeypatch)
        for stale in "js/main.js", "words/de.json", "index.html":
            host.answer = lambda request, path, stale=stale: request.serve(
                f"/old/{stale}" if path == f"{FOLDER}/{stale}" else path
            )
            table.page.evaluate("caches.keys().then(([, failed]) => caches.delete(failed))")
            assert not table.page.evaluate(TRY_TO_UPDATE), stale
        del host.answer
        come_back(table.type("3"))
        until(lambda: table.page.evaluate(IS_WAITING), "another attempt")
    # It waits for the end of the game, and needs no network then.
    assert play_out(go(table, host.url).hide(), best_line(2)[2:]).page.title() != "New"
    with updating(table):
        table.hide()
    assert table.page.title() == "New" and table.counters()[0] <= 0
    expect(table.page.locator("html")).to_have_attribute("lang", "de")


def test_a_first_install_that_fails_is_tried_again_and_a_host_may_add_to_pages(player, host):
    page = host.folder / "index.html"
    page.write_bytes(page.read_bytes().replace(b"</head>", b"<script>/* ours */</script></head>"))
    failed = threading.Event()

    def busy(request, path):
        if not path.endswith("rules.html"):
            return request.serve(path)
        request.send_error(503)
        return failed.set()

    host.answer = busy
    with host:
        table = player(host.url, "?deal=2")
        is_registered = "navigator.serviceWorker.getRegistration().then(Boolean)"
        until(lambda: failed.is_set() and not table.page.evaluate(is_registered), "the failure")
        del host.answer
        come_back(table)
        wait_until_kept(table, host)
    assert go(table, host.url).type("3").counters()[0] == 34


def test_an_emptied_cache_is_filled_again_from_this_release_or_the_next(player, host, monkeypatch):
    with host:
        table = wait_until_kept(player(host.url, "?deal=2").type("3"), host)
        table.page.evaluate(EMPTY_CACHES)
        wait_until_kept(go(table, host.url), host)
    assert go(table, host.url).counters()[0] == 34
    with host:
        table.page.evaluate(EMPTY_CACHES)
        publish_another_release(host, monkeypatch)
        assert go(table, host.url).page.title() == "New"
        until(lambda: table.page.evaluate(IS_WAITING), "the next release")
        update_between_games(table, host.url)
    assert go(table, f"{host.url}?deal=2").counters()[0] == 34


def test_words_that_are_not_on_the_device_fail_at_once_but_english_is_there(
    player, host, monkeypatch
):
    with host:
        table = wait_until_kept(player(host.url, locale="fr-FR"), host, "fr")
        publish_another_release(host, monkeypatch)
        assert not fetch_words(table, "de"), "They are another release's"
        hung_up = threading.Event()
        host.answer = lambda *_: hung_up.wait(60)
        assert not fetch_words(table, "es"), "The network says nothing"
        hung_up.set()
    assert [fetch_words(table, one) for one in ("ja", "fr", "en")] == [False, True, True]


def test_offline_the_game_goes_on_in_a_language_that_is_on_the_device(player, host):
    with host:
        table = wait_until_kept(player(host.url), host, "en")
    table.app("app.changeSettings({language: 'ru'})")
    expect(table.message).to_contain_text("Русский is not on this device")
    expect(go(table, host.url).message).to_contain_text("Русский is not on this device")
    table.app("app.changeSettings({language: 'auto'})")
    table.page.add_init_script("Object.defineProperty(navigator, 'languages', {value: ['ja']})")
    expect(go(table, host.url).message).to_contain_text("日本語 is not on this device")
    assert table.type("d").text("stock-left") == "15"
    with host:
        table.page.evaluate("dispatchEvent(new Event('online'))")
        expect(table.page.locator("html")).to_have_attribute("lang", "ja")


def test_a_host_may_serve_no_folder(player, host):
    host.answer = lambda request, path: (
        request.send_error(403) if path.endswith("/") else request.serve(path)
    )
    with host:
        home = f"{host.url}index.html"
        table = wait_until_kept(player(home, "?deal=2").type("3"), host)
        assert installed_app(table) == (home, home)
    assert read_the_rules_and_go_back(go(table, home)).counters()[0] == 34
    table.press("Share")
    assert f"{home}?deal=2" in table.clipboard()


def in_place(request, path):
    request.serve(f"{FOLDER}/" if path == FOLDER else path)


def in_place_and_insisting(request, path):
    if path in {f"{FOLDER}/", f"{FOLDER}/index.html"}:
        return request.redirect(FOLDER)
    return in_place(request, path)


@pytest.mark.parametrize("habit", [in_place, in_place_and_insisting])
def test_a_host_may_serve_the_page_at_the_folder_without_its_slash(player, host, habit):
    host.answer = habit
    with host:
        table = player(host.url.rstrip("/"), "?deal=2").type("3")
        home = wait_until_kept(table, host).page.url
        assert go(table, host.url.rstrip("/")).counters()[0] == 34
        assert table.page.evaluate("Boolean(navigator.serviceWorker.controller)")
    assert read_the_rules_and_go_back(go(table, home)).counters()[0] == 34


def test_a_servers_redirect_to_the_slash_is_remembered_offline(player, tmp_path):
    with running_club(tmp_path, prefix="/golf") as club:
        table = player(club.url.rstrip("/")).type("d")
        table.wait_until_installed()
    assert read_the_rules_and_go_back(go(table, club.url.rstrip("/"))).counters()[1] == 15
    assert table.page.url == club.url


def release_on_show(table):
    return table.page.evaluate("document.querySelector('[data-release]')?.dataset.release")


@pytest.mark.parametrize("release", ["release-2.0", "release-3.0", "release-4.0"])
def test_an_installed_page_updates_and_syncs_with_its_games_whole(player, host, tmp_path, release):
    """The games are played while the API is down, and are still unsent when it is upgraded."""
    publish_release(host, release)
    page = host.folder / "index.html"
    page.write_bytes(page.read_bytes().replace(b'content="none"', b'content="hosted"'))
    host.folder.rename(host.root / "golf")
    with host:
        home = host.url.replace(FOLDER, "/golf")
        table = play_out(player(home, "?deal=2"), best_line(2))
        go(table, f"{home}?deal=24").type("1 d").wait_until_installed()
        app, before, old_release = installed_app(table), table.export(), release_on_show(table)
    shutil.copy(DATA / release / "golf.db", tmp_path)
    cookie = json.loads((DATA / release / "expected.json").read_text())["cookie"]
    table.page.context.add_cookies([{"name": COOKIE, "value": cookie, "url": home}])
    with running_club(tmp_path, port=host.port, prefix="/golf"):

        def on_server():
            games = table.page.request.get(f"{home}api/export").json().get("games", [])
            return {game["id"] for game in games} >= {game["id"] for game in before["games"]}

        go(table, home)
        until(on_server, "the old page to sync")
        until(lambda: table.page.evaluate(IS_WAITING), "the new release")
        assert release_on_show(table) == old_release
        assert release_on_show(update_between_games(table, home)) not in (None, old_release)
        assert installed_app(table) == app
    after = go(table, home).export()
    assert len(before["games"]) == 2
    for old in before["games"] + json.loads((DATA / release / "export.json").read_text())["games"]:
        assert any(old.items() <= new.items() for new in after["games"])


def test_a_storage_name_keeps_games_from_before_it_and_across_new_folders(player, host):
    def upload(folder, name):
        site(host.root / folder, storage_name=name)
        return host.url.replace(FOLDER, f"/{folder}")

    def games(url):
        return sorted(game["deal"] for game in go(table, url).export()["games"] if game["log"])

    publish_release(host, "release-2.0")
    with host:
        table = player(host.url, "?deal=2", service_workers="block").type("3")
        table.press("Settings").sheet.get_by_label("Dark").click()
        table.close_sheet()
        assert games(upload("1", "/my games/golf")) == ["2"], "Named after the earlier folder"

        go(table, f"{upload('2', 'mine')}?deal=24").type("1")
        site(host.folder, storage_name="mine")
        assert games(host.url) == ["2", "24"], "Named in the same folder"
        assert games(upload("3", "mine")) == ["2", "24"]
        expect(table.page.locator("html")).to_have_css("color-scheme", "dark")
        assert games(upload("4", "another")) == []

        go(table, host.url).press("Settings").press("Erase").answer("Erase")
        expect(table.page.locator("dialog[open]")).to_have_count(0)
        table.settle()  # The closed sheets' entries leave the tab's history.
        assert games(host.url) == []


def test_the_example_site_plays_offline_as_its_own_and_a_new_look_keeps_the_games(player, host):
    own = shutil.copytree(EXAMPLE, host.root.parent / "example")
    site(host.folder, own / "golf.toml")
    with host:
        table = wait_until_kept(player(host.url), host)
    game = go(table, host.url).type("d").shown()
    assert (game["rules"], game["grade"], game["moves"]) == ("wrap", "easy", "d")
    assert "rules" not in table.app("app.saved.choices")
    expect(table.page.get_by_role("heading", name="Pip's Golf")).to_be_in_viewport(ratio=1)
    expect(table.page.locator("#table")).to_have_css("background-color", "rgb(75, 47, 125)")
    expect(table.press("How to play").sheet).to_contain_text("Pip's counts visits")
    expect(table.sheet).not_to_contain_text("no ads")
    table.close_sheet()
    read_the_rules_and_go_back(table)

    (own / "pip.css").write_text(":root { --felt: #123 }")
    site(host.folder, own / "golf.toml")
    with host:
        assert table.page.evaluate(TRY_TO_UPDATE)
        update_between_games(table, host.url)
    expect(table.page.locator("#table")).to_have_css("background-color", "rgb(17, 34, 51)")
    assert go(table, f"{host.url}?deal={game['deal']}&rules=wrap").shown()["moves"] == "d"


def test_a_page_reloads_for_a_release_that_the_page_before_it_asked_for(player, host):
    with host:
        table = wait_until_kept(player(host.url, "?deal=2").type("3"), host)
        site(host.folder, title="New")
        assert table.page.evaluate(TRY_TO_UPDATE)
    with updating(table):
        ask = "found => found.waiting.postMessage({takeOver: true})"
        table.page.evaluate(f"navigator.serviceWorker.ready.then({ask})")
    assert (table.page.title(), table.shown()["moves"]) == ("New", "3")
