"""Branch and bound, for a term in several variables that reaches zero on an edge or at one known point at most."""

from collections.abc import Mapping

from flint import arb

from rhotheory.prover.algebra.intervals import Interval
from rhotheory.prover.algebra.terms import Atom, Term
from rhotheory.prover.algebra.values import Point, enclosure
from rhotheory.prover.rules.contacts import contacts_of, is_smooth
from rhotheory.prover.rules.regions import Goal

MAX_HALVINGS = 120


def halves(side: Interval) -> list[Interval]:
    """Two intervals that cover it. A wide one is cut by orders of magnitude."""
    low, high = side.low, side.high
    if low < 0 < high and not (side.bounded and high - low < 4):
        cut = arb(0)
    elif high <= 0:
        return [-half for half in halves(-side)] if low < 0 else [side]
    elif not side.bounded:
        cut = 2 * low + 1 if low < 16 else low * low
    elif high > 16 * max(low, arb(1)) or (low > 0 and high > 16 * low):
        cut = (high * (low if low > 0 else 1)).sqrt()
    else:
        cut = (low + high) / 2
    cut = min(max(cut.mid(), low), high)
    return [Interval(low, cut), Interval(cut, high)]


def by_boxes(goal: Goal, contact: Mapping[Atom, Term] | None = None) -> bool:
    """branch and bound in Arb"""
    term, region, _ = goal
    slopes = {x: term.derivative(x) for x in region.ends}
    queue = [(dict(region.box.coordinates), region.facts, 0)]
    contacts = contacts_of(goal, contact)
    while queue:
        box, facts, depth = queue.pop()
        whole = Point(box)
        if any(enclosure(fact, whole).high <= 0 for fact in facts) or enclosure(term, whole).low > 0:
            continue
        if any(covers(box) for covers in contacts):
            continue
        if not all(side.bounded for side in box.values()):
            x = sorted(box)[depth % len(box)]
        else:
            centre = Point({x: side.ball().mid() for x, side in box.items()})
            if centre(term) <= 0 and region.contains(centre):
                region.judge.guide.note_trouble(goal, centre)
                return False
            x = max(box, key=lambda y: box[y].ball().rad())
            if is_smooth(term, whole):
                gradient = {y: enclosure(slope, whole) for y, slope in slopes.items()}
                changes = {y: gradient[y] * (box[y] - centre.coordinates[y]) for y in box}
                if sum(changes.values(), Interval.around(centre(term))).low > 0:  # The mean value theorem.
                    continue
                monotone = [y for y in box if gradient[y].sign and box[y].low < box[y].high]
                if monotone and all(enclosure(fact, whole).low >= 0 for fact in facts):
                    ends = {y: box[y].low if gradient[y].sign > 0 else box[y].high for y in monotone}
                    queue.append((box | {y: Interval(end, end) for y, end in ends.items()}, (), depth + 1))
                    continue
                x = min(box, key=lambda y: changes[y].low)
        if depth > MAX_HALVINGS:
            return False
        queue += [(box | {x: half}, facts, depth + 1) for half in halves(box[x])]
    return True
