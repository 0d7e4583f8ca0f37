import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from estimator.certify import api, certify_upsilon, enclose_T, linear
from estimator.certify.cones import Cones
from estimator.certify.likelihoods import Rows
from rhotheory.errors import InputError


def certify(p, **options):
    return certify_upsilon(p.X, p.y, None, p.fit, offset=p.offset, **p.options, **options)


@pytest.mark.parametrize("d", [1, 2])
def test_never_proves_below_the_supremum_and_closes_in_on_it(model, problem, d, monkeypatch):
    monkeypatch.setattr(api._Climber, "explore", lambda self: (0.0, np.zeros(d)))  # no head start
    for seed in range(10):
        p = problem(model, d, seed)
        supremum = p.brute_force()
        tight = certify(p, tolerance=1e-3, timeout=600)
        assert supremum - 1e-9 <= tight.upper <= tight.lower + 1e-3
        assert p.T(tight.challenger[1]) == pytest.approx(tight.lower, abs=1e-6)
        if supremum > 1e-3:
            assert certify(p, below=supremum - 1e-4, timeout=600).verdict == "refuted"


def test_every_cone_bounds_T_at_its_own_points(model, problem):
    """Unlike the test above, this does not depend on the search's having missed the maximum."""
    rng = np.random.default_rng(0)
    for seed in range(10):
        p = problem(model, 2, seed)
        with np.errstate(all="ignore"):
            rows = Rows.of(model, p.y, p.options["sigma"] or 1.0)
            rows, zeta, error = rows.against(p.offset + p.X @ p.fit, np.abs(p.offset) + np.abs(p.X) @ np.abs(p.fit))
            search = linear.LinearSearch(rows, rows.sign[:, None] * p.X, zeta, error, np.inf)
            cones = Cones.covering(2, np.inf)
            for _ in range(20):
                cones = cones.halves()[rng.permutation(2 * len(cones))[:60]]
                u = cones.centre + cones.half * rng.choice([-1, -0.4, 0, 0.7, 1], (8, len(cones), 2))
                r = cones.near + np.minimum(cones.far - cones.near, 1e4) * rng.choice([0, 0.01, 0.5, 1], u.shape[:2])
                assert (p.T(p.fit + (r[..., None] * u) @ search.W.T) <= search._bounds(cones) + 1e-9).all()


@pytest.mark.parametrize("d", [1, 2, 4])
def test_the_cones_cover_the_space(d):
    rng = np.random.default_rng(0)
    v = rng.normal(size=(300, 1, d)) * 10 ** rng.uniform(-2, 4, (300, 1, 1))
    r, cones = np.abs(v).max(axis=2), Cones.covering(d, 0.0)
    for _ in range(7):
        cones = cones.halves()
    inside = (np.abs(v / r[..., None] - cones.centre) <= cones.half).all(axis=2) & (cones.near <= r) & (r <= cones.far)
    assert (inside.sum(axis=1) == 1).all()


@pytest.mark.parametrize(
    ("family", "y", "supremum"),
    [
        ("bernoulli", [0, 0, 0, 1, 1, 1], 6 * np.tanh(np.log(2) / 4)),
        ("poisson", [0, 0, 0, 0, 0, 0], 6 * np.tanh(1 / 4)),
    ],
)
def test_a_supremum_reached_only_at_infinity(family, y, supremum):
    X = np.array([[1], [2], [3], [3 + 1e-6], [5], [6]])
    assert certify_upsilon(X, y, 0, [0], family, below=supremum + 1e-7).verdict == "proved"
    assert certify_upsilon(X, y, 0, [0], family, below=supremum - 1e-7, timeout=600).verdict == "refuted"
    assert certify_upsilon(X, y, 0, [0], family, below=supremum - 1e-13, timeout=0.2).verdict != "proved"


def test_a_peak_far_narrower_than_a_standard_error():
    """A step of 10⁻⁴ wins all 25 outliers and costs the other rows about nothing."""
    y = np.r_[np.random.default_rng(0).normal(size=20), np.full(25, 1e6)]
    certificate = certify_upsilon(np.empty((45, 0)), y, y[:20].mean(), [], tolerance=1e-4)
    assert 25 - 1e-3 < certificate.lower < certificate.upper < 25 + 1e-3


def counts(n=500, shares=(0.5, 0.5)):
    import statsmodels.api as sm

    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=n), np.eye(len(shares))[rng.choice(len(shares), n, p=shares), 1:]])
    y = rng.poisson(np.exp(1 + 0.3 * X[:, 0]))
    b = sm.GLM(y, sm.add_constant(X), sm.families.Poisson()).fit().params
    return X, y, b[0], b[1:]


def test_a_rare_level_is_bounded_through_its_flat():
    X, y, intercept, coef = counts(shares=(0.98, 0.02))
    assert certify_upsilon(X, y, intercept, coef, "poisson", below=1, timeout=600).verdict == "proved"


def test_a_flat_hides_nothing_at_infinity(monkeypatch):
    """The rare level's counts are all 0, so T tends to Σ tanh(mean/4) over it; the other rows add about nothing."""
    X, y, intercept, coef = counts(shares=(0.98, 0.02))
    y = np.where(X[:, 1] == 1, 0, y)
    monkeypatch.setattr(linear, "PAIRS_AT_ONCE", 300)  # the rows come in two blocks
    limit = np.tanh(np.exp(intercept + X @ coef) / 4) @ X[:, 1]
    certificate = certify_upsilon(X, y, intercept, coef, "poisson", tolerance=0.01, timeout=600)
    assert limit <= certificate.upper <= limit + 0.1


@pytest.mark.parametrize(("scale", "shift"), [(1e6, 0), (1e-9, 0), (1, 2020), (1, 1.7e9)])
def test_units_do_not_matter(scale, shift):
    X, y, intercept, coef = counts()
    X[:, 0], coef[0] = X[:, 0] * scale + shift, coef[0] / scale
    assert certify_upsilon(X, y, intercept - shift * coef[0], coef, "poisson", below=1).verdict == "proved"


def test_a_row_whose_mean_overflows_counts_for_one():
    X, y, intercept, coef = counts()
    X, y = np.vstack([X, [1e5, 0]]), np.r_[y, 3]
    assert certify_upsilon(X, y, intercept, coef, "poisson", below=1.5).verdict == "proved"
    assert certify_upsilon(X, y, intercept, coef, "poisson", below=0.9).verdict == "refuted"


def test_memory_is_bounded_and_the_bounds_reached_are_kept(monkeypatch):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 11)), rng.normal(size=60)
    b = np.linalg.lstsq(np.column_stack([np.ones(60), X]), y)[0]
    monkeypatch.setattr(linear, "MOST_FLOATS", 100_000)
    certify_upsilon(X, y, b[0], b[1:])  # imports
    tracemalloc.start()
    certificate = certify_upsilon(X, y, b[0], b[1:], below=1, timeout=600)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert certificate.verdict == "undecided"
    assert certificate.lower <= 1 <= certificate.upper < 60
    assert peak < 10e6


def test_no_time_gives_no_proof():
    certificate = certify_upsilon(*counts(), "poisson", timeout=1e-9)
    assert (certificate.verdict, certificate.upper) == ("undecided", 500)


def test_the_risk_bound_and_the_report():
    certificate = certify_upsilon(*counts(), "poisson", below=1)
    H = 3 * np.log(448 * np.e**3 * 500 / 3)
    expected = (1.5 * (H + np.log(20)) + 2 * certificate.upper) / 500
    assert expected <= float(certificate.risk_bound()) <= 1.001 * expected
    assert float(certificate.risk_bound(bias=0.01)) == pytest.approx(float(certificate.risk_bound()) + 0.11)
    assert "unknown" in str(certificate)
    assert json.loads(json.dumps(certificate.to_dict(), allow_nan=False))["verdict"] == "proved"


def test_T_in_arb_matches_psi_of_the_root_ratio():
    from scipy.stats import poisson

    X, y, intercept, coef = counts()
    ratio = np.sqrt(poisson.pmf(y, np.exp(0.9 + X @ coef)) / poisson.pmf(y, np.exp(intercept + X @ coef)))
    lower, upper = enclose_T(X, y, (intercept, coef), (0.9, coef), "poisson")
    assert lower < upper < lower + 1e-13
    assert lower == pytest.approx(((ratio - 1) / (ratio + 1)).sum())


def test_named_coefficients_are_matched_by_name():
    X, y, intercept, coef = counts()
    frame, named = pd.DataFrame(X, columns=["a", "b"]), pd.Series(coef[::-1], index=["b", "a"])
    assert certify_upsilon(frame, y, intercept, named, "poisson", below=1).verdict == "proved"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"family": "binomial"}, "no certificate for binomial"),
        ({"family": "bernoulli", "link": "probit"}, "no certificate for bernoulli with the probit"),
        ({"coef": [1, 2]}, "2 values for the model's 1 columns"),
        ({"coef": [np.nan]}, "must be finite"),
        ({"X": [[1, 2], [2, 4], [3, 6]], "coef": [0, 0]}, "collinear"),
        ({"y": [1, 0.5, 2]}, "row 1"),
        ({"below": float("nan")}, "below must be a positive number"),
        ({"timeout": -1}, "timeout must be a positive number"),
    ],
)
def test_refusals(change, message):
    arguments = {"X": [[1], [2], [3]], "y": [1, 0, 1], "intercept": 0, "coef": [0], "family": "poisson"}
    with pytest.raises(InputError, match=message):
        certify_upsilon(**arguments | change)
