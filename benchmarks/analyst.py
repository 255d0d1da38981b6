"""What the page's analysis of a hole costs, in Chromium, beside release 2.0 in the same run.

It uses the pages only as a player does, so the same steps serve both.
"""

import statistics
import tarfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from golf_solitaire import deal, players, solve
from tests.support.browser import PHONE, Table
from tests.support.static import StaticSite

RELEASE_2_0 = Path(__file__).parents[1] / "tests" / "data" / "release-2.0" / "site.tar.xz"
STILL_SECONDS = 30

# Milliseconds from pressing a button until a selector matches.
_TIMED = """async ([button, ready]) => {
    const began = performance.now();
    document.querySelector(button).dispatchEvent(new MouseEvent("click"));
    while (!document.querySelector(ready)) await new Promise(on => setTimeout(on, 1));
    return performance.now() - began;
}"""
# Presses the last key of a hole, and asks for its review in the same instant.
_LAST_MOVE = """key => {
    dispatchEvent(new KeyboardEvent("keydown", {key}));
    document.querySelector("#result fieldset").disabled = false;
}"""
_CHALLENGE = """holes => import("../golf/js/club/friends/challenge-link.js").then(links =>
    links.writeChallenge({rules: "classic", decks: 1, scoring: "golf", nickname: "", holes})
)"""
_COUNT_FRAMES = """() => {
    window.painted = [];
    const note = time => painted.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""
_REVIEW = ['[data-name="result.review"]', "dialog .replay"]
_COMPARE = ['dialog [data-name="challenge.compare"]', "dialog .duel"]


def line_of(number: int, player=players.simple) -> str:
    """The player's keys."""
    position, keys = deal(number), ""
    while not position.is_over:
        move = player(position.visible)
        position, keys = position.play(move), keys + move.replace("d", " ")
    return keys


class Renderer:
    """The process of the only tab, with its workers."""

    def __init__(self) -> None:
        tabs = [
            one
            for one in psutil.Process().children(recursive=True)
            if "--type=renderer" in " ".join(one.cmdline())
        ]
        self.process = max(tabs, key=lambda one: one.cpu_times().user)

    def seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def seconds_until_still(self) -> float:
        began, last = self.seconds(), -1.0
        while self.seconds() - last > 0.1:
            last = self.seconds()
            time.sleep(2)
        return self.seconds() - began

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    @contextmanager
    def samples(self) -> Iterator[list[float]]:
        taken, done = [self.megabytes()], threading.Event()

        def sample() -> None:
            with suppress(psutil.NoSuchProcess):
                while not done.wait(0.02):
                    taken.append(self.megabytes())

        threading.Thread(target=sample, daemon=True).start()
        yield taken
        done.set()


@contextmanager
def tab(browser: Browser, url: str) -> Iterator[Table]:
    phone = {"width": PHONE[0], "height": PHONE[1]}
    with browser.new_context(viewport=phone, service_workers="block", locale="en-GB") as context:
        yield Table(context, url, is_timed=True)


def play(table: Table, keys: str) -> None:
    for key in keys:
        table.page.keyboard.press("Space" if key == " " else key)
        time.sleep(1)


def cost_of_a_hole(table: Table, number: int) -> dict[str, float]:
    table.go(f"?deal={number}")
    renderer = Renderer()
    began = renderer.seconds()
    with renderer.samples() as megabytes:
        play(table, line_of(number))
        time.sleep(STILL_SECONDS)
    return {
        "Processor time for a hole, s": renderer.seconds() - began,
        "Peak memory over the table's own, MB": max(megabytes) - megabytes[0],
        f"Held after {STILL_SECONDS} s of stillness, MB": megabytes[-1] - megabytes[0],
    }


def waits(table: Table, number: int) -> dict[str, float]:
    page, keys = table.go(f"?deal={number}").page, line_of(number)
    play(table, keys[:-1])
    page.evaluate(_LAST_MOVE, keys[-1])
    times = {"From the last move to a full review, ms": page.evaluate(_TIMED, _REVIEW)}
    table.close_sheet()
    times["The review a second time, ms"] = page.evaluate(_TIMED, _REVIEW)
    table.close_sheet()
    table.go().page.locator("#result fieldset:enabled").wait_for()
    times["The review after a reload, ms"] = page.evaluate(_TIMED, _REVIEW)
    table.close_sheet()

    table.press("Settings").sheet.get_by_label("The caddie").dispatch_event("click")
    table.close_sheet()
    hints, position = [], deal(number + 1)
    table.go(f"?deal={number + 1}")
    while len(hints) < 3:
        if len(position.legal_moves) > 1:
            time.sleep(2)
            hints.append(page.evaluate(_TIMED, ["#hint", "#board .hinted"]))
        move = players.simple(position.visible)
        position = position.play(move)
        table.type(move)
    return times | {"The caddie's hint after 2 s of thought, ms": statistics.median(hints)}


def a_round(table: Table, number: int) -> dict[str, float]:
    """The tips against the simple player, typed at once, so that no hole is weighed beforehand."""
    deals = range(number, number + 9)
    sent = [{"deal": str(n), "helped": False, "moves": line_of(n).replace(" ", "d")} for n in deals]
    link = f"#challenge={table.go().page.evaluate(_CHALLENGE, sent)}"
    table.go(link).press("Play the same cards")
    for n in deals:
        table.page.keyboard.type(line_of(n, players.tips))
        table.result.locator(".primary").click()
        for yes in table.settle().page.locator("dialog.question button").all()[-1:]:
            yes.click()  # Release 2.0 asks before it leaves a stuck hole.
        table.settle()
    table.page.locator(_COMPARE[0]).wait_for()
    scores = table.page.evaluate(_TIMED, _COMPARE)
    first = Renderer().seconds_until_still()
    table.go().go(link).sheet.locator(".duel").wait_for()
    return {
        "Comparing a round: until the scores show, ms": scores,
        "Its processor time, s": first,
        "The same after a reload, s": Renderer().seconds_until_still(),
    }


def frames(table: Table, number: int) -> dict[str, float]:
    """A winning line at three moves a second, with its celebration, slowed four times."""
    page = table.go(f"?deal={number}").page
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(_COUNT_FRAMES)
    for move in solve(deal(number)).moves:
        page.keyboard.press("Space" if move == "d" else move)
        time.sleep(1 / 3)
    time.sleep(3)
    gaps = [later - earlier for earlier, later in pairwise(page.evaluate("painted"))]
    return {
        "Frames a second, slowed four times": 1000 / statistics.mean(gaps),
        "Frames that came late, %": 100 * statistics.mean(gap > 25 for gap in gaps),
    }


MEASURES = {"cost": cost_of_a_hole, "waits": waits, "round": a_round, "frames": frames}


def compare(browser: Browser, number: int, parts: list[str]) -> None:
    with TemporaryDirectory() as root, StaticSite(Path(root)) as site:
        with tarfile.open(RELEASE_2_0) as files:
            files.extractall(site.folder.with_name("old"), filter="data")
        print(f"Deal {number}, {len(line_of(number))} moves at one a second: now, and release 2.0")
        for measure in map(MEASURES.get, parts):
            figures = []
            for url in site.url, site.url.replace("/golf/", "/old/"):
                with tab(browser, url) as table:
                    figures.append(measure(table, number))
            for name, now in figures[0].items():
                print(f"{name}: {now:.1f}, {figures[1][name]:.1f}", flush=True)
