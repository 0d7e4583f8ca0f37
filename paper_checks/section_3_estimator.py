"""Section 3 around Theorem 1: the estimator, the VC-subgraph dimension, robustness, and other parametrisations."""

from itertools import combinations, product

from rhotheory.claims import Claim, Erratum, argued, holds, holds_at, instances

SUBSETS = [frozenset(s) for size in range(4) for s in combinations(range(3), size)]
Sets = tuple[frozenset[int], ...]


def psi(x: str) -> str:
    """(6)."""
    return f"(({x}) - 1)/(({x}) + 1)"


def shatters_few(sets: Sets) -> bool:
    shattered = (points for points in SUBSETS if len({s & points for s in sets}) == 2 ** len(points))
    return 2 ** max(map(len, shattered)) <= len(sets)


def classes_on_three_points() -> list[Sets]:
    picks = product((False, True), repeat=len(SUBSETS))
    return [tuple(s for s, taken in zip(SUBSETS, pick, strict=True) if taken) for pick in picks if any(pick)]


claims = [
    Claim(
        "psi.antisymmetry",
        """ψ(1/x) = −ψ(x), so each term of T changes sign when θ and θ′ are exchanged. A term with the log-likelihood
        ratio l is tanh(l/4).""",
        holds(f"{psi('1/x')} == -{psi('x')}", over={"x": "0..oo"}),
        holds(f"{psi('sqrt(exp(l))')} == tanh(l/4)", over={"l": "-oo..oo"}),
        where="(6), (7)",
        revision="(7), (8)",
    ),
    Claim(
        "estimator.definition",
        "With υ(X, θ) the supremum of T(X, θ, θ′) over θ′, the set (9) is not empty.",
        argued("Since |ψ| ≤ 1, υ is finite, and some θ comes within any positive tolerance of its infimum."),
        where="(8), (9)",
        revision="(9), (10)",
    ),
    Claim(
        "dimension.definition",
        "Assumption 1 says that the open subgraphs shatter no set of more than V points.",
        argued("""This is (10), since the subsets of a shattered set are shattered. Where V is not a whole number, as
        for a finite class, "V + 1 points" is to be read as ⌊V⌋ + 1."""),
        where="Assumption 1, (10)",
        revision="Assumption 1",
    ),
    Claim(
        "dimension.linear",
        "A linear space of dimension d is VC-subgraph with dimension at most d, and so at most the paper's d + 1.",
        argued("""For d + 1 points (wᵢ, tᵢ) there is an a ≠ 0 with Σ aᵢ f(wᵢ) = 0 for every f of the space. Choose its
        sign so that Σ aᵢtᵢ > 0, or else Σ aᵢtᵢ = 0 and some aᵢ > 0. An f with f(wᵢ) > tᵢ exactly where aᵢ > 0 would
        have Σ aᵢ f(wᵢ) > 0. So that subset is not picked out."""),
        where="Section 3.2",
        revision="Section 3.2",
    ),
    Claim(
        "dimension.monotone",
        "Composing a class with a monotone function F does not raise its VC-subgraph dimension.",
        argued("""The set {F > t} is a half-line. Finitely many functions witness a shattering, so its end can be moved
        to an s that none of them takes at w. Then F(f(w)) > t means f(w) > s if F increases, and the opposite if F
        decreases. Either way the points (w, s) are shattered by the class itself."""),
        where="Sections 3.2 and 3.4",
        revision="Sections 3.2 and 3.3",
    ),
    Claim(
        "dimension.finite",
        "A finite class has dimension at most log₂ of its size.",
        argued("Shattering k points takes 2ᵏ different functions."),
        instances("every class of subsets of three points", classes_on_three_points, shatters_few),
        where="Section 3.2",
    ),
    Claim(
        "net.square",
        "(h + η)² ≤ 2h² + 2η².",
        holds("(h + eta)^2 <= 2*h^2 + 2*eta^2", over={"h": "0..oo", "eta": "0..oo"}),
        where="the display after (14)",
    ),
    Claim(
        "net.distance",
        "The distances to the model and to an η-net of it differ by at most η, so the net costs a term in η².",
        argued("The net lies in the model, and the triangle inequality gives the other direction."),
        where="(14)",
        depends_on=["setting.distance", "net.square"],
    ),
    Claim(
        "contamination.pointwise",
        """For densities p, q and r: (√p − √q)² ≤ |p − q|, and the mixture m = (1 − α)p + αr has √(mp) ≥ √(1 − α) p.
        Also 1 − √(1 − α) ≤ α.""",
        holds("(sqrt(p) - sqrt(q))^2 <= abs(p - q)", over={"p": "0..oo", "q": "0..oo"}),
        holds("((1 - alpha)*p + alpha*r)*p >= (1 - alpha)*p^2", over={"alpha": "0..1", "p": "0..oo", "r": "0..oo"}),
        holds("1 - sqrt(1 - alpha) <= alpha", over={"alpha": "0..1"}),
        where="before (18)",
        revision="before (17)",
    ),
    Claim(
        "contamination.as-printed",
        """Under contamination α of P at θ̄, h²(P*, P at θ̂) ≤ nα. Tried with n = 1, a Bernoulli mean ½ at θ̄, the
        contamination δ₁, and the mean m at θ̂.""",
        holds_at(
            "1 - sqrt(p*m) - sqrt((1 - p)*(1 - m)) <= alpha",
            at={"alpha": "1/1000", "m": "3/5"},
            let={"p": "(1 - alpha)/2 + alpha"},
        ),
        where="(18)",
        erratum=Erratum(
            "θ̂ should be θ̄, in (18) and in the line after it.",
            "contamination.bound",
            "None: the argument is about θ̄.",
            transcription=True,
        ),
    ),
    Claim(
        "contamination.bound",
        """If observation i follows (1 − αᵢ)P + αᵢRᵢ, with P at θ̄ in the model, then h²(P*, P at θ̄) ≤ Σ αᵢ. Each αᵢ may
        be replaced by 1 − √(1 − αᵢ), about half of it.""",
        argued("Integrate the pointwise inequalities. An outlier is the case αᵢ = 1. Rᵢ may change the law of W too."),
        where="(18)",
        revision="(16), (17)",
        depends_on=["contamination.pointwise"],
    ),
    Claim(
        "corollary-1.general-form",
        "With B = A∘u, the general form (19) describes the same distributions as (2).",
        argued("Put θ = u(γ) in (2). A continuous, strictly monotone u maps J one-to-one onto I."),
        where="(19), (20)",
        revision="(18), (19)",
    ),
    Claim(
        "corollary-1",
        "Theorem 1 and its risk bound hold for the estimator γ̂, under any continuous monotone parametrisation.",
        argued("The class u∘Γ has dimension at most V, and the estimator and the loss depend only on distributions."),
        where="Corollary 1, (21), (22)",
        revision="Corollary 1, (20), (21)",
        depends_on=["theorem-1", "theorem-1.risk", "corollary-1.general-form", "dimension.monotone"],
    ),
    Claim(
        "corollary-1.letters-as-printed",
        "The estimator in (21) and (22) is γ̃.",
        argued("The corollary is about γ̂, while γ̃ stands for an arbitrary estimator."),
        where="(21), (22)",
        erratum=Erratum(
            """γ̃ should be γ̂. Other letters to mend: s(y) is S(y) in Example 3, hats and tildes are exchanged around
            (33) and (35), and the outliers' product before (18) has P, not Q.""",
            "corollary-1",
            "None: notation only.",
            transcription=True,
        ),
        expect="argued",
    ),
]
