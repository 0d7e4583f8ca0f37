"""A relation with its domain: the one object that is given to the prover and shown in reports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import sympy

from rhotheory.claims.evidence import Finding
from rhotheory.errors import InputError
from rhotheory.prover import prove
from rhotheory.verdict import Verdict

Relation = str | sympy.Basic
