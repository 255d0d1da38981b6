"""Adds the page's files to a release's fixtures, once, and its store after importing the export.

python -m tests.browser.freeze_store tests/data/release-4.0
"""

import json
import sys
import tarfile
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import Table, chromium
from tests.support.static import StaticSite

OWN_DEAL = "?board=43--9----.2.A8TK&hidden=1&rules=wrap"


def challenge_to_an_easy_daily(table):
    table.go("?daily=2025-03-09&grade=easy").type("d d").app("app.go.act('resign')")
    return copied_link(table.press("Challenge"))


def reply_to(link, table):
    table.go(link).press("Play the same cards").idle().type("d").app("app.go.act('resign')")
    table.press("Compare").press("Send a reply")
    return copied_link(table)


def copied_link(table):
    table.press("Copy link").close_sheet()
    return table.clipboard().split()[-1].removeprefix(table.url)


def pack(folder, file):
    """With no owners or dates, which would tell of the machine."""
    with tarfile.open(file, "w:xz") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            member = tarfile.TarInfo(path.relative_to(folder).as_posix())
            member.size = path.stat().st_size
            with path.open("rb") as content:
                archive.addfile(member, content)


def main(folder):
    with (
        tempfile.TemporaryDirectory() as root,
        StaticSite(Path(root)) as site,
        chromium() as browser,
    ):
        pack(site.folder, folder / "site.tar.xz")
        options = {"locale": "en-GB", "permissions": ["clipboard-read", "clipboard-write"]}
        table, friend = (
            Table(browser.new_context(service_workers="block", **options), site.url).go()
            for _ in range(2)
        )
        table.press("Settings").sheet.locator("[type=file]").set_input_files(folder / "export.json")
        expect(table.sheet.get_by_role("status")).to_contain_text("Imported")
        links = {"board": OWN_DEAL, "challenge": challenge_to_an_easy_daily(table)}
        links["reply"] = reply_to(links["challenge"], friend)
        expect(table.go(links["reply"]).sheet).to_contain_text("Unaided")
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
