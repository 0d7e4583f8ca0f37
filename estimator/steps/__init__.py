"""Step-function models. T is a sum over the cells, so they are many problems in one variable, solved together."""

from estimator.steps.fit import StepFit, StepFunction, fit_steps, mle_steps

__all__ = ["StepFit", "StepFunction", "fit_steps", "mle_steps"]
