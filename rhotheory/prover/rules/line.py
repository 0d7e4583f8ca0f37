"""A term in one variable that has no zero between its ends: its sign near each end, and Taylor forms in between."""

from collections.abc import Iterator
from contextlib import suppress

from flint import arb, arb_series

from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.intervals import Interval
from rhotheory.prover.algebra.limits import limit
from rhotheory.prover.algebra.terms import ONE, Atom, Term, positive_power
from rhotheory.prover.algebra.values import Point, ball, enclosure, sign_of
from rhotheory.prover.budget import Stuck, spend
from rhotheory.prover.rules.boxes import halves
from rhotheory.prover.rules.regions import Goal, Region

ORDER = 8
NARROWEST = arb(2) ** -80
"""Relative to its place. A piece this narrow is taken to hold a zero, for other rules to deal with."""
STEPS = (0, 1, 2, 3, 5, 8, 12, 20, 32, 50, 80, 120)
MAX_DERIVATIVES = 40


def by_taylor_forms(goal: Goal) -> bool:
    """Taylor forms in Arb"""
    term, region, _ = goal
    ((x, _),) = region.ends.items()
    low, high = (_End(region, x, side).positive_up_to(term) for side in (-1, 1))
    pieces = [Interval(low, high)] if low <= high else []
    while pieces:
        piece = pieces.pop()
        if any(_is_positive(t, x, piece) for t in (term, *(-fact for fact in region.facts))):
            continue
        middle = Point({x: piece.ball().mid()})
        narrow = piece.high - piece.low < NARROWEST * max(abs(piece.low), NARROWEST)
        if narrow or (middle(term) <= 0 and region.contains(middle)):
            region.judge.guide.note_trouble(goal, middle)
            return False
        pieces += halves(piece)
    return True


def _is_positive(term: Term, x: Atom, piece: Interval) -> bool:
    """At the points of the piece where the term exists: by intervals, or Taylor's formula with Lagrange's remainder."""
    if enclosure(term, Point({x: piece})).low > 0:
        return True
    whole = piece.ball()
    remainder = Point({x: arb_series([whole, 1], prec=ORDER + 1)})(term)[ORDER]
    if not remainder.is_finite():
        return False
    centred = Point({x: arb_series([whole.mid(), 1], prec=ORDER)})(term)
    least, radius = centred[0], whole.rad()
    for k in range(1, ORDER + 1):
        c = remainder if k == ORDER else centred[k]
        if k % 2 or not c >= 0:
            least -= abs(c) * radius**k
    return bool(least > 0)


def _oscillates(atom: Atom) -> bool:
    return atom.kind in ("sin", "cos") and atom.arg.is_linear


class _End:
    """Signs near one end. A *cut* is an exact number; a sign holds strictly between it and the end, and not at it."""

    def __init__(self, region: Region, x: Atom, side: int) -> None:
        self.x, self.side, self.region = x, side, region
        self.constants = region.without(x)
        self.end = region.ends[x][side > 0]
        whole = region.box.coordinates[x]
        self.edge, other = (whole.high, whole.low) if side > 0 else (whole.low, whole.high)
        if self.end is None:
            start = 2 * abs(other) + 2 if other.is_finite() else arb(2)
            self.cuts = [(side * start * 2**k).mid() for k in STEPS]
        else:
            width = min(((whole.high - whole.low) / 4).mid(), arb(1) / 2) if whole.bounded else arb(1) / 2
            cuts = ((self.edge - side * width / 2**k).mid() for k in STEPS)
            self.cuts = [cut for cut in cuts if side * (ball(self.end) - cut) > 0]
        self.known: dict[Term, tuple[int, arb]] = {}
        if not self.cuts:
            raise Stuck

    def nearest(self, *cuts: arb) -> arb:
        return max(cuts) if self.side > 0 else min(cuts)

    def near(self, cut: arb) -> Point:
        return Point({self.x: Interval(cut, self.edge) if self.side > 0 else Interval(self.edge, cut)})

    def positive_up_to(self, term: Term) -> arb:
        """A cut beyond which the term is positive, or a fact fails."""
        reach = self.cuts[0]
        for fact in self.region.facts:
            with suppress(Stuck):
                sign, cut = self._checked_sign(fact, reach)
                if sign <= 0:
                    return cut
        sign, cut = self._checked_sign(term, reach)
        if sign <= 0:
            raise Stuck
        return cut

    def _checked_sign(self, term: Term, reach: arb) -> tuple[int, arb]:
        for guard in self.region.guards(term):
            sign, reach = self.sign(guard, 0, reach)
            if sign <= 0:
                raise Stuck
        return self.sign(term, 0, reach)

    def sign(self, term: Term, depth: int, reach: arb) -> tuple[int, arb]:
        """The sign next to the end, of a term that exists beyond ``reach``; and a cut, at ``reach`` or beyond."""
        scale, _, factors = factorise(term)
        sign = (scale > 0) - (scale < 0)
        for f, k in factors:
            if f not in self.known:
                self.known[f] = self._sign_of_factor(f, depth, reach)
            sign, reach = sign * self.known[f][0] ** k, self.nearest(reach, self.known[f][1])
        return sign, reach

    def _sign_of_factor(self, f: Term, depth: int, reach: arb) -> tuple[int, arb]:
        spend(50)
        if not f.variables:
            return self.constants.sign(f), reach
        for form in self._forms(f):
            if sign := enclosure(form, self.near(self.cuts[-1])).sign:
                cut = next(cut for cut in self.cuts if enclosure(form, self.near(cut)).sign == sign)
                return sign, self.nearest(reach, cut)
        if depth > MAX_DERIVATIVES or (self.end is None and all(_oscillates(a) for a in f.atoms if a.variables)):
            raise Stuck
        # Divide so that differentiating gets rid of something. The quotient has the sign of f.
        divisor = self._divisor(f)
        outer, reach = self.sign(divisor, depth + 1, reach)
        if not outer:
            raise Stuck
        quotient = f * positive_power(divisor * outer, -1)
        slope, reach = self.sign(quotient.derivative(self.x), depth + 1, reach)
        inward = -self.side * slope
        at_end = self.constants.sign(limit(quotient, self.x, self.end, self.side, self.constants))
        if at_end * inward >= 0:
            return at_end or inward, reach
        for cut in self.cuts:  # The quotient is monotone, so it has no zero between two places of the same sign.
            if self.nearest(cut, reach) == cut and sign_of(Point({self.x: cut})(quotient)) == at_end:
                return at_end, cut
        raise Stuck

    def _forms(self, f: Term) -> Iterator[Term]:
        """f and, at infinity, f over a power of |x|."""
        yield f
        if self.end is None and (degree := max(f.in_powers_of(self.x))) > 0:
            size, powers = self.x.term * self.side, f.in_powers_of(self.x).items()
            yield Term.sum(c * self.side**k.numerator * positive_power(size, k - degree) for k, c in powers)

    def _divisor(self, f: Term) -> Term:
        """The coefficient of the outermost atom that is singular at the end: highest for log, lowest for exp."""
        singular = [atom for atom in f.atoms if atom.is_call and atom.variables and not self._is_regular(atom)]
        if not singular:
            return ONE
        atom = max(singular, key=lambda a: (a.kind not in ("sin", "cos"), len(a) + 100 * (a.kind == "erfc")))
        coefficients = list(f.in_powers_of(atom).values())
        return coefficients[0] if atom.kind in ("exp", "base") else coefficients[-1]

    def _is_regular(self, atom: Atom) -> bool:
        if self.end is None:
            return False
        probe = Term.of(((atom, -1 if atom.kind == "base" else 1),))
        return bool(Point({self.x: arb_series([ball(self.end), 1], prec=2)})(probe)[1].is_finite())
