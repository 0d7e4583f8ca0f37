"""The starting points θ0 of Section 5.1."""

import numpy as np

from estimator.models import Array, Design, Sample
from estimator.paper.median import fit_median, median_of
from rhotheory.errors import InputError

_HINGE_COST = 10


def paper_start(sample: Sample, design: Design) -> Array:
    """A support vector machine for a Bernoulli response, and the median estimator otherwise."""
    if sample.likelihood.family == "bernoulli":
        return svm_start(sample, design)
    try:
        median = median_of(sample.likelihood)
    except InputError as error:
        raise InputError(f"Algorithm 1 starts from the median estimator. {error}") from None
    return fit_median(sample, median)[0]


def svm_start(sample: Sample, design: Design) -> Array:
    """The minimiser of 10 Σ (1 − Y_i θ(W_i))₊ + ½ |slopes|², with labels ±1.

    The paper writes it with labels 0 and 1, for which every constant θ ≥ 1 is a minimiser. Its scripts use ±1.
    """
    from sklearn.svm import SVC

    if not design.has_intercept or sample.offset is not None:
        raise InputError("Algorithm 1 starts from a support vector machine, which needs an intercept and no offset.")
    labels, centred = 2 * sample.y - 1, (design.factor @ sample.Z[1:]).T
    if sample.p == 1 or (labels == labels[0]).all():
        return design.whitened(float(np.sign(labels.sum())), np.zeros(sample.p - 1))
    machine = SVC(kernel="linear", C=_HINGE_COST).fit(centred, labels)
    return design.whitened(machine.intercept_[0] - design.centre @ machine.coef_[0], machine.coef_[0])
