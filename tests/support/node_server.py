"""A server for `tests/page/server.js`, which runs until its standard input ends.

It starts from release 1.0's database, and its clock is whatever time is written in a file.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from golf_solitaire.web.http.identity import COOKIE
from tests.support.browser import running_club

RELEASE = Path(__file__).parents[1] / "data" / "release-1.0"

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        shutil.copy(RELEASE / "golf.db", folder)
        cookie = json.loads((RELEASE / "expected.json").read_text())["cookie"]
        with running_club(Path(folder)) as club:
            clock = Path(folder, "clock")
            clock.write_text(str(club.clock()))
            club.site.now = lambda: int(clock.read_text())
            facts = {"url": club.url, "clock": str(clock), "cookieOf1_0": f"{COOKIE}={cookie}"}
            print(json.dumps(facts), flush=True)
            sys.stdin.read()
