"""Formulas that agree at the sample points, yet part ways where a root or power meets a negative number."""

from fractions import Fraction
from itertools import product

from tutor_core.grading.maths.evaluate import close, sample_points, value_at
from tutor_core.grading.maths.tree import Node, is_a, is_scalar, variables, walk

_AWKWARD = (Fraction(-3), Fraction(2), Fraction(1, 2))
_MAX_VARIABLES = 3


def agree_only_in_part(key: Node, answer: Node) -> bool:
    """True for √((x-3)(x-5)) beside √(x-3)√(x-5), and for (a^b)^c beside a^(bc)."""
    if not (is_scalar(key) and is_scalar(answer)):
        return False
    return _roots_differ_in_domain(key, answer) or _powers_differ_in_sign(key, answer)


def _roots_differ_in_domain(key: Node, answer: Node) -> bool:
    def has_values(node: Node) -> list[bool]:
        roots = [part for part in walk(node) if is_a(part, "root")]
        return [all(value_at(root, point) is not None for root in roots) for point in points]

    # School algebra takes variables under a root to be positive, so only those points count.
    points = [
        point for point in sample_points(variables(key) | variables(answer)) if min(point.values(), default=0) > 0
    ]
    both_have_roots = all(any(is_a(part, "root") for part in walk(node)) for node in (key, answer))
    return both_have_roots and has_values(key) != has_values(answer)


def _powers_differ_in_sign(key: Node, answer: Node) -> bool:
    names = sorted(variables(key) | variables(answer))
    exponents = [part.parts[-1] for node in (key, answer) for part in walk(node) if is_a(part, "power")]
    if len(names) > _MAX_VARIABLES or not any(map(variables, exponents)):
        return False
    points = (dict(zip(names, values, strict=True)) for values in product(_AWKWARD, repeat=len(names)))
    values = ((value_at(key, point), value_at(answer, point)) for point in points)
    return any(one and other and close(one, -other) for one, other in values)
