"""Upper bounds on υ that are proved: see docs/certificates.md for the argument."""

from estimator.certify.api import certify_steps, certify_upsilon, enclose_T
from estimator.certify.certificate import Certificate

__all__ = ["Certificate", "certify_steps", "certify_upsilon", "enclose_T"]
