"""The value of a tree: exact while it stays rational and small, else a float."""

import math
import random
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.tree import Node, Number, Operation, Symbol, is_scalar, variables

Real = Fraction | float
Point = Mapping[str, Fraction]

# Beyond this size exact arithmetic gives way to floats, which overflow instead of growing without end.
MAX_EXACT_BITS = 1024
MAX_FACTORIAL = 170
# Well inside the range of a float, so that comparing and rounding a value cannot overflow.
MAX_CONSTANT = 1e160

_CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "exp": math.exp, "ln": math.log, "log": math.log10, "sin": math.sin, "cos": math.cos, "tan": math.tan,
    "arcsin": math.asin, "arccos": math.acos, "arctan": math.atan,
    "sec": lambda x: 1 / math.cos(x), "csc": lambda x: 1 / math.sin(x), "cot": lambda x: 1 / math.tan(x),
}  # fmt: skip
_SCALES = (1, 3, 0.02, 0.5, 8, 1, 40, 200, 600, 2000)
_SAMPLES = 3 * len(_SCALES)


def value_at(node: Node, point: Point) -> Real | None:
    """None where `node` has no real value, or one too large to hold."""
    try:
        return _value(node, point)
    except (ArithmeticError, ValueError):
        return None


def constant_value(node: Node) -> Real:
    try:
        value = _value(node, {})
        if MAX_CONSTANT < magnitude(value) < math.inf:
            raise OverflowError
        return value
    except ZeroDivisionError:
        raise Unreadable("That divides by zero. Check it and send it again.") from None
    except OverflowError:
        raise Unreadable("That number is too large for me to mark.") from None
    except ValueError:
        raise Unreadable("That has no value as a real number. Check it and send it again.") from None


def refuse_valueless(node: Node) -> None:
    """Raise `Unreadable` if some part of `node` has no value anywhere."""
    if not is_scalar(node):
        for part in node.parts:
            refuse_valueless(part)
    elif not (names := variables(node)):
        constant_value(node)
    elif all(value_at(node, point) is None for point in sample_points(names)):
        raise Unreadable("I can't find a value for that. Check it and send it again.")


def sample_points(names: Iterable[str]) -> list[Point]:
    """The same points every time. The first third are all positive, so that roots and logarithms get their turn."""
    return [{name: _samples(name)[index] for name in names} for index in range(_SAMPLES)]


def _samples(name: str) -> tuple[Fraction, ...]:
    return _samples_of_seed(sum(ord(letter) * 131**place for place, letter in enumerate(name)) % 4099)


@cache
def _samples_of_seed(seed: int) -> tuple[Fraction, ...]:
    draw = random.Random(seed)
    sizes = [Fraction(round(draw.uniform(0.2, 1.2) * scale * 1009), 1009) for scale in _SCALES * 3]
    return tuple(size if index < len(_SCALES) or draw.random() < 0.4 else -size for index, size in enumerate(sizes))


def _value(node: Node, point: Point) -> Real:
    match node:
        case Number(value):
            return value
        case Symbol(name):
            return _CONSTANTS[name] if name in _CONSTANTS else point[name]
        case Operation("negative", (part,)):
            return -_value(part, point)
        case Operation(operator, parts):
            result = _apply(operator, [_value(part, point) for part in parts])
            if isinstance(result, Fraction) and _bits(result) > MAX_EXACT_BITS:
                result = float(result)
            if not math.isfinite(result):
                raise OverflowError
            return result
    raise ValueError("not a single value")


def _apply(operator: str, values: list[Real]) -> Real:
    first = values[0]
    match operator:
        case "sum" | "mixed":
            return sum(values[1:], first)
        case "product":
            return math.prod(values)
        case "quotient":
            return first / values[1]
        case "power":
            return _power(first, values[1])
        case "root":
            return _power(first, 1 / values[1])
        case "percent":
            return first / 100
        case "abs":
            return magnitude(first)
        case "factorial":
            return _factorial(first)
        case _ if operator in _FUNCTIONS:
            return _FUNCTIONS[operator](float(first))
    raise ValueError("not a single value")


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Real, exponent: Real) -> Real:
    if not isinstance(exponent, Fraction):
        return math.pow(base, exponent)
    if exponent.denominator == 1 and isinstance(base, Fraction) and _bits(base) * abs(exponent) <= MAX_EXACT_BITS:
        return base**exponent.numerator
    if base < 0 and exponent.denominator % 2:
        # An odd root of a negative number is real.
        return math.pow(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    return math.pow(base, exponent)


def _factorial(value: Real) -> Real:
    if value > MAX_FACTORIAL:
        raise OverflowError
    if value <= -1:
        raise ValueError("no factorial")
    return Fraction(math.factorial(int(value))) if value == int(value) else math.gamma(value + 1)


def magnitude(value: Real) -> Real:
    """`abs`, which type checkers cannot follow through the union."""
    return -value if value < 0 else value


def close(first: Real, second: Real) -> bool:
    """Equal, but for the rounding of floats."""
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return first == second
    return math.isclose(first, second, rel_tol=1e-10, abs_tol=0.0 if first and second else 1e-12)
