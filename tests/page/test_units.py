"""The page's own unit tests, under Node."""

import subprocess
from pathlib import Path

import pytest

# These ask the caddie about whole games.
SLOW = {"analyst", "coach", "learn", "own"}
FILES = [
    pytest.param(file, id=topic, marks=[pytest.mark.slow] if topic in SLOW else [])
    for file in sorted(Path(__file__).parent.glob("*.test.js"))
    for topic in [file.name.removesuffix(".test.js")]
]


@pytest.mark.parametrize("file", FILES)
def test_the_unit_tests_of_the_page(file):
    # An app's timers, such as the analyst's rest, would keep it waiting.
    command = ["node", "--test", "--test-force-exit", file]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
