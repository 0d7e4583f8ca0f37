"""The ρ-estimator, its rivals, and the studies that measure them."""

from rhotheory.lazy import lazy_names

__getattr__, __all__ = lazy_names(
    __name__,
    {
        "certify": ["certify_steps", "certify_upsilon", "enclose_T"],
        "files": ["read_model_data"],
        "fitting.measure": ["upsilon"],
        "paper.regressor": ["MedianRegressor"],
        "selection": ["RhoSelector"],
        "regressors.mle": ["MLERegressor"],
        "regressors.rho": ["RhoRegressor"],
        "gallery.user_study": ["run_study"],
    },
)
