"""Algorithm 1 of the paper, as its authors ran it.

Their R scripts (github.com/juntong6/RhoEstimator) differ from the printed algorithm. Every search starts at θ0, not at
the current point. The loop ends when the T that the search *found* is below ε, and returns that last maximiser. So the
point returned need not have υ ≤ ε: under contamination the loop ends because a search misses the maximum.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from estimator.models import Array, Design, Sample, t_statistic
from estimator.paper.starts import paper_start

EPSILON = 1.0
L = 100
_STEP = 0.5


@dataclass(frozen=True)
class Run:
    """β and θ0 are in the design's whitened coordinates."""

    beta: Array
    start: Array
    found: tuple[float, ...]
    """The T that each loop's search found. A negative one missed the maximum, since T(θ, θ) = 0."""

    @property
    def loops(self) -> int:
        return len(self.found)


def algorithm_1(sample: Sample, design: Design, rng: np.random.Generator, most_loops: int = L) -> Run:
    """Run the algorithm from the paper's start. The searches are in the coefficients of X, as the authors' were."""
    start = paper_start(sample, design)
    to_original = design.to_original()
    to_whitened = np.linalg.inv(to_original).T
    beta, found = start, []
    for _ in range(most_loops):
        loss = sample.loss(beta)

        def minus_t(points: Array, loss: Array = loss) -> Array:
            return -t_statistic(loss, sample.loss(points @ to_whitened))

        point, value = cma_minimum(minus_t, to_original @ start, rng)
        beta = point @ to_whitened
        found.append(-value)
        if found[-1] < EPSILON:
            break
    return Run(beta, start, tuple(found))


def cma_minimum(objective: Callable[[Array], Array], start: Array, rng: np.random.Generator) -> tuple[Array, float]:
    """The best point that CMA-ES samples, and its value. `objective` takes a generation, one point a row.

    The settings are the defaults of R's cmaes: step 0.5, at most 100 p² generations, no active covariance update.
    """
    import cma

    p = len(start)
    options = {
        "maxiter": 100 * max(p, 2) ** 2,
        "CMA_active": False,
        "tolflatfitness": 10,
        "tolfacupx": np.inf,
        "seed": np.nan,
        "randn": lambda *shape: rng.standard_normal(shape),
        "verbose": -9,
        "signals_filename": "",
    }
    # cma needs two dimensions, so a lone coefficient gets an idle partner.
    search = cma.CMAEvolutionStrategy(np.resize(start, max(p, 2)), _STEP, options)
    while not search.stop():
        generation = search.ask()
        with np.errstate(all="ignore"):
            values = objective(np.array(generation)[:, :p])
        search.tell(generation, np.nan_to_num(values, nan=np.finfo(float).max).tolist())
    return search.best.x[:p], float(search.best.f)
