"""How the engine's hot loops are compiled. Kernels check no bounds: their callers validate."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., object])


@cache
def source_hash() -> str:
    """Changes with any file of the kernels."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class _EngineCache(FunctionCache):
    """Numba stamps a kernel with its own file alone, and would miss a change to its helpers."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file._source_stamp = source_hash()

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Compiled code needs only the runtime. Numba would first set up its whole compiler."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)  # type: ignore[no-untyped-call]


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL while running, and cache the code if we can."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No directory that Numba would cache in is writable.
        compiled._cache = _EngineCache(function)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """For a function that only kernels call: with no way in from Python, it compiles sooner."""
    unwrapped: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **unwrapped)(function))


def leaf(function: Function) -> Function:
    """A helper that allocates nothing, so that it need not count references to its arrays."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def untagged(number: int) -> int:
    """A constant to pass to helpers. For each plain one, Numba compiles them all over again."""
    return cast(int, np.int64(number))


def portable(function: Function) -> Function:
    """For what arranges calls to kernels: plain Python here, but compiled for WebAssembly.

    Compiling it natively would gain nothing, and compile every kernel that it calls once more.
    """
    register_jitable(error_model="numpy")(function)
    return function
