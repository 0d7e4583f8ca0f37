"""Candidates for A, v and its inverse. sympy's answers can be wrong on part of the interval: none is trusted here."""

from collections.abc import Iterator
from functools import partial

import sympy
from mpmath import mp
from sympy import Expr, exp, log

from rhotheory.families.deadline import attempt
from rhotheory.families.measure import Measure
from rhotheory.families.variables import Range, accurate, gamma, theta, y

_t = sympy.Dummy("t", positive=True)
_OPEN = (
    sympy.Integral,
    sympy.Sum,
    sympy.hyper,
    sympy.meijerg,
    sympy.lerchphi,
    sympy.zeta,
    sympy.exp_polar,
    sympy.RootSum,
)


def _from_an_end(interval: Range) -> tuple[Expr, Expr]:
    """θ in terms of a positive t, and t in terms of θ. sympy needs that sign to choose its branches."""
    if interval.lower.is_finite and (interval.lower.is_nonnegative or interval.upper.is_infinite):
        return interval.lower + _t, theta - interval.lower
    if interval.upper.is_finite and (interval.upper.is_nonpositive or interval.lower.is_infinite):
        return interval.upper - _t, interval.upper - theta
    return theta, _t


def _closed(result: Expr) -> Expr | None:
    """The result with each Piecewise replaced by its first evaluated branch, or None if something stays open."""

    def branch(*pairs: sympy.Tuple) -> Expr:
        return next((value for value, _ in pairs if not value.has(*_OPEN)), sympy.nan)

    result = result.replace(sympy.Piecewise, branch)
    return None if result.has(*_OPEN, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo) else result


def _sum(weight: Expr, piece: Range) -> Expr | None:
    size = piece.upper - piece.lower
    if size.is_Integer and size < 12:
        return sympy.Add(*(weight.subs(y, piece.lower + k) for k in range(size + 1)))
    k = sympy.Dummy("k", integer=True, nonnegative=True if piece.lower.is_nonnegative else None)
    sign, ends = (-1, (-piece.upper, sympy.oo)) if piece.lower.is_infinite else (1, (piece.lower, piece.upper))
    # sympy would add up a long finite sum term by term.
    last = sympy.Dummy("last", integer=True, positive=True)
    named = {ends[1]: last} if ends[1].is_Integer else {}
    term = weight.subs(y, sign * k).replace(sympy.binomial, lambda n, j: sympy.binomial(named.get(n, n), j))
    result = _closed(sympy.summation(term, (k, ends[0], named.get(ends[1], ends[1]))))
    return result.subs(last, ends[1]) if result is not None else None


def _integral(weight: Expr, piece: Range) -> Expr | None:
    p = sympy.Dummy("p", positive=True)
    inner = sympy.Float(piece.probes()[3])
    weight = weight.replace(sympy.Abs, lambda f: f * sympy.sign(f.subs(y, inner)))
    a, b = piece.lower, piece.upper
    if (b - a).is_infinite and (a.is_zero or b.is_zero):
        return _closed(sympy.integrate(weight.subs(y, p if a.is_zero else -p), (p, 0, sympy.oo), meijerg=True))
    z = p if a.is_nonnegative else y
    return _closed(sympy.integrate(weight.subs(y, z), (z, a, b)))


def _by_pieces(measure: Measure, interval: Range) -> Expr | None:
    # A power series closes in t = exp(θ), and not in θ.
    slope = measure.statistic.diff(y)
    if measure.discrete and not slope.has(y):
        weight, back = _t**y * exp(theta * measure.statistic.subs(y, 0)), exp(slope * theta)
    else:
        forth, back = _from_an_end(interval)
        power, logarithm = measure.statistic.as_independent(y, as_Add=False)
        is_power = isinstance(logarithm, log)
        weight = logarithm.args[0] ** (power * forth) if is_power else exp(forth * measure.statistic)
    total = sympy.S.Zero
    for piece in measure.pieces():
        part = (_sum if measure.discrete else _integral)(weight * measure.base, piece)
        if part is None:
            return None
        total += part
    return _factored(total).subs(_t, back)


def _by_logarithm(measure: Measure, interval: Range) -> Expr | None:
    """The same integral in log y, if the statistic is a function of that."""
    if measure.discrete or not measure.statistic.has(log(y)) or measure.support != Range(sympy.S.Zero, sympy.oo):
        return None
    statistic, base = (f.subs(y, exp(y)) for f in (measure.statistic, y * measure.base))
    return _by_pieces(Measure(statistic, base, Range(-sympy.oo, sympy.oo), discrete=False), interval)


def _by_mellin(measure: Measure) -> Expr | None:
    """On the whole line, a base made of exponentials of y becomes algebraic in p = exp(rate * y)."""
    base = measure.base.rewrite([sympy.cosh, sympy.sinh, sympy.sech, sympy.tanh], exp)
    rates = {abs(f.exp.diff(y)) for f in base.atoms(exp) if f.exp.diff(y).is_number and f.has(y)}
    if measure.discrete or not rates or measure.support != Range(-sympy.oo, sympy.oo):
        return None
    rate = min(rates)
    weight = sympy.powsimp(sympy.factor(base.subs(y, log(_t) / rate)))
    power = sympy.expand(theta * measure.statistic.subs(y, log(_t) / rate) / log(_t))
    return _closed(sympy.integrate(_t ** (power - 1) * weight / rate, (_t, 0, sympy.oo), meijerg=True))


def _by_bessel(measure: Measure) -> Expr | None:
    """∫ exp(θ c cos y) dy over a period is a Bessel function, an integral that sympy lacks."""
    amplitude, wave = measure.statistic.as_independent(y, as_Add=False)
    length = measure.support.upper - measure.support.lower
    if measure.discrete or measure.base.has(y) or not isinstance(wave, sympy.cos | sympy.sin):
        return None
    return length * measure.base * sympy.besseli(0, amplitude * theta)


def log_partitions(measure: Measure, interval: Range) -> Iterator[Expr]:
    """Candidates for A(θ) = log ∫ exp(θS) dν, equation (2)."""
    by_pieces = partial(_by_pieces, interval=interval)
    for method in (_by_bessel, _by_mellin, by_pieces, lambda measure: _by_logarithm(measure, interval)):
        if (total := method(measure)) is not None:
            yield sympy.Add(*(power * _log(factor) for factor, power in _positive_factors(total, interval)))


def _log(positive: Expr) -> Expr:
    return positive.exp if isinstance(positive, exp) else log(positive)


def _factored(formula: Expr) -> Expr:
    """Factored, with sinh and cosh merged if that is shorter. Powers of sums are kept whole."""
    if formula.is_Add and formula.is_polynomial(_t):
        formula = min(formula, sympy.factor(formula), key=sympy.count_ops)
    elif formula.is_Add or formula.has(sympy.cosh):
        formula = min(formula, sympy.expand(formula.rewrite([sympy.cosh, sympy.sinh], exp)), key=sympy.count_ops)
    return sympy.powsimp(sympy.factor_terms(formula))


def _positive_factors(positive: Expr, interval: Range) -> list[tuple[Expr, Expr]]:
    """A positive function as a product of powers of positive functions, so that logs and roots may be split."""
    constant, changing, factors = sympy.S.One, sympy.S.One, []
    for factor in sympy.Mul.make_args(positive):
        base, power = factor.args if factor.is_Pow else (factor, sympy.S.One)
        if not factor.has(theta):
            constant *= factor
        elif (signs := {mp.sign(accurate(base, point)) for point in interval.probes()}) in ({1}, {-1}):
            factors.append((base if signs == {1} else -base, power))
        else:
            changing *= factor
    if changing != 1 and accurate(changing, interval.probes()[3]) < 0:
        changing = -changing
    constant = sympy.gammasimp(constant) if constant.has(sympy.gamma, sympy.factorial) else constant
    return [*factors, (changing, sympy.S.One), (abs(constant), sympy.S.One)]


def derivative(formula: Expr, seconds: float) -> Expr:
    """d/dθ, in the shortest form found in time."""
    plain = formula.diff(theta)

    def shortest() -> Expr:
        forms = [sympy.factor(plain), plain]
        if plain.has(sympy.sin, sympy.cos, sympy.tan, sympy.cosh, sympy.sinh, sympy.tanh):
            forms.append(sympy.trigsimp(plain))
        return min(forms, key=sympy.count_ops)

    return attempt(shortest, seconds) or plain


def stabilisers(A: Expr, interval: Range) -> Iterator[Expr]:
    """Candidates for v, a primitive of √(A″/8), equation (27)."""
    square = A.rewrite([sympy.cosh, sympy.sinh, sympy.tanh], exp).diff(theta, 2)
    square = square.subs({f**2: 1 - sympy.cos(*f.args) ** 2 for f in square.atoms(sympy.sin)})
    factors = _positive_factors(sympy.factor(square / 8), interval)
    rates = {abs(f.exp.diff(theta)) for f in square.atoms(exp) if f.has(theta)}
    if rates and not any(rate.has(theta) for rate in rates):
        rate = min(rates, key=lambda rate: accurate(rate, 0)) / 2
        forth, back = log(_t) / rate, exp(rate * theta)
    else:
        forth, back = _from_an_end(interval)
    roots = [(factor.subs(theta, forth), power / 2) for factor, power in factors]
    variable = _t if forth.has(_t) else theta
    # The root of a transcendental sum has no primitive that sympy knows, and the search takes long.
    if any(f.is_Add and not power.is_integer and not f.is_polynomial(variable) for f, power in roots):
        return
    slope = sympy.Mul(*(f**power for f, power in roots)) * forth.diff(variable)
    scale, slope = slope.as_independent(variable, as_Add=False)
    if (primitive := _closed(sympy.integrate(slope, variable))) is not None:
        yield scale * _real_logarithms(primitive.subs(_t, back), interval)


def _real_logarithms(primitive: Expr, interval: Range) -> Expr:
    """The same up to a constant, with positive arguments of log, and log(1 + x) − log(1 − x) as 2 atanh(x)."""
    inner = interval.probes()[3]
    primitive = primitive.replace(log, lambda x: log(-x if accurate(x, inner) < 0 else x))
    terms = [term.as_independent(theta, as_Add=False) for term in sympy.Add.make_args(primitive)]
    if len(terms) == 2 and all(isinstance(f, log) for _, f in terms) and terms[0][0] == -terms[1][0]:
        a, b = (f.args[0] for _, f in terms)
        if not (a + b).has(theta):
            return 2 * terms[0][0] * sympy.atanh((a - b) / (a + b))
    return primitive


def inverses(v: Expr) -> list[Expr]:
    """Candidates for u = v⁻¹, in γ."""
    return sorted(sympy.solve(v - gamma, theta, check=False, simplify=False), key=sympy.count_ops)
