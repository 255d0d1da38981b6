"""Builds one kind of record from others whose fields have the same names."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any, TypeVar

T = TypeVar("T")

_MISSING, _signature = object(), cache(signature)


def gather(kind: Callable[..., T], *sources: object, **given: Any) -> T:
    """Call `kind`, reading each field that is not given from the first source that has it."""
    for name in _signature(kind).parameters.keys() - given.keys():
        for source in sources:
            if (value := getattr(source, name, _MISSING)) is not _MISSING:
                given[name] = value
                break
    return kind(**given)
