"""Runs the kernels as Numba compiles them for this processor."""

from collections.abc import Iterator, Sequence

import numpy as np

from golf_solitaire.engine.kernels import exports
from golf_solitaire.engine.protocol import ROOM


def run(name: str, question: Sequence[int], *callbacks: object) -> Iterator[float]:
    answer = np.empty(ROOM)
    getattr(exports, name)(np.array(question, np.int64), answer, *callbacks)
    return iter(answer.data)
