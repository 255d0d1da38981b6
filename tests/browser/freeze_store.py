"""Adds the browser's store to a release's fixtures, once, by importing its export into the page.

python -m tests.browser.freeze_store tests/data/release-3.0
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import Table, chromium
from tests.support.static import StaticSite

OWN_DEAL = "?board=43--9----.2.A8TK&hidden=1&rules=wrap"


def challenge_to_an_easy_daily(table):
    table.go("?daily=2025-03-09&grade=easy").type("d d").app("app.go.act('resign')")
    table.press("Challenge").press("Copy link")
    table.close_sheet()
    return table.clipboard().split()[-1].removeprefix(table.url)


def main(folder):
    with (
        tempfile.TemporaryDirectory() as root,
        StaticSite(Path(root)) as site,
        chromium() as browser,
    ):
        clipboard = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(
            service_workers="block", locale="en-GB", permissions=clipboard
        )
        table = Table(context, site.url).go()
        table.press("Settings").sheet.locator("[type=file]").set_input_files(folder / "export.json")
        expect(table.sheet.get_by_role("status")).to_contain_text("Imported")
        links = {"board": OWN_DEAL, "challenge": challenge_to_an_easy_daily(table)}
        table.go(OWN_DEAL).type("1")
        table.go().press("Your own deal").press("Enter a deal").page.keyboard.type("k57")
        table.close_sheet()
        export = table.go("?deal=19").type("d d").go().export()
        (origin,) = table.page.context.storage_state(indexed_db=True)["origins"]
    del origin["origin"]
    frozen = {"store": origin, "export": export, "links": links}
    (folder / "browser.json").write_text(json.dumps(frozen) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
