import numpy as np
import pytest
from sklearn.svm import SVC

from estimator.fitting import mle, search_upsilon
from estimator.models import likelihood, read_data
from estimator.paper import algorithm_1
from estimator.paper.starts import svm_start
from estimator.studies import paper_scenario
from rhotheory.errors import InputError


def bound(model, X, y):
    design, sample = read_data(model, X, y).whitened(model)
    return sample, design


def paper_sample(kind, family):
    scenario = paper_scenario(kind, family)
    return bound(scenario.model, *scenario.sample(0))


@pytest.mark.parametrize("family", ["bernoulli", "poisson"])
def test_an_exact_model_takes_two_loops_and_ends_at_the_mle(family):
    sample, design = paper_sample("exact", family)
    run = algorithm_1(sample, design, np.random.default_rng(0))
    assert run.loops == 2
    assert sample.likelihood.hellinger(run.beta @ sample.Z, mle(sample) @ sample.Z).sum() < 0.01


def test_under_contamination_it_stops_because_a_search_misses_the_maximum():
    sample, design = paper_sample("contaminated", "poisson")
    run = algorithm_1(sample, design, np.random.default_rng(0), most_loops=12)
    assert run.found[-1] < 0
    assert search_upsilon(sample, run.beta).value > 10


def test_a_seed_fixes_the_run_and_nothing_else_is_touched(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    sample, design = bound(likelihood("poisson"), np.empty((6, 0)), [1, 0, 2, 3, 5, 8])
    state = np.random.get_state()[1].copy()
    first, second = (algorithm_1(sample, design, np.random.default_rng(0)) for _ in range(2))
    assert first.found == second.found
    assert np.exp(first.beta) == pytest.approx([19 / 6], rel=0.1)
    assert (np.random.get_state()[1] == state).all()
    assert not list(tmp_path.iterdir())
    assert capsys.readouterr().out == ""


def test_the_svm_start_separates_two_points():
    sample, design = bound(likelihood("bernoulli"), [[9], [11]], [0, 1])
    intercept, coef = design.coefficients(svm_start(sample, design))
    assert (intercept, *coef) == pytest.approx((-10, 1))


@pytest.mark.parametrize("kind", ["exact", "outlier", "separated"])
def test_the_svm_start_is_as_low_as_with_libsvm(kind):
    scenario = paper_scenario(kind, "bernoulli")
    X, y = scenario.sample(1, 120)
    sample, design = bound(scenario.model, X, y)
    machine = SVC(kernel="linear", C=10, max_iter=10**6).fit(X, y)

    def criterion(intercept, coef):
        return 10 * np.maximum(0, 1 - (2 * y - 1) * (intercept + X @ coef)).sum() + coef @ coef / 2

    ours, theirs = (
        criterion(*design.coefficients(svm_start(sample, design))),
        criterion(machine.intercept_, *machine.coef_),
    )
    assert ours <= theirs + 1e-6


def test_a_family_with_no_start_is_refused():
    sample, design = bound(likelihood("negative_binomial", shape=2), [[0], [1], [2]], [0, 1, 5])
    with pytest.raises(InputError, match="starts from the median"):
        algorithm_1(sample, design, np.random.default_rng(0))
