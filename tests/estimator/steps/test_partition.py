import numpy as np
import pytest

from estimator.steps.partition import partition
from rhotheory.errors import InputError


def cells_of(cells, x):
    X = np.array(x, dtype=float).reshape(len(x), -1)
    return partition(cells, X).locate(X).tolist()


def test_equal_cells_divide_the_unit_interval_or_else_the_range():
    assert cells_of(4, [0.2, 0.25, 0.74, 0.8]) == [0, 1, 2, 3]
    assert cells_of(4, [2020, 2021, 2022.5, 2024]) == [0, 1, 2, 3]
    assert cells_of(2, [0.001, 0.002, 0.004]) == [0, 0, 1]
    assert cells_of(3, [7, 7]) == [0, 0]


def test_break_points_may_include_the_ends():
    x = [0, 0.25, 0.4, 1]
    assert cells_of([0.25, 0.5], x) == cells_of([0, 0.25, 0.5, 1], x) == [0, 1, 1, 2]
    assert cells_of([0.3], x) == [0, 0, 1, 1]


def test_points_beyond_the_data_fall_in_the_outer_cells():
    assert partition(4, np.array([[0.0], [1.0]])).locate(np.array([[-1e300], [1e300]])).tolist() == [0, 3]


def test_several_covariates_give_a_grid():
    assert cells_of(2, [[0.1, 0.1], [0.1, 0.9], [0.9, 0.1], [0.9, 0.9]]) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("cells", "columns", "cause"),
    [
        (0, 1, "1 or more"),
        (2.5, 1, "whole number"),
        ("many", 1, "whole number"),
        ([0.5, 0.2], 1, "increase"),
        ([0.5], 2, "one covariate"),
        (1000, 3, "limit"),
    ],
)
def test_bad_cells_are_refused(cells, columns, cause):
    with pytest.raises(InputError, match=cause):
        partition(cells, np.zeros((3, columns)))
