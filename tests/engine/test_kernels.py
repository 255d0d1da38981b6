import os
import subprocess
import sys

from golf_solitaire import Rules
from tests.support.positions import known_best_scores

SOLVER = """
from golf_solitaire import Rules, deal
from golf_solitaire.engine import solver
from golf_solitaire.engine.kernels import simple
from golf_solitaire.engine.kernels.core import shuffle
from golf_solitaire.engine.kernels.solver import beam, lines, sweep
from golf_solitaire.engine.native.ranges import best_scores, openings, simple_scores
from golf_solitaire.engine.questions import natively
from golf_solitaire.engine.simple import simple_line
from tests.support.positions import small_position

(to_the_end := natively()).__enter__()
print(best_scores(openings(range(1, 51), Rules.WRAP, 1)))
for decks in (1, 2):
    print(simple_scores(openings(range(31_990, 32_010), Rules.WRAP, decks)))
    print([solver.solve(small_position(seed, decks)) for seed in range(100)])
    print(solver.solve(deal(1, "wrap", decks)))
for layout in ("3x3", "6x6", "7x7", "10x3"):
    print(simple_line(deal(1, "wrap", layout=layout, start="empty")))
    print(solver.solve(deal(1, "wrap", layout=layout, start="empty")))
lines.NARROW_BEAM = lines.WIDE_BEAM = 1  # Runs out of nodes.
print(solver.solve(deal(1, "wrap", 2)))
"""
# Awkward shapes for every kernel: one column, an empty waste or stock, threads, and two decks.
CADDIE = """
from dataclasses import replace
from golf_solitaire.engine.caddie import odds
from golf_solitaire.engine.kernels.caddie import shortlist
from golf_solitaire.engine.native import exact
from tests.support.native import views_along
from golf_solitaire.engine.grades import grade

one, two = deal(2), deal(2, "wrap", decks=2)
unturned = replace(one, waste=None, stock=(one.waste, *one.stock))
for position in (
    one,
    unturned,
    replace(unturned, columns=one.columns[:1]),
    replace(unturned, columns=one.columns[:6]),
    replace(unturned, stock=()),
    two,
    replace(two, columns=tuple(column[:3] for column in two.columns), stock=two.stock[:17]),
    replace(two, waste=None, stock=()),
    replace(two, columns=two.columns[:1] + ((),) * 8),
    replace(two, columns=tuple(column[:1] for column in two.columns), stock=two.stock[:9]),
):
    print(odds(position.visible), grade(position))
for layout in ("3x3", "5x7", "7x7", "10x3"):
    print(odds(deal(1, layout=layout, start="empty").visible))
midgame = deal(2, "wrap").play("3 d 2 2 1 d 6 4 4 d 7 2").visible
print(exact.exact_values(views_along(midgame), True, threads=3))
"""
CACHE = """
kernels = (
    sweep.fill_scores, sweep.best_line, beam.search, shuffle.shuffle, simple.fill_scores,
    exact.sweep, shortlist.spread, shortlist.draw,
)
assert all(len(kernel.signatures) == 1 for kernel in kernels)
print(sum(len(kernel.stats.cache_hits) for kernel in kernels), "from the cache")
"""


def test_kernels_stay_in_bounds_need_no_special_processor_and_load_from_their_cache(
    tmp_path, pytestconfig
):
    environment = os.environ | {
        "NUMBA_BOUNDSCHECK": "1",
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_OPT": "1",  # which compiles sooner
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    command = [sys.executable, "-c", SOLVER + CADDIE + CACHE]
    first, second = (
        subprocess.check_output(command, cwd=pytestconfig.rootpath, env=environment, text=True)
        for _ in range(2)
    )
    assert first.startswith(str(known_best_scores(Rules.WRAP)[:50]))
    assert first.endswith("\n0 from the cache\n")
    assert second == first.replace("\n0 from the cache", "\n8 from the cache")
