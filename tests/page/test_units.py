"""The page's own unit tests, under Node."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
# These ask the caddie about whole games.
SLOW = {"analyst", "coach", "learn", "own", "reviews"}
FILES = [
    pytest.param(file, id=topic, marks=[pytest.mark.slow] if topic in SLOW else [])
    for file in sorted(HERE.glob("*.test.js"))
    for topic in [file.name.removesuffix(".test.js")]
]


@pytest.mark.parametrize("file", FILES)
def test_the_unit_tests_of_the_page(file):
    # An app's timers, such as the analyst's rest, would keep it waiting.
    command = ["node", "--test", "--test-force-exit", "--test-reporter=spec", file]
    environment = os.environ | {"GOLF_PYTHON": sys.executable}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout
