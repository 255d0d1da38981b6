"""How the engine's hot loops are compiled. Kernels check no bounds: their callers validate."""

import functools
import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps
from numba.extending import register_jitable

from golf_solitaire.engine import cache

Function = TypeVar("Function", bound=Callable[..., object])


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@functools.cache
def source_hash() -> str:
    """Changes with any file of the kernels."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return _hash(b"".join(file.read_bytes() for file in files))


class _KernelFiles:
    """Replaces Numba's index and numbered data files with one file for each compiled signature.

    Numba writes its index before the data and reuses file names, so after one failed write it
    would load an older release's code. It also notices changes only to a kernel's own source file.
    """

    def __init__(self, folder: str, function: Callable[..., object]) -> None:
        self._folder = Path(folder)
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._source = source_hash()[:16]

    def load(self, key: object) -> Any:
        code = cache.read(self._file(key))
        return pickle.loads(code) if code else None

    def save(self, key: object, compiled: object) -> None:
        for file in self._folder.glob(f"{self._name}-*.nb[ci]"):
            if self._source not in file.name:  # It was compiled from another release.
                file.unlink(missing_ok=True)
        cache.write(self._file(key), dumps(compiled))

    def _file(self, key: object) -> Path:
        """Numba's `key` holds the signature and the processor's features."""
        target = f"{key} {numba.__version__} {sys.implementation.cache_tag}"
        return self._folder / f"{self._name}-{self._source}-{_hash(target.encode())[:16]}.nbc"


class _EngineCache(FunctionCache):
    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file: Any = _KernelFiles(self.cache_path, function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Cached code needs only the runtime. Numba would first set up its whole compiler."""
        rtsys.initialize(context)
        return self._load_overload(signature, context)  # type: ignore[no-untyped-call]

    def _guard_against_spurious_io_errors(self) -> Any:
        """Numba saves inside this context. A failure to save must not fail the call."""
        return suppress(OSError)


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
