"""How the engine's hot loops are compiled.

Numba's cache notices edits only to a kernel's own file, so a kernel's helpers live beside it.
Kernels check no bounds: their callers validate first.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL while running, and cache the code if we can."""
    try:
        compiled = numba.njit(nogil=True, cache=True, error_model="numpy")(function)
    except RuntimeError:  # No directory that Numba would cache in is writable.
        compiled = numba.njit(nogil=True, error_model="numpy")(function)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """For a function that only kernels call: with no way in from Python, it compiles sooner."""
    unwrapped: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **unwrapped)(function))
