"""Whether two trees say the same thing. Formulas are compared by their values at seeded sample points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from tutor_core.grading.maths.evaluate import Point, Real, close, magnitude, sample_points, value_at
from tutor_core.grading.maths.precision import SHOWN_PLACES, Amount, Closeness, Precision, closeness
from tutor_core.grading.maths.regions import End, Span, region
from tutor_core.grading.maths.solution_sets import same_solutions
from tutor_core.grading.maths.tree import (
    Bracketed,
    Listing,
    Node,
    Number,
    Relation,
    Symbol,
    assignment,
    is_a,
    is_constant,
    is_scalar,
    operation,
    rewrite,
    variables,
    walk,
)

_MIN_SHARED_POINTS = 3
_MAX_ITEMS = 12
_MAX_FACTORS = 6
_REVERSIBLE = ("sum", "product", "quotient", "negative")


@dataclass(frozen=True)
class Comparison:
    precision: Precision
    # Whether "(1, 4)" in the key is an interval. Without a word from the prompt, it is a point.
    pairs_are_intervals: bool = False
    # A confidence interval is the same whichever brackets it is written with.
    ends_matter: bool = True
    # How near a number must be to the key's.
    near_enough: tuple[Closeness, ...] = ("right",)

    def same_statement(self, key: Node, answer: Node) -> bool:
        """As `same`, but one of the two may also be an unsolved form of the other."""
        if self.same(key, answer):
            return True
        key, answer = spread(key), spread(answer)
        if _has_inequality(key) or _has_inequality(answer):
            return same_solutions(key, answer)
        if _is_rearranged(key, answer) or _is_rearranged(answer, key):
            return True
        wanted, given = _as_product(key), _as_product(answer)
        is_one_equation = not (isinstance(key, Listing) and isinstance(answer, Listing))
        return bool(wanted and given and is_one_equation and constant_ratio(wanted, given))

    def same(self, key: Node, answer: Node) -> bool:
        key, answer = spread(key), spread(answer)
        if self._is_region(key) and (spans := region(key)) and (answered := region(answer)):
            same_variable = len(variables(key) | variables(answer)) <= 1
            return same_variable and self._same_spans(spans, answered)
        if isinstance(key, Listing) and (point := _as_point(key)) and not _names(answer):
            key = point
        if isinstance(key, Bracketed):
            return self._same_tuple(key, answer)
        if isinstance(key, Listing):
            return isinstance(answer, Listing) and self._same_items(key, answer)
        if isinstance(key, Relation) and isinstance(answer, Relation):
            return self._same_relation(key, answer)
        if named := assignment(key):
            return self.same(named[1], answer)
        if (named := assignment(answer)) and named[0] not in variables(key):
            return self.same(key, named[1])
        return is_scalar(key) and is_scalar(answer) and self._same_scalar(key, answer)

    def is_part(self, key: Node, answer: Node) -> bool:
        """Whether the key lists several things, and the answer is some of them and nothing else."""
        key, items = spread(key), _items(spread(answer))
        return isinstance(key, Listing) and len(set(items)) < len(key.parts) and self._all_listed(key, items)

    def _same_items(self, key: Listing, answer: Listing) -> bool:
        if _joins_inequalities(key) and _is_union(key) != _is_union(answer):
            return False
        if _as_point(key) and (len(_names(answer)) < len(answer.parts) or _is_union(key) != _is_union(answer)):
            return False
        return self._all_listed(key, answer.parts) and all(
            any(self.same(wanted, item) for item in answer.parts) for wanted in key.parts
        )

    def _all_listed(self, key: Listing, items: tuple[Node, ...]) -> bool:
        return len(items) <= max(_MAX_ITEMS, len(key.parts)) and all(
            any(self.same(wanted, item) for wanted in key.parts) for item in items
        )

    def _is_region(self, key: Node) -> bool:
        if isinstance(key, Bracketed) and key.ends == "()":
            return self.pairs_are_intervals or Symbol("inf") in walk(key)
        return True

    def _same_spans(self, key: list[Span], answer: list[Span]) -> bool:
        def same_end(wanted: End, given: End) -> bool:
            same_kind = wanted.closed == given.closed or not self.ends_matter
            return same_kind and closeness(wanted.at, given.at, self.precision) in self.near_enough

        return len(key) == len(answer) and all(
            same_end(wanted.low, given.low) and same_end(wanted.high, given.high)
            for wanted, given in zip(key, answer, strict=True)
        )

    def _same_tuple(self, key: Bracketed, answer: Node) -> bool:
        if isinstance(answer, Listing) and answer.joiner != "or":
            answer = _as_point(answer) or Bracketed("()", answer.parts)
        elif named := assignment(answer):
            answer = named[1]
        if not isinstance(answer, Bracketed) or len(answer.parts) != len(key.parts):
            return False
        same_ends = answer.ends == key.ends or not self.ends_matter
        return same_ends and all(map(self.same, key.parts, answer.parts))

    def _same_relation(self, key: Relation, answer: Relation) -> bool:
        named, given = assignment(key), assignment(answer)
        if named and given and named[0] == given[0]:
            return self.same(named[1], given[1])
        if len(key.signs) != len(answer.signs) or not all(map(is_scalar, key.parts + answer.parts)):
            return False
        links = _links(answer)
        return all(any(_same_link(wanted, link) for link in links) for wanted in _links(key))

    def _same_scalar(self, key: Node, answer: Node) -> bool:
        if is_constant(key) and is_constant(answer):
            return closeness(Amount.of(key), Amount.of(answer), self.precision) in self.near_enough
        tolerance = self.precision.tolerance or _implied_tolerance(key)
        shared = 0
        for point, wanted, given in _shared_samples(key, answer):
            # Each coefficient of a linear formula may be out by the tolerance.
            room = tolerance * (1 + sum(map(abs, point.values())))
            if not (close(wanted, given) or magnitude(wanted - given) < room):
                return False
            shared += 1
        return shared >= _MIN_SHARED_POINTS


def spread(node: Node) -> Node:
    """`node` with each ± written out as two items, the minus first."""
    if not any(is_a(part, "plus_minus") for part in walk(node)):
        return node
    if isinstance(node, Listing):
        return Listing(node.joiner, tuple(item for part in node.parts for item in _items(spread(part))))
    minus = rewrite(node, lambda part: operation("negative", *part.parts) if is_a(part, "plus_minus") else part)
    plus = rewrite(node, lambda part: next(iter(part.parts)) if is_a(part, "plus_minus") else part)
    return Listing(",", (minus, plus))


def constant_ratio(first: Node, second: Node) -> float | None:
    """The number other than zero that `second` is `first` times, if there is one."""
    ratio, shared = None, 0
    for _, wanted, given in _shared_samples(first, second):
        shared += 1
        if not wanted and not given:
            continue
        try:
            here = float(given / wanted)
        except ArithmeticError:
            return None
        ratio = ratio or here
        if not here or not math.isclose(here, ratio, rel_tol=1e-9):
            return None
    return (ratio or 1.0) if shared >= _MIN_SHARED_POINTS else None


def _shared_samples(first: Node, second: Node) -> Iterator[tuple[Point, Real, Real]]:
    for point in sample_points(variables(first) | variables(second)):
        if (one := value_at(first, point)) is not None and (other := value_at(second, point)) is not None:
            yield point, one, other


def _implied_tolerance(key: Node) -> float:
    """Room for rounding the coefficients that a template left at full precision."""
    long = [part.value for part in walk(key) if isinstance(part, Number) and part.places > SHOWN_PLACES]
    return min(0.005, float(min(long)) / 100) if long else 0.0


def _links(relation: Relation) -> list[tuple[str, Node]]:
    """Each comparison in `relation` as a sign and a difference: `a > b` is ("<", b - a)."""
    links: list[tuple[str, Node]] = []
    for sign, (left, right) in zip(relation.signs, pairwise(relation.parts), strict=True):
        smaller, larger = (right, left) if sign[0] == ">" else (left, right)
        links.append((sign.replace(">", "<"), operation("sum", smaller, operation("negative", larger))))
    return links


def _same_link(key: tuple[str, Node], answer: tuple[str, Node]) -> bool:
    ratio = constant_ratio(key[1], answer[1]) if key[0] == answer[0] else None
    return ratio is not None and (ratio > 0 or key[0][0] != "<")


def _has_inequality(node: Node) -> bool:
    return any(isinstance(part, Relation) and part.signs != ("=",) for part in walk(node))


def _is_rearranged(solved: Node, equation: Node) -> bool:
    """Whether `equation` is like xy = 2 beside y = 2/x: true of the solved value, and of no other."""
    named = assignment(solved)
    if not named or not is_scalar(named[1]) or not variables(named[1]) or not (difference := _as_product(equation)):
        return False
    # Multiplying through by a variable adds solutions, unless it clears a denominator.
    below = [part.parts[-1] for node in (solved, equation) for part in walk(node) if is_a(part, "quotient")]
    if variables(solved) != variables(equation) or not any(map(variables, below)):
        return False
    name = Symbol(named[0])
    path = [part for part in walk(difference) if name in walk(part)]
    # A variable that appears once, under the four operations alone, has one value at most.
    if (
        isinstance(equation, Listing)
        or path.count(name) != 1
        or not all(part == name or is_a(part, *_REVERSIBLE) for part in path)
    ):
        return False
    zero = Number(Fraction(0))
    substituted = rewrite(difference, lambda part: named[1] if part == name else part)
    return bool(constant_ratio(zero, substituted)) and not constant_ratio(zero, difference)


def _as_product(node: Node) -> Node | None:
    """What equals zero when one of the equations in `node` holds: (x - 2)(x - 3) for "x = 2 or x = 3"."""
    items = _items(node)
    if len(items) > _MAX_FACTORS or (isinstance(node, Listing) and node.joiner != "or" and len(variables(node)) > 1):
        return None
    factors: list[Node] = []
    for item in items:
        if not isinstance(item, Relation) or item.signs != ("=",) or not all(map(is_scalar, item.parts)):
            return None
        sides = item.parts
        if any(is_a(side, "abs") for side in sides) and all(is_a(s, "abs") or isinstance(s, Number) for s in sides):
            sides = tuple(operation("power", side, Number(Fraction(2))) for side in sides)
        factors.append(operation("sum", sides[0], operation("negative", sides[1])))
    return operation("product", *factors)


def _items(node: Node) -> tuple[Node, ...]:
    return node.parts if isinstance(node, Listing) else (node,)


def _names(node: Node) -> list[str]:
    return [named[0] for item in _items(node) if (named := assignment(item))]


def _as_point(listing: Listing) -> Bracketed | None:
    """`y = 4, x = 1` as (1, 4)."""
    values = dict(named for item in listing.parts if (named := assignment(item)))
    return (
        Bracketed("()", tuple(values[name] for name in sorted(values))) if len(values) == len(listing.parts) else None
    )


def _joins_inequalities(listing: Listing) -> bool:
    return any(isinstance(item, Relation) and item.signs != ("=",) for item in listing.parts)


def _is_union(listing: Listing) -> bool:
    return listing.joiner in ("or", "union")
