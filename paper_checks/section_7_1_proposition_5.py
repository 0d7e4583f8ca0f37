"""Section 7.1, Proposition 5 (the revision's Proposition 6): the densities have dimension at most 9.41V."""

from collections import ChainMap

from paper_checks.links import met
from rhotheory.claims import Claim, Erratum, argued, cited, holds, holds_at
from rhotheory.constants import PAPER

RECALLED = {"C1": "e/((e - 1)*log(2))", "C2": "e/log(2)"}

claims = [
    Claim(
        "proposition-5.level-sets-as-printed",
        "A level set {θ ∈ I: S(y)θ − A(θ) > u} is an open interval with ends in the closure of I, so has no end of I.",
        holds_at("y*theta - log(1 + exp(theta)) <= u", at={"theta": 0, "y": 1, "u": -10}),
        where="proof of Proposition 5",
        revision="proof of Proposition 6",
        erratum=Erratum(
            """I may contain an end point. For the Bernoulli family on I = [0, 1] the level set at y = 1, u = −10 is all
            of I. It is enough to let the two ends range over the extended line.""",
            "proposition-5.level-sets",
            "None.",
        ),
    ),
    Claim(
        "proposition-5.level-sets",
        "A level set {θ ∈ I: S(y)θ − A(θ) > u} is the trace on I of an open interval of the extended line.",
        argued("The function is concave and continuous on I, so the level set is an interval that is open in I."),
        where="proof of Proposition 5",
        revision="proof of Proposition 6",
    ),
    Claim(
        "proposition-5.half-classes",
        """The classes {θ(w) > b} and {θ(w) < b′} have dimension at most V, and the subgraphs shatter no more points
        than their intersections.""",
        argued("""The first is the class of subgraphs. The second consists of the complements of {θ(w) ≥ b′}, and a
        shattering uses finitely many θ, so that lowering each b′ a little makes the inequality strict. A point
        (w, y, u) is under the graph exactly when θ(w) lies between the two ends of its level set."""),
        where="proof of Proposition 5",
        revision="proof of Proposition 6",
        depends_on=["proposition-5.level-sets"],
    ),
    Claim(
        "proposition-5.intersections",
        "Intersections from two classes of dimension V have dimension at most 2 C1 log(2 C2) V, for two constants.",
        cited("van der Vaart and Wellner (2009), Theorem 1.1. We have not opened it; C1 and C2 are recalled."),
        where="proof of Proposition 5",
        revision="proof of Proposition 6",
    ),
    Claim(
        "proposition-5.factor",
        "2 C1 log(2 C2) ≤ 9.41, for C1 = e/((e − 1) log 2) and C2 = e/log 2.",
        holds("2*C1*log(2*C2) <= vc_factor", let=ChainMap(RECALLED, PAPER.published)),
        where="Proposition 5",
        revision="Proposition 6",
    ),
    Claim(
        "proposition-5.sauer",
        "(ex)² < 2ˣ for all x ≥ 9.41, and even for all x ≥ 9.33.",
        met(PAPER, "sauer"),
        holds(PAPER.conditions["sauer"].relation, over={"x": "9.33..oo"}),
        where="Proposition 5; our remark",
    ),
    Claim(
        "proposition-5",
        "Under Assumption 1, the densities q_θ(w)(y) form a VC-subgraph class of dimension at most 9.41V.",
        argued("""The exponential is monotone, so the log-densities have the same dimension as the densities. By Sauer's
        lemma, x·V points have at most (ex)^(2V) traces of intersections, so the factor 9.41 does not depend on the
        recalled constants."""),
        where="Proposition 5",
        revision="Proposition 6",
        depends_on=[
            "proposition-5.half-classes",
            "proposition-5.intersections",
            "proposition-5.factor",
            "proposition-5.sauer",
        ],
    ),
]
