"""Claims about a route's own formulas: the very objects that ``rhotheory constants`` evaluates."""

import mpmath
import sympy

from rhotheory.claims import Evidence, holds, simulated
from rhotheory.constants import Route
from rhotheory.expressions import enclose


def printed(route: Route, *names: str) -> Evidence:
    """The published values of these constants are on the safe side of their formulas."""
    return holds(*map(route.requirement, names), let=route.published)


def met(route: Route, name: str) -> Evidence:
    """The default inputs meet this condition."""
    condition = route.conditions[name]
    return holds(condition.relation, over=condition.over, let=route.published)


def second_opinion(route: Route) -> Evidence:
    """mpmath evaluates every constant again, at 50 digits, and lands in Arb's ball."""

    def compare() -> tuple[bool, str]:
        outside = []
        for name, link in route.links.items():
            ball = enclose(link.formula, route.published)
            with mpmath.workdps(50):
                value = sympy.lambdify([], link.formula.subs(route.published), "mpmath")()
                # A rational constant has a ball of radius zero, which only an exact value could hit.
                error = abs(value) * mpmath.mpf("1e-48")
                lower, upper = (mpmath.mpf(end.numerator) / end.denominator for end in (ball.lower, ball.upper))
                if not lower - error <= value <= upper + error:
                    outside.append(name)
        return not outside, f"{len(route.links)} constants; outside their balls: {', '.join(outside) or 'none'}"

    return simulated(compare)
