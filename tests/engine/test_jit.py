import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import golf_solitaire

HELPER = """
from golf_solitaire.engine.kernels.jit import helper

@helper
def answer():
    return {}
"""

KERNEL = """
from golf_solitaire.engine.kernels.answer import answer
from golf_solitaire.engine.kernels.jit import kernel

@kernel
def ask():
    return answer()

print(ask(), len(ask.stats.cache_hits), "from the cache")
"""


@pytest.fixture
def engine(tmp_path):
    """A copy of the engine, with one more kernel whose helper is in another file."""
    package, ignore = tmp_path / "golf_solitaire", shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(golf_solitaire.__file__).parent, package, ignore=ignore)
    (package / "engine" / "kernels" / "answer.py").write_text(HELPER.format(1))
    (package / "engine" / "kernels" / "ask.py").write_text(KERNEL)
    return package / "engine" / "kernels"


# Room for the small index that Numba would write first, but not for compiled code.
NEARLY_FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)); "


def ask(engine, before="", **variables):
    command = [sys.executable, "-B", "-c", f"{before}import golf_solitaire.engine.kernels.ask"]
    environment = os.environ | {"NUMBA_CACHE_DIR": ""} | variables
    return subprocess.check_output(command, cwd=engine.parents[2], env=environment, text=True)


def test_old_code_never_runs_after_a_helper_changes_even_if_the_disk_was_full(engine):
    assert ask(engine) == "1 0 from the cache\n"
    (engine / "answer.py").write_text(HELPER.format(2))
    assert ask(engine, NEARLY_FULL_DISK) == "2 0 from the cache\n"
    assert [ask(engine), ask(engine)] == ["2 0 from the cache\n", "2 1 from the cache\n"]
    assert len(list(engine.rglob("*.nbc"))) == 1


def test_a_damaged_cache_is_a_miss(engine):
    ask(engine)
    (file,) = engine.rglob("*.nbc")
    whole = file.read_bytes()
    # The second is still a valid pickle, so only the code inside it is wrong.
    for damaged in b"", whole.replace(b"\x7fELF", b"\0\0\0\0").replace(b"ask", b"aks"):
        file.write_bytes(damaged)
        assert ask(engine) == "1 0 from the cache\n"


def test_kernels_run_where_no_cache_can_be_written(engine):
    """Files stand where the folders would go, since permissions do not stop root."""
    blocked = engine / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    assert [ask(engine, **homes), ask(engine, **homes)] == ["1 0 from the cache\n"] * 2
