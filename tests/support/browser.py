"""A real Chromium, and the page as a player uses it."""

import json
import os
import re
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import uvicorn
from playwright.sync_api import expect, sync_playwright

from golf_solitaire.web.app import create_app
from golf_solitaire.web.config import Config
from golf_solitaire.web.server import listen
from golf_solitaire.web.services import Site
from tests.support.clock import Clock
from tests.support.players import best_line
from tests.support.waiting import until

PHONE, DESKTOP = (390, 844), (1440, 900)
PATIENCE_MS = int(os.environ.get("GOLF_PATIENCE_MS", 90_000))

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The shell draws no window around the page, and runs these tests in half the time.
_BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
_IN_THE_MENU = "Records", "Leagues", "How to play", "Share"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_HELPERS = Path(__file__).with_name("in-page.js").read_text()
# What the page's engine has answered in this process's tests, by question.
_ANSWERS = {}


def launch_options(*flags):
    """GOLF_CHROMIUM, or the system's, or the one that Playwright has installed."""
    on_path = map(shutil.which, _BROWSERS)
    path = os.environ.get("GOLF_CHROMIUM") or next(filter(None, on_path), None)
    return {"executable_path": path, "args": [*_QUIET, *flags]}


@contextmanager
def chromium(*flags):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(*flags))


def set_clock_and_chance(context, now, seed):
    """The device's clock runs on from `now`, and its deals come in a fixed order."""
    context.add_init_script(
        f"""{{
            const [real, skew] = [Date.now, {now - round(time.time() * 1000)}];
            Date.now = () => real() + skew + (window.later ?? 0);
            let state = {seed};
            try {{
                state += 1000 * (localStorage.loads = Number(localStorage.loads ?? 0) + 1);
            }} catch {{}}
            Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
        }}"""
    )


class Club:
    """A server on loopback, whose clock the test sets."""

    def __init__(self, config, port):
        self.clock = Clock()
        self.site = Site(config, self.clock, Random(0))
        self.listener = listen("127.0.0.1", port)
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}{config.prefix}/"


@contextmanager
def running_club(folder, port=0, **options):
    database = f"sqlite:///{folder / 'golf.db'}"
    club = Club(
        Config(database=database, **{"hosted": True, "quota_mb": 32} | options),
        port,
    )
    app = create_app(club.site)
    # Playwright's own requests fail if an idle connection is closed just as they reuse it.
    timeouts = {"timeout_keep_alive": 3600, "timeout_graceful_shutdown": 1}
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", **timeouts))
    thread = threading.Thread(target=server.run, args=[[club.listener]])
    thread.start()
    try:
        until(lambda: server.started, "the server")
        yield club
    finally:
        server.should_exit = True
        thread.join()


class Table:
    """One tab. It notes every console error and every request to another host."""

    def __init__(self, context, url, *, is_timed=False):
        self.url = url
        # A benchmark times what follows the first cards, and so must not wait for it.
        self._loads_until_idle = not is_timed
        self.errors = []
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(f"{_HELPERS}; testing.patience = {PATIENCE_MS}")
        page.on("console", self._check_console)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", self._check_host)
        self.notice = page.locator("#notices > :last-child")
        # What the table says: its notice if it has one, or else the message line.
        self.message = page.locator("#notices > :last-child, #message-text").first
        self.result = page.locator("#result")
        self.sheet = page.locator("dialog[open]").last

    def _check_console(self, line):
        if line.type == "debug" and line.text.startswith("answered "):
            _ANSWERS.update(json.loads(line.text.removeprefix("answered ")))
        elif line.type == "error":
            self.errors.append(f"{line.text} ({line.location['url']})")

    def _check_host(self, request):
        if not request.url.removeprefix("blob:").startswith(self.url.rstrip("/")):
            self.errors.append(f"A request left the site: {request.url}")

    def forgive(self, cause):
        """Accept the requests that have failed so far with this cause, but not later ones."""
        expected = [error for error in self.errors if re.search(f"Failed to load.*{cause}", error)]
        assert expected, f"No request failed with {cause}"
        self.errors[:] = [error for error in self.errors if error not in expected]

    @contextmanager
    def holding(self, path):
        """Requests for it wait until the block ends. Gives a function that waits for the first."""
        held, is_holding = [], True
        self.page.route(
            f"**/{path}", lambda route: held.append(route) if is_holding else route.fallback()
        )

        def wait_until_asked():
            self.until(lambda: held, path)

        before, self._loads_until_idle = self._loads_until_idle, False
        yield wait_until_asked
        wait_until_asked()
        self._loads_until_idle = before
        is_holding = False
        for route in held:
            route.fallback()

    def until(self, happened, what):
        """Playwright runs a test's listeners and routes only during a call, so this makes one."""
        return until(lambda: self.page.context.cookies() is not None and happened(), what)

    def spare_the_engine(self, *, analysing=False):
        """Reuse earlier tests' answers. Without `analysing`, only a sheet goes over a hole."""
        options = json.dumps({"answers": _ANSWERS, "isAnalysing": analysing})
        self.page.add_init_script(f"Object.assign(testing, {options})")
        return self

    def go(self, query=""):
        """Load the page, and wait for all that loading starts, unless a request is being held."""
        self.page.goto(self.url + query)
        return self.idle() if self._loads_until_idle else self.settle()

    def settle(self):
        """Wait until the table has its game, and any hint."""
        self.page.evaluate("testing.settle()")
        return self

    def idle(self):
        """Wait until nothing is pending: grading, the analyst, storage and sync."""
        self.page.evaluate("testing.idle()")
        return self

    def button(self, name):
        """The button whose name begins so, in the top sheet if one is open."""
        scope = self.page.locator("dialog[open], main").last
        return scope.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(\b|$)")).first

    def press(self, name):
        """Through the menu, if that is where a narrow table keeps it."""
        self.page.evaluate("testing.wakeResult()")
        if name in _IN_THE_MENU and self.page.locator("body:not(:has(dialog)) #menu").is_visible():
            self.page.locator("#menu").press("Enter")
        self.button(name).click()
        return self.settle()

    def answer(self, name):
        """Press a button of the question that is being asked, and wait for it to go."""
        question = self.page.locator("dialog.question")
        question.get_by_role("button", name=name, exact=True).click()
        question.wait_for(state="detached")
        return self.settle()

    def close_sheet(self):
        count = self.page.locator("dialog").count()
        self.page.keyboard.press("Escape")
        self.page.evaluate("count => testing.sheetsAre(count)", count - 1)

    def target(self, move):
        return self.button("Stock" if move == "d" else f"Column {move}")

    def centres(self):
        """Where to tap for each move."""
        boxes = self.page.locator(".targets button").evaluate_all(
            "buttons => buttons.map(button => button.getBoundingClientRect())"
        )
        moves = [*map(str, range(1, len(boxes))), "d"]
        return {
            move: (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for move, box in zip(moves, boxes, strict=True)
        }

    def click(self, moves):
        centres = self.centres()
        for move in moves.split():
            self.page.mouse.click(*centres[move])
        return self.settle()

    def type(self, moves):
        """Of a long line only the last two moves are typed, since painting each takes time."""
        keys = moves.replace(" ", "")
        if re.fullmatch("[1-9d]{20,}", keys):
            self.page.evaluate("moves => testing.play(moves)", list(keys[:-2]))
            keys = keys[-2:]
        return self.type_each(keys)

    def type_each(self, moves):
        self.page.keyboard.type(moves.replace(" ", "").replace("d", " "))
        return self.settle()

    def win(self):
        game = self.shown()
        return self.type(best_line(game["deal"], game["rules"], game["decks"]))

    def skip_to_hole(self, hole, *, winning=False):
        """Resign the holes before this one, or win them, with no tap or key."""
        self.page.evaluate("given => testing.skipToHole(...given)", [hole, winning])
        return self.settle()

    def text(self, element_id):
        return self.page.locator(f"#{element_id}").text_content()

    def counters(self):
        """The score and the stock as shown, and the game's run and longest run."""
        shown = (int(self.text(name).replace("−", "-")) for name in ("tally", "stock-left"))
        return *shown, *self.app("[app.game.run, app.game.longest_run]")

    def app(self, expression):
        """Evaluate with the page's app object as `app`."""
        return self.page.evaluate(f"import('./js/main.js').then(({{app}}) => {expression})")

    def shown(self):
        """The view of the game on the table."""
        return self.app("testing.settle().then(() => app.game)")

    def hide(self):
        """As when the player turns to another app, and comes back."""
        self.page.evaluate(
            """() => {
                Object.defineProperty(document, "hidden", {value: true, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
                delete document.hidden;
            }"""
        )
        return self

    def look_again(self):
        self.app("app.seating.catchUp()")
        return self.settle()

    def wait_until_installed(self):
        self.page.evaluate(
            """async () => {
                await navigator.serviceWorker.ready;
                for (const words of ["words/en.json", "rules.html"])
                    while (!(await caches.match(words)))
                        await new Promise(on => setTimeout(on, 50));
            }"""
        )

    def recover(self, code, answer=None):
        self.press("Settings").sheet.get_by_label("Recovery code").fill(code)
        self.press("Recover")
        if answer:
            self.answer(answer)
        expect(self.sheet.get_by_role("status")).to_contain_text("Your games are here")
        self.close_sheet()
        return self.settle()

    def export(self):
        with self.press("Settings").page.expect_download() as download:
            self.press("Export")
        self.close_sheet()
        return json.loads(download.value.path().read_text())

    def api(self, path):
        """The server's answer, once the page has synced."""
        assert self.app("testing.settle().then(() => app.sync.now())")
        return self.page.request.get(f"{self.url}api/{path}").json()

    def stored(self):
        """The server's view of the game on the table."""
        return self.api(f"games/{self.shown()['id']}")

    def drawn_columns(self):
        """The cards that are in the columns on screen, from the left and from the top."""
        cards = self.page.locator("#board [data-zone=column]").evaluate_all(
            """cards => cards.map(card => {
                const place = new DOMMatrix(card.style.transform);
                return [place.e, place.f, card.dataset.card];
            })"""
        )
        return [card for *_, card in sorted(cards)]

    def choose(self, *labels):
        """Click these in Settings, and close it."""
        self.press("Settings").unfold()
        for label in labels:
            self.sheet.get_by_label(re.compile(f"^{label}")).click()
            self.settle()
        self.close_sheet()

    def unfold(self):
        """Open what the top sheet keeps one tap further."""
        self.sheet.locator("summary").press("Enter")
        return self

    def stop_painting(self, more_styles=""):
        """Make the page transparent, which keeps its layout and makes resizing cheaper."""
        styles = f"body, dialog, ::backdrop {{ opacity: 0 !important }} {more_styles}"
        self.page.evaluate("styles => testing.setStyles(styles)", styles)
        return self

    def clipboard(self):
        for frame in self.page.frames:
            frame.evaluate("testing.copying")
        return self.page.evaluate("navigator.clipboard.readText()")

    def violations(self, rules=_STANDARDS):
        """What axe-core finds on the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())
        # Describing what passes would take most of the time.
        options = {"runOnly": list(rules), "preload": False, "resultTypes": ["violations"]}
        found = self.page.evaluate(
            "options => axe.run(options).then(all => all.violations)", options
        )
        return [
            f"{rule['id']}: {node['target']}: {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]
