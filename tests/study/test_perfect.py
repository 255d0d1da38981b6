"""The estimate behind the table of perfect play."""

import numpy as np
import pytest

from benchmarks.perfect import estimate


def test_the_interval_holds_the_truth_19_times_in_20_and_controls_narrow_it():
    chance, truth, misses, errors = np.random.default_rng(1), 0.3, 0, []
    for _ in range(1000):
        kindness = chance.normal(size=(200, 1))
        exact = truth + kindness + chance.normal(0, 0.2, (200, 1))
        close = exact - chance.normal(0.5, 0.1, (200, 1))
        controls = kindness + chance.normal(0, 0.1, (200, 1))
        (mean,), (error,) = estimate(exact[:30], close, controls, chance.normal(0, 2, (8000, 1)))
        misses += abs(mean - truth) > 1.96 * error
        errors.append(error)
    assert misses == pytest.approx(50, abs=25)
    assert np.mean(errors) < 0.6 / 200**0.5
