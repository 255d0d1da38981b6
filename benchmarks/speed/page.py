"""The page in Chromium, from `golf site`, by the time that its player waits."""

import gzip
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache, partial
from pathlib import Path

from playwright.sync_api import Browser, expect

from benchmarks.crowd import export
from benchmarks.speed.floors import far_apart, kernels
from benchmarks.speed.tables import Measure, Row, Timed, table
from benchmarks.speed.tasks import with_simple_game
from golf_solitaire import deal
from golf_solitaire.web.site.bundle import bundle
from tests.support.browser import PHONE, Table, chromium
from tests.support.static import StaticSite
from tests.support.wasm import plain

METHOD = """\
Headless Chromium at a phone's size, with no graphics card and no stored answers. What is shown has
an idle frame as its floor, and a history has a single game."""


@contextmanager
def tab(browser: Browser, url: str) -> Iterator[Table]:
    """A newcomer's tab, which has not loaded the page yet."""
    phone = {"width": PHONE[0], "height": PHONE[1]}
    with browser.new_context(viewport=phone, service_workers="block", locale="en-GB") as context:
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        yield Table(context, url, is_timed=True)


def time_task(tab: Table, task: str, inputs: list[object]) -> Timed:
    seconds, answers = tab.page.evaluate("given => timeTask(...given)", [task, plain(inputs)])
    return Timed(seconds, answers if any(each is not None for each in answers) else None)


def rows(new_tab: Callable[[], Table], stack: ExitStack) -> list[Row]:
    def playing(task: str, input_for: Callable[[int], object] = str) -> Measure:
        def measure(deals: range) -> Timed:
            with new_tab() as tab:
                tab.go().app("app.changeSettings({guided: false})")
                return time_task(tab.idle(), task, list(map(input_for, deals)))

        return measure

    @cache
    def having(games: int) -> Table:
        tab = stack.enter_context(new_tab()).go()
        file = {"name": "games.json", "mimeType": "application/json", "buffer": export(games)}
        tab.press("Settings").sheet.locator("[type=file]").set_input_files(file)
        expect(tab.sheet.get_by_role("status")).to_contain_text("Imported")
        return tab

    def opening(games: range) -> Timed:
        tab = having(len(games)).go()
        seconds = tab.page.evaluate("performance.now()") / 1000
        tab.page.goto("about:blank")  # Or it would go on grading its games in the background.
        return Timed(seconds)

    def records(games: range) -> Timed:
        taken = time_task(tab := having(len(games)).go(), "records", [None])
        tab.page.goto("about:blank")
        return taken

    frames, slow, games = playing("frame"), (1, 10), (100, 5000)
    search = playing("medium deal", lambda number: str(far_apart(number)))
    review = playing("review", lambda number: with_simple_game(deal(number)))
    return [
        Row("Moves shown", (10, 100), playing("move"), frames),
        Row("Deals shown", (3, 30), playing("deal"), frames),
        Row("Solver's hints shown", (3, 30), playing("hint"), frames),
        Row("Finding medium deals", slow, search, kernels("medium deal")),
        Row("Advice", slow, playing("advice", deal), kernels("advice")),
        Row("Reviews", slow, review, kernels("review")),
        Row("Caddie's games", slow, playing("caddie", deal), kernels("caddie")),
        Row("Opening, by history", games, opening, lambda _: opening(range(1))),
        Row("Records, by history", games, records, lambda _: records(range(1))),
    ]


def first_visit(tab: Table) -> str:
    asked: set[str] = set()
    tab.page.context.on("request", lambda one: asked.add(one.url.removeprefix(tab.url)))
    tab.go()
    sizes = {name: len(gzip.compress(content)) / 1000 for name, content in bundle("none").items()}
    page = sum(sizes[name or "index.html"] for name in asked - {"engine.wasm", "sw.js"})
    engine = sizes["engine.wasm"]
    return f"A newcomer plays after {page:.0f} KB gzipped, and the engine's {engine:.0f} KB follow."


def report(_: Namespace) -> Iterator[str]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        with redirect_stdout(None):  # `golf site` says where it wrote.
            site = stack.enter_context(StaticSite(folder))
        new_tab = partial(tab, stack.enter_context(chromium()), site.url)
        yield from table("The page", METHOD, "Count", rows(new_tab, stack))
        with new_tab() as newcomer:
            yield f"\n{first_visit(newcomer)}"
