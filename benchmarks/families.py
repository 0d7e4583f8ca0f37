"""Closed forms for 18 families: rhotheory, which verifies them, beside direct calls of sympy. Prints a table."""

import time

import sympy

from rhotheory import Family
from rhotheory.families import theta, y
from rhotheory.families.deadline import attempt

FAMILIES = {
    "Gaussian": ("y", "exp(-y^2/2)", "-oo..oo", "-oo..oo", False),
    "Bernoulli": ("y", "1", "0..1", "-oo..oo", True),
    "Poisson": ("y", "1/factorial(y)", "0..oo", "-oo..oo", True),
    "exponential": ("-y", "1", "0..oo", "0..oo", False),
    "binomial": ("y", "binomial(20, y)", "0..20", "-oo..oo", True),
    "gamma": ("-y", "y^1.5", "0..oo", "0..oo", False),
    "negative binomial": ("y", "binomial(y + 2, y)", "0..oo", "-oo..0", True),
    "geometric": ("y", "1", "0..oo", "-oo..0", True),
    "inverse Gaussian": ("y", "exp(-1/(2*y))/sqrt(y^3)", "0..oo", "-oo..0", False),
    "Pareto": ("log(y)", "1", "1..oo", "-oo..-1", False),
    "Rayleigh": ("y^2", "y", "0..oo", "-oo..0", False),
    "Weibull": ("-y^3", "3*y^2", "0..oo", "0..oo", False),
    "Laplace scale": ("abs(y)", "1", "-oo..oo", "-oo..0", False),
    "logarithmic": ("y", "1/y", "1..oo", "-oo..0", True),
    "zero-truncated Poisson": ("y", "1/factorial(y)", "1..oo", "-oo..oo", True),
    "continuous Bernoulli": ("y", "1", "0..1", "-oo..oo", False),
    "von Mises": ("cos(y)", "1", "-pi..pi", "-oo..oo", False),
    "hyperbolic secant": ("y", "1/(2*cosh(pi*y/2))", "-oo..oo", "-pi/2..pi/2", False),
}
LIMIT = 3


def directly(f: Family) -> tuple[bool, bool]:
    """Whether sympy alone evaluates A, and then v. Its answers are not verified."""
    t = sympy.Symbol("t", real=True, positive=f.interval.lower >= 0 or None, negative=f.interval.upper <= 0 or None)
    add_up = sympy.summation if f.discrete else sympy.integrate
    total = attempt(lambda: add_up(sympy.exp(t * f.statistic) * f.base, (y, f.support.lower, f.support.upper)), LIMIT)
    if total is None or total.has(sympy.Sum, sympy.Integral):
        return False, False
    v = attempt(lambda: sympy.integrate(sympy.sqrt(sympy.simplify(sympy.log(total).diff(t, 2)) / 8), t), LIMIT)
    return True, v is not None and not v.has(sympy.Integral)


def main() -> None:
    sympy.simplify(sympy.integrate(sympy.exp(-(theta**2)), (theta, 0, sympy.oo)))  # Neither side pays for imports.
    ours, theirs = [], []
    for *definition, discrete in FAMILIES.values():
        sympy.core.cache.clear_cache()
        start = time.process_time()
        f = Family.from_measure(*definition, discrete=discrete)
        ours.append((f.log_partition is not None, f.stabiliser is not None, time.process_time() - start))
        sympy.core.cache.clear_cache()
        start = time.process_time()
        theirs.append((*directly(f), time.process_time() - start))
    print("| | A in closed form | v in closed form | Median CPU time | Slowest | All 18 |\n|---|---|---|---|---|---|")
    for name, rows in (("rhotheory, with verification", ours), (f"sympy directly, {LIMIT} s a step", theirs)):
        A, v, seconds = zip(*rows, strict=True)
        times = (sorted(seconds)[len(seconds) // 2], max(seconds), sum(seconds))
        print(f"| {name} | {sum(A)} | {sum(v)} | {' | '.join(f'{t:.2f} s' for t in times)} |")


if __name__ == "__main__":
    main()
