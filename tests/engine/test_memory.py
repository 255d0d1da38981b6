from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from golf_solitaire.engine import memory
from golf_solitaire.engine.memory import MemoryGate, NotEnoughMemoryError, free_memory

MACHINE = 10_000


def never():
    raise AssertionError("The job should not have waited")


@pytest.fixture
def gate(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: memory.HEADROOM + 100)
    return MemoryGate()


def test_jobs_that_fit_run_together(gate):
    with gate.reserve(60, never), gate.reserve(40, never):
        pass


def test_a_job_waits_until_there_is_room(gate):
    events = []
    with ExitStack() as first:
        first.enter_context(gate.reserve(60, never))
        first.callback(events.append, "first ends")
        with gate.reserve(41, while_waiting=first.close):
            events.append("second runs")
    assert events == ["first ends", "second runs"]


def test_a_job_too_large_alone_is_refused_without_waiting(gate):
    with gate.reserve(60, never), pytest.raises(NotEnoughMemoryError), gate.reserve(101, never):
        pass


@pytest.mark.parametrize(
    ("membership", "files", "free"),
    [
        (None, {}, MACHINE),
        ("0::/", {"memory.max": "max", "memory.current": 5, "memory.stat": ""}, MACHINE),
        (
            "0::/pod/box",
            {
                "pod/box/memory.max": 5000,
                "pod/box/memory.current": 100,
                "pod/box/memory.stat": "anon 100",
                "pod/memory.max": 900,
                "pod/memory.current": 500,
                "pod/memory.stat": "anon 470\ninactive_file 30",
            },
            430,
        ),
        (
            "2:cpu,cpuacct:/box\n1:memory:/box",  # A container sees its own group as the root.
            {
                "memory/memory.limit_in_bytes": 800,
                "memory/memory.usage_in_bytes": 300,
                "memory/memory.stat": "total_inactive_file 20",
            },
            520,
        ),
    ],
    ids=["not Linux", "no limit", "cgroup v2", "cgroup v1"],
)
def test_free_memory_is_the_tightest_limit(monkeypatch, tmp_path, membership, files, free):
    for name, text in {"cgroup": membership, **files}.items():
        if text is not None:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(str(text))
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: SimpleNamespace(available=MACHINE))
    assert free_memory() == free
