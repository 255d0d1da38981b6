"""Which runner answers, seen from outside: by what a fresh process loads, and what it prints."""

import os
import pty
import subprocess
import sys

import pytest

from golf_solitaire import Rules, deal, solve
from tests.support.positions import known_best_scores

PRELUDE = """
import sys
from golf_solitaire import *
from golf_solitaire.cli import app
from golf_solitaire.engine import questions

def golf(line):
    app(line.split(), standalone_mode=False)

def loaded():
    print("Loaded:", *sorted(name for name in ("numba", "numpy") if sys.modules.get(name)))
"""
WITHOUT_NUMBA = "import sys; sys.modules.update(numba=None, numpy=None, llvmlite=None)\n"
LATE = "deal(2).play('d ' * 12)"


def printed(script, before="", **options):
    command = [sys.executable, "-c", before + PRELUDE + script]
    return subprocess.check_output(command, text=True, **options).splitlines()


def test_single_questions_and_the_server_load_no_numba():
    script = f"""
import golf_solitaire.web.server
for line in "solve", "grade", "advise --moves d", "review --moves d", "solve --decks 2":
    golf(line + " --deal 2")
golf("solve --deal 1-48")  # With two questions at most for each deal, it has asked under MANY.
assert advise({LATE}, exact=True).exact and review({LATE}, "d", exact=True).exact
players.simple(deal(2).visible)
loaded()
"""
    assert printed(script)[-1] == "Loaded:"


def test_a_range_turns_to_native_code_if_it_is_both_long_and_slow():
    script = """
for questions.LOOP_SECONDS in 1e9, 0:
    golf("solve --deal 1-101")
    loaded()
"""
    loads = [line for line in printed(script) if line.startswith("Loaded:")]
    assert loads == ["Loaded:", "Loaded: numba numpy"]


def test_only_a_brief_study_does_without_native_code():
    script = """
chosen = "solver", "simple", "tips"
brief = study(range(1, 251), chosen)
loaded()
print(brief == study(range(1, 252), chosen)[:-3])
loaded()
"""
    assert printed(script) == ["Loaded:", "True", "Loaded: numba numpy"]


def test_a_loop_turns_to_native_code():
    script = """
questions.LOOP_SECONDS = 0
scores = [best_score(deal(number)) for number in range(1, 101)]
loaded()
print([*scores, best_score(deal(101))])
loaded()
"""
    scores = str(known_best_scores(Rules.CLASSIC)[:101])
    assert printed(script) == ["Loaded:", scores, "Loaded: numba numpy"]


def test_without_numba_ranges_and_studies_have_the_same_answers():
    script = """
from golf_solitaire.study import plan
questions.LOOP_SECONDS = plan.BRIEF = 0
golf("solve --deal 1-120 --json")
for layout, decks, last in ("7x5", 1, 20), ("10x4", 1, 5), ("9x7", 2, 1):
    chosen = "solver", "simple", "tips"
    print(list(study(range(1, last + 1), chosen, decks=decks, layout=layout, start="empty")))
"""
    assert printed(script, WITHOUT_NUMBA) == printed(script)


def test_without_numba_large_exact_odds_name_the_cause():
    script = """
for work in (
    lambda: advise(deal(2), exact=True),
    lambda: review(deal(2), "3", exact=True),
    lambda: study(range(1, 2), "optimal"),
):
    try:
        work()
    except GolfError as error:
        print(error)
"""
    refusals = printed(script, WITHOUT_NUMBA)
    assert ["need Numba, which is not installed" in line for line in refusals] == [True] * 3


def test_the_module_runs_where_no_cache_can_be_written(tmp_path):
    """A file stands where the folders would go, since permissions do not stop root."""
    (blocked := tmp_path / "file").touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(blocked))
    score = known_best_scores(Rules.CLASSIC)[1]
    assert printed("print(best_score(deal(2)))", env=os.environ | homes) == [str(score)]


def test_a_damaged_cache_of_the_module_is_a_miss(tmp_path):
    environment = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path))
    script = "print(best_score(deal(2)))"
    expected = printed(script, env=environment)
    file = max(tmp_path.rglob("*"), key=lambda file: file.stat().st_size)
    whole = file.read_bytes()
    middle = len(whole) // 2
    damaged = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    file.write_bytes(damaged)
    assert printed(script, env=environment) == expected
    assert file.read_bytes() != damaged


def test_only_the_main_thread_keeps_the_caddies_memory():
    script = """
from concurrent.futures import ThreadPoolExecutor
from golf_solitaire.engine import module
advise(deal(2))
print(len(module._idle))
ThreadPoolExecutor().submit(advise, deal(2)).result()
print(len(module._idle))
"""
    assert printed(script) == ["1", "0"]


def test_the_module_runs_on_four_threads_in_little_address_space():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (4_096_000_000,) * 2)\n"
    script = """
from concurrent.futures import ThreadPoolExecutor
with ThreadPoolExecutor(4) as threads:
    print(list(threads.map(lambda number: solve(deal(number, decks=2)).score, range(1, 5))))
"""
    scores = [solve(deal(number, decks=2)).score for number in range(1, 5)]
    assert printed(script, limit) == [str(scores)]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_is_told_once_while_numba_compiles(tmp_path, is_terminal):
    script = """
from golf_solitaire.engine.native.ranges import openings
openings(range(1, 2), Rules.WRAP, 1)
"""
    screen, errors = pty.openpty() if is_terminal else os.pipe()
    for _ in range(1 + is_terminal):  # The second time, the code comes from the cache.
        printed(script, stderr=errors, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    os.write(errors, b"The end")
    told = b""
    while not told.endswith(b"The end"):
        told += os.read(screen, 4096)
    os.close(screen), os.close(errors)
    assert told.count(b"golf: compiling for this processor") == is_terminal
