"""Changes of variable that remove a variable from a term, or from inside its functions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.functions import divide, power, substitute
from rhotheory.prover.algebra.terms import ONE, ZERO, Atom, Term, raised, times
from rhotheory.prover.algebra.values import Point, sign_of
from rhotheory.prover.budget import Stuck
from rhotheory.prover.rules.regions import Region, Split
from rhotheory.prover.rules.solving import walls

Change = tuple[Atom, Term, Term]
"""x, a and b, for x = a x′ + b."""


@dataclass
class _SignsAt:
    """Signs at one point, which is enough to see what a change would do."""

    point: Point

    def sign(self, term: Term) -> int:
        return sign_of(self.point(term))


def substitutions(term: Term, region: Region) -> Iterator[tuple[list[Change], bool]]:
    """The changes that help, each with whether a variable goes altogether."""
    points = region.judge.guide.points(region)
    if len(term.variables) < 2 or not points:
        return
    point = points[0]
    for changes in dict.fromkeys(_candidates(term, _SignsAt(point))):
        with suppress(Stuck):
            moved = {x: (point.coordinates[x] - point(b)) / point(a) for x, a, b in changes}
            signs = _SignsAt(Point({**point.coordinates, **moved}))
            after = substitute(term, {x: a * x.term + b for x, a, b in changes}, signs)
            factors = [f for f, _ in factorise(after).factors]
            if all(len(f.variables) < len(term.variables) for f in factors):
                yield list(changes), True
            elif sum(map(_entanglement, factors)) < _entanglement(term):
                yield list(changes), False


def straightenings(region: Region) -> Iterator[Change]:
    """Changes that turn a region with one slanting wall into a box."""
    for x in sorted(region.facts[0].variables) if len(region.facts) == 1 and region.facts[0].is_linear else ():
        with suppress(Stuck, Split):
            lows, highs = walls(region, x)
            if lows and highs:
                yield x, highs[-1] - lows[-1], lows[-1]
            elif lows or highs:
                yield x, ONE, (lows or highs)[-1]


def _entanglement(term: Term) -> int:
    return sum(len(atom.variables) ** 2 for atom in term.atoms if atom.is_call)


def _candidates(term: Term, signs: _SignsAt) -> Iterator[tuple[Change, ...]]:
    variables = sorted(term.variables)
    last = variables[-1]
    yield tuple((x, last.term, ZERO) for x in variables[:-1])
    for part in term.subterms():
        for x in sorted(part.variables) if part is not term and len(part.variables) > 1 else ():
            powers = part.in_powers_of(x)
            if len(powers.keys() - {0}) == 1 and not any(x in c.variables for c in powers.values()):
                b, ((e, a),) = powers.pop(0, ZERO), powers.items()
                with suppress(Stuck):
                    scale = divide(b or ONE, a, signs)
                    scale = power(scale * signs.sign(scale), 1 / Fraction(e), signs)
                    if scale.variables:
                        yield ((x, scale, ZERO),)
                    if e == 1 and b:
                        yield ((x, divide(ONE, a, signs), divide(-b, a, signs)),)
    yield from _scalings(term, signs)


def _scalings(term: Term, signs: _SignsAt) -> Iterator[tuple[Change, ...]]:
    """x = y^k x′, where the first and last monomials suggest k."""
    variables = sorted(term.variables)
    if len(variables) == 2:
        x, y = variables
        first, *others = term.parts
        ratios = (dict(times(m, raised(first, -1))) for m in others)
        for k in list(dict.fromkeys(-r[y] / Fraction(r[x]) for r in ratios if x in r and y in r))[:2]:
            with suppress(Stuck):
                yield ((x, power(y.term * signs.sign(y.term), k, signs), ZERO),)
