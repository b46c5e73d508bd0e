"""What an axis spans, and where it is marked."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

_MARGIN = 0.05
# Numbers that differ by less than this share of their size are drawn as one.
_ALIKE = 1e-9


class Tick(NamedTuple):
    at: float
    label: str


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Sequence[Tick] = ()

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def written(number: float, digits: int = 12) -> str:
    """Only decimals are rounded away, so 250,125 never reads as 2.501e+05."""
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(number)))) if number else 0
    return f"{round(number, decimals) + 0:.15g}".replace("-", "−")


def spanning(values: Sequence[float]) -> Axis:
    low, high = min(values), max(values)
    margin = _MARGIN * (high - low if high - low > _ALIKE * max(-low, high, _ALIKE) else max(-low, high, 20))
    return Axis(low - margin, high + margin)


def with_round_ticks(axis: Axis, most: int, are_whole: bool = False) -> Axis:
    for step in _round_steps(max((axis.high - axis.low) / most, are_whole)):
        multiples = range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1)
        if len(multiples) <= most:
            break
    return axis._replace(ticks=[Tick(multiple * step, written(multiple * step)) for multiple in multiples])


def _round_steps(least: float) -> Iterator[float]:
    steps = (digit * 10.0**power for power in count(math.floor(math.log10(least))) for digit in (1, 2, 5))
    return (step for step in steps if step >= least)
