"""Work left undone in an expression: like terms, common factors, roots that could be smaller."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from tutor_core.grading.maths.shape import as_term, base_and_exponent, content, shape, terms
from tutor_core.grading.maths.tree import Node, Number, Operation, is_a, is_scientific, is_variable, unsigned, walk

LooseEnd = Literal[
    "arithmetic", "like_terms", "brackets", "powers", "negative_exponent", "common_factor", "stacked_fraction",
    "root", "root_below",
]  # fmt: skip

_LARGEST_FACTOR_TRIED = 100


def loose_ends(node: Node) -> set[LooseEnd]:
    if is_scientific(node):
        return set()
    found: set[LooseEnd] = set()
    for part in walk(node):
        match part:
            case Operation("sum"):
                found.update(_in_sum(part))
            case Operation("product" | "quotient"):
                found.update(_in_term(part))
            case Operation("power"):
                found.update(_in_power(part))
            case Operation("root", (radicand, Number(index))) if index.denominator == 1 and 2 <= index <= 12:
                found.update(_in_root(radicand, index.numerator))
            case Operation("abs" | "factorial", (inner,)) if isinstance(unsigned(inner), Number):
                found.add("arithmetic")
            case Operation("negative", (Operation("negative"),)):
                found.add("arithmetic")
    return found


def degree_below(node: Node) -> Fraction:
    """The degree of the denominator that `node` would have as one fraction, with nothing cancelled."""
    return _degrees(node)[1]


def _degrees(node: Node) -> tuple[Fraction, Fraction]:
    zero = Fraction(0)
    if is_variable(node):
        return Fraction(1), zero
    if is_a(node, "power"):
        base, exponent = base_and_exponent(node)
        above, below = (degree * abs(exponent or Fraction(1)) for degree in _degrees(base))
        return (above, below) if (exponent or 1) > 0 else (below, above)
    parts = [_degrees(part) for part in node.parts]
    if is_a(node, "quotient"):
        parts[1] = parts[1][::-1]
    below = sum((part[1] for part in parts), zero)
    if is_a(node, "sum"):
        return max(part[0] - part[1] for part in parts) + below, below
    return sum((part[0] for part in parts), zero), below


def _letters(factors: tuple[Node, ...]) -> tuple[str, ...]:
    return tuple(sorted(shape(factor) for factor in factors if not isinstance(factor, Number)))


def _in_sum(node: Node) -> Iterator[LooseEnd]:
    parts = [as_term(term) for term in terms(node)]
    kinds = [(_letters(term.above), _letters(term.below)) for term in parts]
    if len(set(kinds)) < len(kinds):
        yield "arithmetic" if kinds.count(((), ())) > 1 else "like_terms"
    if any(isinstance(factor, Number) and not factor.value for term in parts for factor in term.above):
        yield "arithmetic"
    if any(is_a(base_and_exponent(factor)[0], "sum") for term in parts if not term.below for factor in term.above):
        yield "brackets"


def _in_term(node: Node) -> Iterator[LooseEnd]:
    term = as_term(node)
    bases = [
        [shape(base_and_exponent(factor)[0]) for factor in side if not isinstance(factor, Number)]
        for side in (term.above, term.below)
    ]
    for side, side_bases in zip((term.above, term.below), bases, strict=True):
        if sum(isinstance(factor, Number) and factor.value != 1 for factor in side) > 1:
            yield "arithmetic"
        repeated = {base for base in side_bases if side_bases.count(base) > 1 and not base.startswith("sum")}
        if repeated:
            yield "powers"
    if term.below:
        only_numbers = not bases[0] and not bases[1]
        has_decimals = any(isinstance(factor, Number) and factor.places > 0 for factor in term.above + term.below)
        shares_a_factor = set(bases[0]) & set(bases[1]) or math.gcd(content(term.above), content(term.below)) > 1
        if shares_a_factor or (only_numbers and (has_decimals or content(term.below) == 1)):
            yield "common_factor"
    if any(is_a(factor, "root") for factor in term.below) or any(
        is_a(inner, "root") for factor in term.below if is_a(factor, "sum") for inner in walk(factor)
    ):
        yield "root_below"
    if is_a(node, "quotient") and any(as_term(inner).below for inner in terms(unsigned(node.parts[-1]))):
        yield "stacked_fraction"


def _in_power(node: Node) -> Iterator[LooseEnd]:
    base, exponent = base_and_exponent(node)
    if isinstance(unsigned(base), Number) and exponent is not None:
        yield "arithmetic"
    if exponent in (0, 1) or is_a(unsigned(base), "power", "product", "quotient", "root"):
        yield "powers"
    if exponent is not None and exponent < 0:
        yield "negative_exponent"


def _in_root(radicand: Node, index: int) -> Iterator[LooseEnd]:
    term = as_term(radicand)
    if term.below:
        yield "root_below"
    whole = content(term.above)
    holds_a_power = any(whole % factor**index == 0 for factor in range(2, _LARGEST_FACTOR_TRIED))
    if holds_a_power or any((base_and_exponent(factor)[1] or 0) >= index for factor in term.above):
        yield "root"
