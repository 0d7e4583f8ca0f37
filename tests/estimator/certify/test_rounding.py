"""The float bounds on one row, against Arb."""

import numpy as np
import pytest
from flint import arb, ctx

from estimator.certify.exact import ball_of_T
from estimator.certify.likelihoods import Rows
from estimator.certify.lines import lines_above


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("exp", lambda u: 700 * (2 * u - 1) ** 5),
        ("expm1", lambda u: -(10 ** (53 * u - 50))),
        ("log", lambda u: np.exp(700 * (2 * u - 1) ** 5)),
        ("log1p", lambda u: np.exp(-500 * u**4)),
        ("tanh", lambda u: 30 * (2 * u - 1) ** 5),
    ],
)
def test_numpy_is_as_accurate_as_the_certificates_assume(name, arguments):
    x = arguments(np.random.default_rng(0).random(3000))
    with ctx.workprec(128):
        for argument, value in zip(x.tolist(), getattr(np, name)(x).tolist(), strict=True):
            exact = getattr(arb(argument), name)()
            assert abs(exact - value) <= abs(exact) * 2.0**-48


@pytest.mark.parametrize("size", [1.0, 30.0, 900.0, 1e7])
def test_ceiling_and_line_lie_above_the_exact_term(model, size):
    rng, n = np.random.default_rng(1), 400
    y = {
        "bernoulli": rng.integers(2, size=n),
        "poisson": np.floor(10 ** (12 * rng.random(n) ** 4) - 0.7),
        "exponential": 10 ** (49 * rng.uniform(-1, 1, n) ** 7),
        "gaussian": size * rng.normal(size=n),
    }[model[0]].astype(float)
    with np.errstate(all="ignore"):
        rows = Rows.of(model, y, 1.0)
        # Half of the intervals are near the fit or the mode, where the bounds are tight and rounding decides.
        mode = np.where(np.isfinite(rows.mode), rows.mode, 0.0)
        eta = rows.sign * (mode + rows.shift) + size * rng.normal(size=n) * rng.choice([1e-9, 1], n)
        rows, zeta, _ = rows.against(eta, np.abs(eta))
        m = zeta + size * rng.normal(size=n) * rng.choice([0, 1], n)
        lo, hi = m + size * 10 ** rng.uniform(-16, 1, (2, n)) * [[-1], [1]]
        lines = lines_above(rows, lo, m, hi)

    gaps = []
    with ctx.workprec(400):
        for i in range(n):
            for point in np.clip([lo[i], m[i], hi[i], mode[i], rng.uniform(lo[i], hi[i])], lo[i], hi[i]).tolist():
                new = (arb(point) + rows.shift[i]) * rows.sign[i]
                term = ball_of_T(model, 1.0, [(1, float(y[i]), arb(eta[i]), new)])
                line = (arb(point) - m[i]) * lines.slope[i] + lines.height[i]
                if term.rad() > 1e-30:  # e^η − e^η at a huge η is beyond Arb's working precision
                    continue
                assert term <= lines.ceiling[i]
                assert term <= line
                gaps.append(float(line - term))
    assert len(gaps) > 4 * n
    assert np.quantile(gaps, 0.2) < 1e-6


def test_softplus_is_log_concave():
    """s·s″ ≤ s′² reads log(1 + x) ≤ x at x = e^ζ, and the prover shows that."""
    import sympy

    from rhotheory.prover import prove

    zeta = sympy.Symbol("zeta", real=True)
    x = sympy.exp(zeta)
    s = sympy.log(1 + x)
    assert sympy.simplify(sympy.log(s).diff(zeta, 2) - (s - x) * x / (s * (1 + x)) ** 2) == 0
    assert prove("log(1 + x) <= x", {"x": "0..oo"}).verdict == "proved"
