"""Other processes, timed by the processor time that they take."""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from benchmarks.speed import tasks
from benchmarks.speed.tables import Measure, Timed
from golf_solitaire import deal, format_board

PEER_FLAGS = {"classic": [], "queens": ["--queens-on-kings"], "wrap": ["--wrap-ranks"]}


@contextmanager
def library(runner: str = "either", earlier: Path | None = None) -> Iterator[Callable[..., Timed]]:
    """A new process that times the `tasks`, with this release or with the Python of another."""
    python = [earlier, "-I"] if earlier else [sys.executable, "-P"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*python, tasks.__file__, runner], **pipes) as child:

        def ask(task: str, deals: range, rules: str = "classic") -> Timed:
            print(json.dumps([task, deals.start, deals.stop, rules]), file=child.stdin, flush=True)
            return Timed(*json.loads(child.stdout.readline()))

        yield ask


def in_a_new_process(task: str) -> Measure:
    def measure(deals: range) -> Timed:
        with library() as ask:
            return ask(task, deals)

    return measure


def run(*command: object) -> Timed:
    """Its answers are the lines that it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if ran.returncode:
        raise SystemExit(f"{command[0]} failed: {ran.stderr}")
    return Timed(sum(after[:2]) - sum(before[:2]), ran.stdout.splitlines())


@contextmanager
def board_files(deals: range) -> Iterator[list[Path]]:
    with tempfile.TemporaryDirectory() as folder:
        for number in deals:
            Path(folder, str(number)).write_text(format_board(deal(number)))
        yield [Path(folder, str(number)) for number in deals]


@cache
def peer(program: Path, deals: range, rules: str) -> Timed:
    """Whether black-hole-solver wins each deal. One process gets all the boards."""
    with board_files(deals) as files:
        flags = "--game", "golf", "--rank-reach-prune", *PEER_FLAGS[rules]
        seconds, lines = run(program, *flags, *files)
    return Timed(seconds, [it == "Solved!" for it in lines if it in ("Solved!", "Unsolved!")])
