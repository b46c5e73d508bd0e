"""The Mamdani system that turns a pre-test grade and a topic-test grade into a performance, all out of 100."""

from functools import lru_cache

import numpy as np

_SCALE = np.linspace(0, 100, 1001)
_LOW = np.interp(_SCALE, [70, 80], [1, 0])
_HIGH = 1 - _LOW
# One rule per pre-test grade (row) and topic-test grade (column), each poor, good, excellent.
_RULE_SAYS_HIGH = np.array([[False, False, True], [False, True, True], [False, True, True]])


def _memberships(grade: float) -> tuple[float, float, float]:
    """How poor, how good and how excellent a grade is: trapezoids that slope where their ranges overlap."""
    poor = float(np.interp(grade, [40, 50], [1, 0]))
    excellent = float(np.interp(grade, [70, 80], [0, 1]))
    return poor, 1 - poor - excellent, excellent


def performance(pre_test: float, topic_test: float) -> float:
    strengths = np.minimum.outer(_memberships(pre_test), _memberships(topic_test))
    return _centroid(float(strengths[_RULE_SAYS_HIGH].max()), float(strengths[~_RULE_SAYS_HIGH].max()))


@lru_cache(maxsize=256)
def _centroid(high: float, low: float) -> float:
    area = np.maximum(np.minimum(_LOW, low), np.minimum(_HIGH, high))
    return float(np.trapezoid(area * _SCALE, _SCALE) / np.trapezoid(area, _SCALE))


_LOWEST, _HIGHEST = performance(0, 0), performance(100, 100)


def how_high(pre_test: float, topic_test: float) -> float:
    """The performance rescaled from 0 (plainly low) to 1 (plainly high)."""
    return min(1.0, max(0.0, (performance(pre_test, topic_test) - _LOWEST) / (_HIGHEST - _LOWEST)))
