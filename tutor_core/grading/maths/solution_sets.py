"""Whether two inequalities in one variable hold for the same numbers, solved or not."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from tutor_core.grading.maths.evaluate import value_at
from tutor_core.grading.maths.polynomials import real_roots
from tutor_core.grading.maths.tree import Listing, Node, Relation, is_a, is_scalar, operation, rewrite, variables, walk

# Both bound the work that one answer can cause.
_MAX_PARTS = 80
_MAX_BOUNDARIES = 16
_NEAR = 1e-9


def same_solutions(key: Node, answer: Node) -> bool:
    """False also where it cannot be told: each side must be a polynomial, with at most one absolute value."""
    names = variables(key)
    if len(names) != 1 or variables(answer) != names or not (_is_condition(key) and _is_condition(answer)):
        return False
    found = [real_roots(piece) for node in (key, answer) for piece in _pieces(node)]
    boundaries = sorted({root for roots in found for root in roots or []})
    if None in found or not 0 < len(boundaries) <= _MAX_BOUNDARIES:
        return False
    # Nothing changes between neighbouring boundaries, so one number speaks for each stretch.
    between = [(low + high) / 2 for low, high in pairwise([boundaries[0] - 2, *boundaries, boundaries[-1] + 2])]
    points = [{min(names): Fraction(value)} for value in boundaries + between]
    return all(_holds(key, point) == _holds(answer, point) for point in points)


def _is_condition(node: Node) -> bool:
    if isinstance(node, Listing):
        # A comma means "and" only between inequalities.
        if node.joiner == "," and not all(isinstance(part, Relation) and "=" not in part.signs for part in node.parts):
            return False
        return sum(1 for _ in walk(node)) <= _MAX_PARTS and all(map(_is_condition, node.parts))
    return isinstance(node, Relation) and all(map(is_scalar, node.parts)) and sum(1 for _ in walk(node)) <= _MAX_PARTS


def _pieces(node: Node) -> Iterator[Node]:
    """The formulas at whose roots `node` can turn from true to false."""
    for relation in (part for part in walk(node) if isinstance(part, Relation)):
        for left, right in pairwise(relation.parts):
            difference = operation("sum", left, operation("negative", right))
            if sum(is_a(part, "abs") for part in walk(difference)) == 1:
                yield from (_without_bars(difference, sign) for sign in ("sum", "negative"))
            else:
                yield difference


def _without_bars(node: Node, operator: str) -> Node:
    return rewrite(node, lambda part: operation(operator, *part.parts) if is_a(part, "abs") else part)


def _holds(node: Node, point: dict[str, Fraction]) -> bool:
    if isinstance(node, Relation):
        sides = pairwise(value_at(side, point) for side in node.parts)
        return all(
            left is not None and right is not None and _is_true(sign, float(left - right))
            for sign, (left, right) in zip(node.signs, sides, strict=True)
        )
    either = isinstance(node, Listing) and node.joiner in ("or", "union")
    return (any if either else all)(_holds(part, point) for part in node.parts)


def _is_true(sign: str, difference: float) -> bool:
    if abs(difference) < _NEAR:
        return sign in ("=", "<=", ">=")
    return sign == "!=" or sign[0] == ("<" if difference < 0 else ">")
