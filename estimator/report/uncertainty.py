"""Standard errors of the MLE on a set of rows."""

import numpy as np

from estimator.fitting.newton import ridged
from estimator.fitting.screening import pearson_dispersion
from estimator.models import Array, Design, Sample


def dispersion_of(sample: Sample, beta: Array, kept: Array) -> tuple[float, bool]:
    """Pearson's dispersion, and whether it is clearly above 1. A Bernoulli response cannot be overdispersed."""
    squares = sample.derivatives(beta)[1][kept] ** 2 / (sample.information(beta)[kept] + 1e-300)
    overdispersed = sample.likelihood.family != "bernoulli" and pearson_dispersion(squares, sample.p)[1]
    return (float(squares.sum() / (len(squares) - sample.p)) if len(squares) > sample.p else 1.0), overdispersed


def standard_errors(
    sample: Sample, design: Design, beta: Array, kept: Array, dispersion: float, overdispersed: bool
) -> Array:
    """From the scaled Fisher information; under overdispersion, the larger of that and the sandwich value."""
    information = sample.information(beta) * kept
    inverse = design.to_original() @ np.linalg.inv(ridged(sample.gram(information)))
    variances = dispersion * (inverse * design.to_original()).sum(axis=1)
    if overdispersed:
        spread = sample.gram((sample.derivatives(beta)[1] * kept) ** 2) * (kept.sum() / (kept.sum() - sample.p))
        variances = np.maximum(variances, (inverse @ spread * inverse).sum(axis=1))
    return np.sqrt(np.abs(variances))
