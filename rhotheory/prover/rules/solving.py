"""Solving for one variable: where a term is positive, and where a region begins and ends along that variable."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rhotheory.prover.algebra.factors import common_measure, factorise, reduced
from rhotheory.prover.algebra.functions import HALF, Signs, divide, exp, log, power, sin_cos
from rhotheory.prover.algebra.terms import ONE, PI, ZERO, Atom, Exponent, Term, fraction
from rhotheory.prover.budget import Stuck, spend
from rhotheory.prover.rules.regions import Region

MAX_DEPTH = 8


class Solution(NamedTuple):
    """In the region the term has the sign of ``direction`` × (x − ``root``), or of ``direction`` if there is no root.

    The root does not involve x, and exists throughout the region without x.
    """

    direction: int
    root: Term | None = None

    def times(self, sign: int) -> "Solution":
        return Solution(self.direction * sign, self.root if sign else None)


def solve(term: Term, x: Atom, region: Region) -> Solution:
    return _Solver(x, region, region.without(x, keeping=term)).solve(term, MAX_DEPTH)


@dataclass
class _Solver:
    x: Atom
    region: Region
    base: Region

    def sign(self, term: Term) -> int:
        if self.x not in term.variables:
            return self.base.sign(term)
        scale, _, factors = factorise(term)
        sign = (scale > 0) - (scale < 0)
        for f, k in factors:
            sign *= (self.region if self.x in f.variables else self.base).sign(f) ** k
        return sign

    def solve(self, term: Term, depth: int) -> Solution:
        spend(20)
        if not depth:
            raise Stuck
        scale, _, factors = factorise(term)
        odd = [f for f, k in factors if k % 2 and self.x in f.variables]
        if len(odd) > 1:
            odd = [f for f in odd if self.region.judge.guide.likely_sign(f, self.region) is None] or odd
        if not odd:
            return Solution(self.sign(term))
        sign = 1 if scale > 0 else -1
        for f, k in factors:
            sign *= 1 if f == odd[-1] else self.sign(f) ** k
        return self.solve_factor(odd[-1], depth - 1).times(sign)

    def solve_factor(self, f: Term, depth: int) -> Solution:
        moving = [atom for atom in f.atoms if self.x in atom.variables]
        if len(moving) == 1:
            powers = f.in_powers_of(moving[0])
            e = max(powers)
            if set(powers) <= {0, e}:
                return self.binomial(powers[e], moving[0], e, powers.get(0, ZERO), depth)
            if len(powers) == 3 and set(powers) == {0, Fraction(e) / 2, e}:
                return self.quadratic(moving[0], e, powers, depth)
        if all(atom.kind == "log" for atom in moving):
            return self.solve(exponentiated(f, moving, self), depth)
        for atom in moving:
            if can_unwrap(f, atom):
                return self.solve(unwrapped(f, atom, self), depth)
        raise Stuck

    def binomial(self, a: Term, atom: Atom, e: Exponent, b: Term, depth: int) -> Solution:
        """a × atom^e + b."""
        if not (sign := self.sign(a)):
            return Solution(self.sign(b))
        target = reduced(divide(-b, a, self))
        if e == 1 and not atom.positive:
            return self.compare(atom, target, depth).times(sign)
        side = 1 if atom.positive or e.denominator > 1 else self.sign(atom.term)
        if side == 0:
            raise Stuck
        parity = side**e.numerator  # atom^e − target = parity × (|atom|^e − parity × target)
        if self.sign(target) * parity <= 0:
            return Solution(sign * parity)
        size = power(target * parity, 1 / Fraction(e), self)
        return self.compare(atom, size * side, depth).times(sign * parity * side)

    def quadratic(self, atom: Atom, e: Exponent, powers: dict[Exponent, Term], depth: int) -> Solution:
        """a u² + b u + c, where 4a(a u² + b u + c) = (2a u + b)² − discriminant."""
        c, b, a = powers.values()
        discriminant, slope = b * b - 4 * a * c, 2 * a * Term.of(((atom, list(powers)[1]),)) + b
        if not (sign := self.sign(a)):
            raise Stuck
        if self.sign(discriminant) < 0:
            return Solution(sign)
        if not (side := self.sign(slope)):
            raise Stuck
        return self.solve(slope * side - power(discriminant, HALF, self), depth).times(sign)

    def compare(self, atom: Atom, target: Term, depth: int) -> Solution:
        """atom − target, through the inverse of an increasing function."""
        match atom.kind:
            case "variable":
                return Solution(1, target)
            case "base":
                return self.solve(atom.arg - target, depth)
            case "exp":
                return self.solve(atom.arg - log(target, self), depth)
            case "log":
                return self.solve(atom.arg - exp(target), depth)
            case "atan":
                for side in (1, -1):
                    if self.sign(PI * HALF - target * side) <= 0:
                        return Solution(-side)
                return self.solve(atom.arg - divide(*sin_cos(target), self), depth)
        raise Stuck


def can_unwrap(term: Term, atom: Atom) -> bool:
    """Whether term = a × atom^e + b, for an exponential or a root."""
    powers = term.in_powers_of(atom)
    return len(powers) == 2 and min(powers) == 0 and (atom.kind == "exp" or max(powers).denominator > 1)


def unwrapped(term: Term, atom: Atom, region: Signs) -> Term:
    """A term with the sign of a × atom^e + b, in which the root is raised away or the exponential is gone."""
    if not can_unwrap(term, atom):
        raise Stuck
    (_, b), (e, a) = term.in_powers_of(atom).items()
    signs = region.sign(a), region.sign(b)
    if signs[0] * signs[1] >= 0:
        return ONE * sum(signs)
    left, right = a * Term.of(((atom, e),)) * signs[0], b * signs[1]
    if atom.kind != "exp" and e.denominator <= 4:
        return (left**e.denominator - right**e.denominator) * signs[0]
    return (log(left, region) - log(right, region)) * signs[0]


def exponentiated(term: Term, logs: list[Atom], region: Signs) -> Term:
    """A term with the sign of a(Σ k log u) + b, for small whole k: that of a(Π u^k exp(b/a) − 1)."""
    slopes = [term.in_powers_of(atom).get(1, ZERO) for atom in logs]
    if not all(slopes) or not (sign := region.sign(slopes[0])):
        raise Stuck
    ratios = [reduced(divide(slope, slopes[0], region)).rational for slope in slopes]
    if None in ratios:
        raise Stuck
    exponents: list[Exponent] = [fraction(r) for r in ratios if r is not None]
    step = common_measure(exponents)
    if any(max(e, -e) > 12 * step for e in exponents):
        raise Stuck
    return (exp(divide(term, slopes[0] * step * sign, region))) - 1


def walls(region: Region, x: Atom) -> tuple[list[Term], list[Term]]:
    """Lower and upper walls: a point is in the region when the others are in its projection and x is between these."""
    low, high = region.ends[x]
    found = {1: [] if low is None else [low], -1: [] if high is None else [high]}
    involved = [fact for fact in region.facts if x in fact.variables]
    linear = [fact for fact in involved if x not in fact.derivative(x).variables and x in fact.atoms]
    others = [fact for fact in involved if fact not in linear]
    context = replace(region, facts=region.without(x).facts)
    for fact in linear + others:  # Each is solved with the help of the earlier ones only.
        direction, root = solve(fact, x, context)
        if root is not None:
            found[direction].append(root)
        elif direction <= 0:
            return [ONE], [ZERO]
        context = replace(context, facts=(*context.facts, fact))
    return list(dict.fromkeys(found[1])), list(dict.fromkeys(found[-1]))
