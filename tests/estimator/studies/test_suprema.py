"""Exact suprema against the Kolmogorov–Smirnov statistic and against brute force."""

import numpy as np
import pytest
from scipy import stats

from estimator.studies.suprema import half_lines, intervals


def test_all_half_lines_give_the_kolmogorov_smirnov_statistic():
    x = np.sort(np.random.default_rng(0).random(200))
    assert half_lines(x, 1) == pytest.approx(200 * stats.kstest(x, "uniform").statistic)


@pytest.mark.parametrize("mass", [0.01, 0.1, 0.37, 1])
def test_suprema_agree_with_brute_force(mass):
    rng = np.random.default_rng(1)
    for n in rng.integers(1, 25, 25):
        x = np.sort(rng.random(n))
        ends = np.add.outer(np.add.outer([0, 1, *x], [-mass, 0, mass]), [-1e-9, 0, 1e-9])
        ends = np.unique(np.r_[ends.clip(0, 1).ravel(), rng.random(100)])
        process = np.searchsorted(x, ends) - n * ends
        gaps = np.abs(process[:, None] - process) * (np.abs(ends[:, None] - ends) <= mass + 1e-12)
        assert (half_lines(x, mass), intervals(x, mass)) == pytest.approx((gaps[0].max(), gaps.max()), abs=1e-6)
