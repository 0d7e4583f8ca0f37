"""The ρ-estimator, its rivals, and the studies that measure them."""

from rhotheory.lazy import lazy_names

__getattr__, __all__ = lazy_names(
    __name__,
    {
        "gallery.user_study": ["run_study"],
    },
)
