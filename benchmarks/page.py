"""Times the page in Chromium, from `golf site`: its size, deals, hints, records and analysis."""

import argparse
import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.analyst import MEASURES, compare
from benchmarks.veteran import veteran
from golf_solitaire.web.site.bundle import bundle
from tests.support.browser import Table, chromium
from tests.support.static import StaticSite

# From asking until the table shows the answer, in milliseconds.
_TIMER = """async ([asked, action, adviser]) => {
    const {app} = await import("./js/main.js");
    const pause = ms => new Promise(done => setTimeout(done, ms));
    app.changeSettings({adviser});
    let began = performance.now();
    await app.go.play(asked);
    if (action) {
        if (adviser === "solver") await pause(300);
        while (!app.game.playable.length) app.go.act("d");
        began = performance.now();
        app.go.act(action);
        while (app.game.waits) await pause(1);
    }
    const taken = performance.now() - began;
    app.changeSettings({adviser: "solver"});
    await pause(600);
    return taken;
}"""
_RECORDS = """async () => {
    const began = performance.now();
    await (await import("./js/main.js")).app.open.records();
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""
_CASES = {
    "Move": ({"grade": "easy"}, "d", "solver"),
    "Winnable deal": ({}, None, "solver"),
    "Winnable deal, two decks": ({"decks": 2}, None, "solver"),
    "Easy deal": ({"grade": "easy"}, None, "solver"),
    "Medium deal": ({"grade": "medium"}, None, "solver"),
    "Hard deal": ({"grade": "hard"}, None, "solver"),
    "Easy deal, two decks": ({"grade": "easy", "decks": 2}, None, "solver"),
    "Solver's hint": ({}, "hint", "solver"),
    "Solver's hint, two decks": ({"decks": 2}, "hint", "solver"),
    "Caddie's move, asked at the deal": ({}, "hint", "caddie"),
}


def report(name: str, times: list[float]) -> None:
    print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f}", flush=True)


def first_visit(table: Table) -> None:
    asked: set[str] = set()
    table.page.context.on("request", lambda one: asked.add(one.url.removeprefix(table.url)))
    table.go()
    sizes = {name: len(gzip.compress(content)) / 1000 for name, content in bundle("none").items()}
    page = sum(sizes[name or "index.html"] for name in asked - {"engine.wasm", "sw.js"})
    print(f"First hole: {page:.0f} KB gzipped, then the engine's {sizes['engine.wasm']:.0f} KB")


def long_history(table: Table, games: int, runs: int) -> None:
    file = {"name": "games.json", "mimeType": "application/json", "buffer": veteran(games)}
    table.press("Settings").sheet.locator("[type=file]").set_input_files(file)
    expect(table.sheet.get_by_role("status")).to_contain_text("Imported", timeout=600_000)
    openings, records = [], []
    for _ in range(runs):
        openings.append(table.go().page.evaluate("performance.now()"))
        table.page.wait_for_timeout(1000)
        records.append(table.page.evaluate(_RECORDS))
    report(f"Opening the page with {games:,} games", openings)
    report(f"Records for {games:,} games, a second after opening", records)


def main(runs: int, games: int, analysis: list[str], deal: int) -> None:
    with (
        tempfile.TemporaryDirectory() as root,
        StaticSite(Path(root)) as site,
        chromium() as browser,
    ):
        context = browser.new_context(service_workers="block", locale="en-GB")
        table = Table(context, site.url, is_timed=True)
        first_visit(table)
        table.app("app.changeSettings({grade: 'any', guided: false})")
        for name, case in _CASES.items() if runs else ():
            report(name, [table.page.evaluate(_TIMER, list(case)) for _ in range(runs)])
        if games:
            long_history(table, games, runs=5)
        table.page.context.close()
        compare(browser, deal, analysis)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="of each deal and hint")
    parser.add_argument("--games", type=int, default=10_000, help="in the long history")
    parser.add_argument("--analysis", nargs="*", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--deal", type=int, default=2, help="whose analysis is measured")
    main(**vars(parser.parse_args()))
