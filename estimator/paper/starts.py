"""The starting points θ0 of Section 5.1."""

from dataclasses import replace

import numpy as np

from estimator.models import Array, Design, Sample
from estimator.models.links import Direct
from estimator.paper.absolute import least_absolute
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
    return fit_median(sample, median)


def svm_start(sample: Sample, design: Design) -> Array:
    """The minimiser of 10 Σ (1 − Y_i θ(W_i))₊ + ½ |slopes|², with labels ±1.

    The paper writes it with labels 0 and 1, for which every constant θ ≥ 1 is a minimiser. Its scripts use ±1.
    """
    if sample.offset is not None:
        raise InputError("Algorithm 1 starts from a support vector machine, which takes no offset.")
    labels = 2 * sample.y - 1
    if design.has_intercept and (labels == labels[0]).all():
        return design.whitened(labels[0], np.zeros(sample.p - 1))
    # 2 (1 − Yθ)₊ = |θ − Y| + 1 − Yθ. Unlike libsvm's, this solver's time does not grow with the scale of X.
    slopes = design.to_original()[int(design.has_intercept) :]
    ridge = 2 / _HINGE_COST * slopes.T @ slopes
    return least_absolute(
        replace(sample, y=labels), Direct().derivatives, np.zeros(sample.p), -sample.Z @ labels, ridge
    )
