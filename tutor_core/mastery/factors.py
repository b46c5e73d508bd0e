"""Tables over binary variables, kept flat: bit i of an entry's index is the state of the i-th variable."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
# A float, or an array with one for each answer. Formulas over these serve a turn and a fit alike.
Numbers: TypeAlias = Any


@dataclass(frozen=True)
class Factor:
    """A variable's table given its parents. The variable itself comes first."""

    variables: tuple[int, ...]
    table: Floats


def projection(variables: Sequence[int], onto: Sequence[int]) -> Indices:
    """For each entry of a table over `variables`, its entry in a table over the subset `onto`."""
    entries = np.arange(2 ** len(variables))
    projected = np.zeros_like(entries)
    for bit, variable in enumerate(onto):
        projected |= ((entries >> variables.index(variable)) & 1) << bit
    return projected
