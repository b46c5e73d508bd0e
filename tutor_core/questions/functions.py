"""The functions that a template's formulas may call. None can do unbounded work."""

import math
import statistics
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from random import Random
from typing import Any

MAX_ITEMS = 1000
_STANDARD_NORMAL = statistics.NormalDist()


def show(value: object) -> str:
    """A value as it reads in a sentence: up to four decimals, or three significant digits if it is tiny."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        decimals = 4 if abs(value) >= 0.001 or abs(value) < 1e-11 else 2 - math.floor(math.log10(abs(value)))
        return _fixed(value, decimals).rstrip("0").rstrip(".")
    if isinstance(value, list | tuple):
        return ", ".join(map(show, value))
    return str(value)


def show_exactly(value: object) -> str:
    """A value for a key: all its real digits, without floating-point dust."""
    if isinstance(value, float):
        return "0" if abs(value) < 1e-13 else format(Decimal(f"{value:.12g}"), "f")
    if isinstance(value, list | tuple):
        return ", ".join(map(show_exactly, value))
    return show(value)


def _fixed(value: float, decimals: int) -> str:
    if abs(decimals) > 20:
        raise ValueError("at most 20 decimals")
    # Fifteen digits first, so that 2.675 is the half that a student sees and not 2.67499...
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, Context(prec=400))
    return format(rounded if rounded else abs(rounded), "f")


def _round(value: float, decimals: int = 0) -> float:
    text = _fixed(value, decimals)
    return float(text) if decimals > 0 else int(text)


def _small(count: int) -> int:
    if count > MAX_ITEMS:
        raise ValueError(f"{count} is past the limit of {MAX_ITEMS}")
    return count


def _range(*bounds: int) -> list[int]:
    numbers = range(*bounds)
    _small(len(numbers))
    return list(numbers)


def _join(items: Sequence[object], separator: str) -> str:
    _small(len(separator))
    return separator.join(map(show, items))


PURE: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "round": _round,
    "floor": math.floor,
    "ceil": math.ceil,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "comb": lambda n, k: math.comb(_small(n), k),
    "factorial": lambda n: math.factorial(_small(n)),
    "gcd": math.gcd,
    "len": len,
    "sum": lambda numbers: sum(numbers),
    "min": lambda *values: min(*values),
    "max": lambda *values: max(*values),
    "sorted": lambda values, reverse=False: sorted(values, reverse=reverse),
    "range": _range,
    "zip": lambda *lists: [list(row) for row in zip(*lists, strict=True)],
    "count": lambda values, value: values.count(value),
    "mean": statistics.fmean,
    "median": statistics.median,
    "stdev": statistics.stdev,
    "pstdev": statistics.pstdev,
    "variance": statistics.variance,
    "pvariance": statistics.pvariance,
    "correlation": statistics.correlation,
    "slope": lambda xs, ys: statistics.linear_regression(xs, ys).slope,
    "intercept": lambda xs, ys: statistics.linear_regression(xs, ys).intercept,
    "normal_cdf": _STANDARD_NORMAL.cdf,
    "normal_quantile": _STANDARD_NORMAL.inv_cdf,
    "fixed": _fixed,
    "join": _join,
}


def random_functions(rng: Random) -> dict[str, Callable[..., Any]]:
    return {
        "integer": rng.randint,
        "integers": lambda low, high, n: [rng.randint(low, high) for _ in range(_small(n))],
        "distinct": lambda low, high, n: rng.sample(range(low, high + 1), _small(n)),
        "uniform": rng.uniform,
        "normal": rng.gauss,
        "normals": lambda mean, sd, n: [rng.gauss(mean, sd) for _ in range(_small(n))],
        "pick": rng.choice,
        "shuffled": lambda values: rng.sample(values, len(values)),
    }
