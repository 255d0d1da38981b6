"""Runs the kernels in the page's WebAssembly module, which needs no compiler and no NumPy."""

import functools
import struct
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import platformdirs
import wasmtime

from golf_solitaire.engine import cache
from golf_solitaire.engine.protocol import ROOM

MODULE = Path(__file__).parents[1] / "page" / "engine.wasm"
# An instance never gives memory back, so one that has grown beyond these sizes is not reused. A
# server's many threads keep little. The main thread keeps what the caddie needs, since fresh memory
# for each question would make it a fifth slower.
LARGEST_KEPT, LARGEST_KEPT_BY_MAIN = 4 * 2**20, 128 * 2**20


def _has_address_limit() -> bool:
    """Whether something such as `ulimit -v` limits this process's address space."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@functools.cache
def _compiled(is_compact: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
    """By default, wasmtime avoids bounds checks by reserving over 4 GiB for each instance.

    A compact instance reserves only what it uses, and takes up to half as long again.
    """
    config = wasmtime.Config()
    if is_compact:
        config.memory_reservation = 0
        config.memory_reservation_for_growth = LARGEST_KEPT
        config.memory_guard_size = 2**16
    engine, source = wasmtime.Engine(config), MODULE.read_bytes()
    # Wasmtime's own cache has no checksum, and would run damaged code.
    name = f"{sha256(source).hexdigest()[:16]}{'-compact' * is_compact}.cwasm"
    file = platformdirs.user_cache_path("golf-solitaire", appauthor=False) / name
    if code := cache.read(file):
        with suppress(wasmtime.WasmtimeError):  # It is for another wasmtime or another processor.
            return engine, wasmtime.Module.deserialize(engine, code)
    module = wasmtime.Module(engine, source)
    cache.write(file, bytes(module.serialize()))
    return engine, module


class _Instance:
    """Answers one question at a time, and releases the interpreter's lock meanwhile."""

    def __init__(self) -> None:
        engine, module = _compiled(is_compact=_has_address_limit())
        self._store = store = wasmtime.Store(engine)
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        self._exports = exports
        self._memory = exports["memory"]
        self._question = exports["question"].value(store)
        self._answer = exports["answer"].value(store)

    def run(self, name: str, question: Sequence[int]) -> Iterator[float]:
        self._memory.write(self._store, struct.pack(f"{len(question)}q", *question), self._question)
        self._exports[name](self._store)
        answer = self._memory.read(self._store, self._answer, self._answer + 8 * ROOM)
        is_main = threading.current_thread() is threading.main_thread()
        largest = LARGEST_KEPT_BY_MAIN if is_main else LARGEST_KEPT
        if self._memory.data_len(self._store) <= largest:
            _idle.append(self)
        return iter(memoryview(answer).cast("d"))


_idle: list[_Instance] = []


def run(name: str, question: Sequence[int]) -> Iterator[float]:
    try:
        instance = _idle.pop()
    except IndexError:
        instance = _Instance()
    return instance.run(name, question)
