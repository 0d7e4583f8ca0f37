import numpy as np
import pytest

from estimator.certify import certify_steps
from rhotheory.errors import InputError


def test_the_sum_of_each_cells_brute_force_lies_between_the_bounds(model, problem):
    cells = [problem(model, 1, seed) for seed in range(20)]
    for cell in cells:
        cell.X = np.ones_like(cell.X)
    index = np.concatenate([np.full(len(cell.y), 2 * k) for k, cell in enumerate(cells)])  # odd cells are empty
    y, offset = (np.concatenate([getattr(cell, name) for cell in cells]) for name in ("y", "offset"))
    order = np.random.default_rng(0).permutation(len(y))
    values = np.repeat([cell.fit[0] for cell in cells], 2)
    supremum = sum(cell.brute_force() for cell in cells)

    def certify(**options):
        return certify_steps(index[order], y[order], values, offset=offset[order], **cells[0].options, **options)

    tight = certify(tolerance=1e-5, timeout=600)
    assert supremum - 1e-9 <= tight.upper <= tight.lower + 1e-5 <= supremum + 1e-4
    assert sum(cell.T(tight.challenger[[2 * k]]) for k, cell in enumerate(cells)) == pytest.approx(tight.lower)
    assert tight.V == 40
    assert certify(below=supremum - 1e-3).verdict == "refuted"
    assert certify(below=supremum + 1e-3).verdict == "proved"


def test_a_cell_of_zeros_has_its_supremum_at_infinity():
    certificate = certify_steps([0] * 7, [0] * 7, [np.log(2)], "poisson", tolerance=1e-9)
    assert certificate.lower <= 7 * np.tanh(0.5) <= certificate.upper <= certificate.lower + 1e-9


def test_a_tolerance_finer_than_rounding_ends_with_true_bounds():
    certificate = certify_steps([0, 0], [0.0, 2.0], [1.0], tolerance=1e-30, timeout=0.3)
    assert certificate.lower == 0 < certificate.upper < 1


@pytest.mark.parametrize("cells", [[0, 2], [-1, 0], [0.0, 1.0]])
def test_cells_must_index_the_values(cells):
    with pytest.raises(InputError, match="whole number from 0 to 1"):
        certify_steps(cells, [1, 2], [0, 0])
