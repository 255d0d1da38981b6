"""The page's own unit tests, under Node."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from golf_solitaire.web.http.identity import COOKIE
from tests.support.browser import running_club

HERE = Path(__file__).parent
RELEASE = HERE.parent / "data" / "release-1.0"
# These ask the caddie about whole games.
SLOW = {"analyst", "coach", "learn", "own", "reviews"}
FILES = [
    pytest.param(file, id=topic, marks=[pytest.mark.slow] if topic in SLOW else [])
    for file in sorted(HERE.glob("*.test.js"))
    for topic in [file.name.removesuffix(".test.js")]
]


def run(file, **environment):
    # An app's timers, such as the analyst's rest, would keep it waiting.
    command = ["node", "--test", "--test-force-exit", "--test-reporter=spec", file]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert result.returncode == 0, result.stdout


@contextmanager
def server_for_node(folder):
    """Gives the environment for `server.js`, which sets the server's clock by writing a file."""
    clock = folder / "clock"
    with running_club(folder, new_players=10**6) as club:
        clock.write_text(str(club.clock()))
        club.site.now = lambda: int(clock.read_text())
        yield {"GOLF_SERVER": club.url, "GOLF_CLOCK": str(clock)}


@pytest.mark.parametrize("file", FILES)
def test_the_unit_tests_of_the_page(file):
    run(file)


@pytest.mark.parametrize("file", ["syncing.js", "journeys.js"])
def test_the_app_with_a_server(tmp_path, file):
    shutil.copy(RELEASE / "golf.db", tmp_path)
    cookie = json.loads((RELEASE / "expected.json").read_text())["cookie"]
    with server_for_node(tmp_path) as environment:
        run(HERE / file, GOLF_COOKIE_OF_1_0=f"{COOKIE}={cookie}", **environment)
