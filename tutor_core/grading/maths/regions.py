"""Inequalities in one variable and intervals, as the stretches of the number line that they cover."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from tutor_core.grading.maths.precision import Amount
from tutor_core.grading.maths.tree import Bracketed, Listing, Node, Relation, is_constant, is_variable, variables


@dataclass(frozen=True)
class End:
    at: Amount
    closed: bool = False


@dataclass(frozen=True)
class Span:
    low: End
    high: End


_WHOLE_LINE = Span(End(Amount(-math.inf)), End(Amount(math.inf)))


def region(node: Node) -> list[Span] | None:
    """The spans from left to right, or None if `node` is neither an interval nor a solved inequality."""
    if len(variables(node)) > 1:
        return None
    match node:
        case Bracketed(ends, (low, high)) if is_constant(low) and is_constant(high):
            return [Span(_end(low, ends[0] == "["), _end(high, ends[1] == "]"))]
        case Relation(("!=",), sides) if (bound := _bound(*sides)) is not None:
            return [replace(_WHOLE_LINE, high=_end(bound, False)), replace(_WHOLE_LINE, low=_end(bound, False))]
        case Relation(signs, sides):
            return _overlap([_half_line(sign, *pair) for sign, pair in zip(signs, pairwise(sides), strict=True)])
        case Listing(joiner, parts):
            regions = [region(part) for part in parts]
            if joiner in ("or", "union") and all(regions):
                spans = [span for spans in regions for span in spans or []]
                return sorted(spans, key=lambda span: span.low.at.value)
            if all(isinstance(part, Relation) for part in parts):
                overlap = _overlap([spans[0] if spans and len(spans) == 1 else None for spans in regions])
                # Between inequalities that cannot both hold, a comma means "or".
                return overlap or (region(replace(node, joiner="or")) if joiner == "," and all(regions) else None)
    return None


def _end(node: Node, closed: bool) -> End:
    amount = Amount.of(node)
    return End(amount, closed and math.isfinite(amount.value))


def _bound(left: Node, right: Node) -> Node | None:
    for name, bound in ((left, right), (right, left)):
        if is_variable(name) and is_constant(bound):
            return bound
    return None


def _half_line(sign: str, left: Node, right: Node) -> Span | None:
    bound = _bound(left, right)
    if bound is None or sign[0] not in "<>":
        return None
    end = _end(bound, sign.endswith("="))
    return replace(_WHOLE_LINE, high=end) if (sign[0] == "<") == (bound is right) else replace(_WHOLE_LINE, low=end)


def _overlap(candidates: list[Span | None]) -> list[Span] | None:
    spans = [span for span in candidates if span]
    if len(spans) < len(candidates):
        return None
    low = max((span.low for span in spans), key=lambda end: (end.at.value, not end.closed))
    high = min((span.high for span in spans), key=lambda end: (end.at.value, end.closed))
    return [Span(low, high)] if low.at.value <= high.at.value else None
