"""From a CSV file and a formula to the arrays of a fit."""

from estimator.files.model_data import ModelData, read_model_data

__all__ = ["ModelData", "read_model_data"]
