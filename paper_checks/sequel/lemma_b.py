"""Lemma B: the functions ψ(√(q_θ/p̄)) have the covering numbers of a class of dimension V, not 9.41V."""

from collections.abc import Iterator
from itertools import accumulate, pairwise, product

from rhotheory.claims import Claim, argued, holds, instances


def unimodal_sequences() -> Iterator[tuple[int, ...]]:
    for phi in product((-1, 0, 1), repeat=6):
        top = phi.index(max(phi))
        if list(phi[:top]) == sorted(phi[:top]) and list(phi[top:]) == sorted(phi[top:], reverse=True):
            yield phi


def unfolds(phi: tuple[int, ...]) -> bool:
    G = [2 * running - value for running, value in zip(accumulate(phi, max), phi, strict=True)]
    steps = zip(pairwise(phi), pairwise(G), strict=True)
    return min(G) >= -1 and max(G) <= 3 and all(abs(y - x) <= high - low for (x, y), (low, high) in steps)


claims = [
    Claim(
        "lemma-b.unfolding",
        "If φ rises and then falls within [−1, 1], G = 2φ⁺ − φ rises within [−1, 3], at least as fast as φ moves.",
        argued("The running maximum φ⁺ and φ⁺ − φ both rise. Their sum is G, and their difference is φ."),
        instances("sequences of six values in {−1, 0, 1} that rise and then fall", unimodal_sequences, unfolds),
        where="direct route, Lemma B",
    ),
    Claim(
        "lemma-b.count",
        "Haussler's bound at the radius ε/4 is e(V + 1)(8e/ε)^V.",
        holds("(2*e/(epsilon/4))^V == (8*e/epsilon)^V", over={"V": "1..oo", "epsilon": "0..4"}),
        where="direct route, Lemma B",
    ),
    Claim(
        "lemma-b",
        "For 0 < ε ≤ 4, the class {ψ(√(q_θ/p̄))} has an internal ε-net in L1(M) of at most e(V + 1)(8e/ε)^V points.",
        argued("""At each x the function is unimodal in θ(w), so it unfolds into a monotone G_x(θ(w)), whose subgraphs
        have dimension at most V. Under M ⊗ Uniform[−1, 3] their distances are a quarter of those of the G's, which
        dominate those of the class. A maximal separated set is a net."""),
        where="direct route, Lemma B",
        depends_on=["lemma-b.unfolding", "haussler.packing", "lemma-b.count"],
    ),
]
