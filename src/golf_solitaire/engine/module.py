"""Runs the kernels in the page's WebAssembly module, which needs no compiler and no NumPy."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import wasmtime

from golf_solitaire.engine.protocol import ROOM

MODULE = Path(__file__).parents[1] / "page" / "engine.wasm"
# An instance never gives memory back, so one that has grown beyond this size is not reused.
LARGEST_KEPT = 4 * 2**20


@cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    with suppress(wasmtime.WasmtimeError):  # The user has no cache folder that can be written.
        config.cache = True
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, MODULE.read_bytes())


class _Instance:
    """Answers one question at a time, and releases the interpreter's lock meanwhile."""

    def __init__(self) -> None:
        engine, module = _compiled()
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
        if self._memory.data_len(self._store) <= LARGEST_KEPT:
            _idle.append(self)
        return iter(memoryview(answer).cast("d"))


_idle: list[_Instance] = []


def run(name: str, question: Sequence[int]) -> Iterator[float]:
    try:
        instance = _idle.pop()
    except IndexError:
        instance = _Instance()
    return instance.run(name, question)
