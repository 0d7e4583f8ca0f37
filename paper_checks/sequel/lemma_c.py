"""Lemma C: the exponential moment of Φ = sup Σ [f_θ(Xᵢ) − E g(f_θ(Xᵢ))], through k ghost samples."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

from sympy import Basic, Le

from paper_checks.links import met
from paper_checks.sequel import finite_models as finite
from paper_checks.sequel.finite_models import MODEL, TRUTH, Law, Outcome, Theta, exponential_moment, g, psi
from rhotheory.claims import Claim, argued, holds, instances
from rhotheory.constants import DIRECT, direct

K = int(DIRECT.published["k"])
LAWS = [finite.RARE, finite.LOW, finite.SURE]


def row_sum(p: Law, q: Law, own: int, ones: int, k: int) -> Fraction:
    """One row's term of S_J, when its own value is ``own`` and ``ones`` of its k other values are 1."""
    return psi(p, q, own) - (ones * g(psi(p, q, 1)) + (k - ones) * g(psi(p, q, 0))) / k


def symmetrises(anchor: Theta) -> Basic | bool:
    """On rows 1 and 4 with two ghosts each: sup S_J has one law for all J, and its moment bounds that of Φ."""
    k, rows = 2, (0, 3)

    def law_of_supremum(J: Outcome) -> Counter[Fraction]:
        law: Counter[Fraction] = Counter()
        for array, chance in finite.outcomes(tuple(TRUTH[i] for i in rows for _ in range(k + 1))):
            held = [(i, row[j], sum(row) - row[j]) for i, j, row in zip(rows, J, (array[:3], array[3:]), strict=True)]
            sums = (sum((row_sum(anchor[i], q[i], own, ones, k) for i, own, ones in held), Fraction(0)) for q in MODEL)
            law[max(sums)] += chance  # type: ignore[assignment]
        return law

    def centred(q: Theta, i: int, y: int) -> Fraction:
        return psi(anchor[i], q[i], y) - sum(TRUTH[i][x] ** 2 * g(psi(anchor[i], q[i], x)) for x in (0, 1))

    law = law_of_supremum((0, 0))
    Phi = [
        (max(centred(q, rows[0], outcome[0]) + centred(q, rows[1], outcome[1]) for q in MODEL), chance)
        for outcome, chance in finite.outcomes(tuple(TRUTH[i] for i in rows))
    ]
    ghosts = exponential_moment((value, Fraction(chance)) for value, chance in law.items())
    return law == law_of_supremum((2, 1)) and Le(exponential_moment(Phi), ghosts, evaluate=False)


def row_factor(case: tuple[Law, Law, int]) -> Basic:
    """The mean over Jᵢ of a row's factor, when ``ones`` of its k + 1 values are 1."""
    p, q, ones = case
    shares = {0: Fraction(K + 1 - ones, K + 1), 1: Fraction(ones, K + 1)}
    terms = ((row_sum(p, q, own, ones - own, K), share) for own, share in shares.items() if share)
    return Le(exponential_moment(terms), 1, evaluate=False)


def moves_little(case: tuple[Law, tuple[Law, Law], int, int]) -> bool:
    p, (q, other), own, ones = case
    gap = [abs(psi(p, q, y) - psi(p, other, y)) for y in (0, 1)]
    moved = abs(row_sum(p, q, own, ones, K) - row_sum(p, other, own, ones, K))
    return moved <= gap[own] + ones * gap[1] + (K - ones) * gap[0]


def moment_of_finite_class(anchor: Theta) -> Basic:
    values = ((finite.Phi(outcome, anchor, finite.NO_PENALTY), chance) for outcome, chance in finite.outcomes())
    return Le(exponential_moment(values), len(MODEL), evaluate=False)


claims = [
    Claim(
        "lemma-c.condition-g",
        "(G): exp(λ[t + g(t)/k]) − 1 ≤ λ(1 + 1/k)g(t) on [−1, 1], for g = g_B with B = 5, λ = 4/3 and k = 20.",
        met(DIRECT, "G-rising"),
        met(DIRECT, "G-plateau"),
        where="direct route, (G)",
    ),
    Claim(
        "lemma-c.larger-lambda",
        "(G) also holds for λ = 1.35.",
        holds(direct.G_PLATEAU >= 0, over=direct.FROM_KNEE, let={**DIRECT.published, "lam": "1.35"}),
        where="direct route, (G)",
        expect="refuted",
    ),
    Claim(
        "lemma-c.ghosts",
        "E exp(λΦ) ≤ E exp(λ sup S_J), where J picks one of k + 1 copies in each row, uniformly.",
        argued("""Φ is at most the conditional mean of sup S_J for J = 0, so Jensen's inequality applies. The copies in
        a row are exchangeable, so every J gives the same law."""),
        instances("two rows of different laws, over all arrays with k = 2", lambda: MODEL[::3], symmetrises),
        where="direct route, Lemma C, step 1",
    ),
    Claim(
        "lemma-c.one-plus-m",
        "exp(−m)(1 + m) ≤ 1.",
        holds("exp(-m)*(1 + m) <= 1", over={"m": "-oo..oo"}),
        where="direct route, Lemma C, step 2",
    ),
    Claim(
        "lemma-c.one-function",
        "For a fixed array and a fixed f, the mean of exp(λS_J(f)) over J is at most 1.",
        argued("It is a product over the rows. By (G) a row's factor is at most exp(−m)(1 + m), with m = (λ/k)Σg."),
        instances(
            "every row of 21 binary values, for three pairs of laws",
            lambda: ((p, q, ones) for p, q in combinations(LAWS, 2) for ones in range(K + 2)),
            row_factor,
        ),
        where="direct route, Lemma C, step 2",
        depends_on=["lemma-c.condition-g", "lemma-c.one-plus-m"],
    ),
    Claim(
        "lemma-c.to-the-net",
        "|S_J(f) − S_J(f′)| is at most the sum of |f − f′| over the array, whatever J.",
        argued("Each ghost enters through g/k, which is 1-Lipschitz."),
        instances(
            "every row of 21 binary values, for all choices among three laws",
            lambda: product(LAWS, combinations(LAWS, 2), (0, 1), range(K + 1)),
            moves_little,
        ),
        where="direct route, Lemma C, step 3",
        depends_on=["lemma-a.lipschitz", "lemma-a.shape"],
    ),
    Claim(
        "lemma-c.entropy",
        """At ε = exp(−l)/(λ(k + 1)), with l = log₊(n/V), the net costs λn(k + 1)ε ≤ V; and V plus the logarithm of its
        size is H.""",
        met(DIRECT, "radius"),
        holds("x*exp(-log_plus(x)) <= 1", over={"x": "0..oo"}),
        holds(
            "V + log(e*(V + 1)) + V*log(8*e/epsilon) == H",
            over={"V": "1..oo", "n": "1..oo", "lam": "0..oo", "k": "1..oo"},
            let={"epsilon": "exp(-log_plus(n/V))/(lam*(k + 1))", "H": direct.H},
        ),
        where="direct route, Lemma C, steps 3 and 4",
    ),
    Claim(
        "lemma-c",
        "log E exp(λΦ) ≤ H = log(e(V + 1)) + V[log(8e²λ(k + 1)) + log₊(n/V)].",
        argued("Move to Lemma B's net for the array, which does not depend on J, and bound its maximum by the sum."),
        instances(
            "E exp(λΦ) is at most the size of a class of seven functions, on four rows of different laws",
            lambda: MODEL,
            moment_of_finite_class,
        ),
        where="direct route, Lemma C",
        depends_on=["lemma-c.ghosts", "lemma-c.one-function", "lemma-c.to-the-net", "lemma-b", "lemma-c.entropy"],
    ),
]
