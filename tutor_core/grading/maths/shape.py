"""How an expression is written, whatever the order of its terms and factors."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from tutor_core.grading.maths.tree import Bracketed, Listing, Node, Number, Operation, Relation, Symbol, is_a, unsigned


@dataclass(frozen=True)
class Term:
    negative: bool
    above: tuple[Node, ...]
    below: tuple[Node, ...]


def as_term(node: Node) -> Term:
    """`node` as a sign and the factors above and below one fraction bar."""
    match node:
        case Operation("negative", (inner,)):
            term = as_term(inner)
            return Term(not term.negative, term.above, term.below)
        case Operation("product", factors):
            terms = [as_term(factor) for factor in factors]
            return Term(
                sum(term.negative for term in terms) % 2 == 1,
                tuple(factor for term in terms for factor in term.above),
                tuple(factor for term in terms for factor in term.below),
            )
        case Operation("quotient", (above, below)):
            top, bottom = as_term(above), as_term(below)
            return Term(top.negative != bottom.negative, top.above + bottom.below, top.below + bottom.above)
    return Term(False, (node,), ())


def terms(node: Node) -> Iterator[Node]:
    if is_a(node, "sum"):
        for part in node.parts:
            yield from terms(part)
    else:
        yield node


def base_and_exponent(factor: Node) -> tuple[Node, Fraction | None]:
    """The exponent is None unless it is a plain number."""
    match factor:
        case Operation("power", (base, Number(value))):
            return base, value
        case Operation("power", (base, Operation("negative", (Number(value),)))):
            return base, -value
        case Operation("power", (base, _)):
            return base, None
    return factor, Fraction(1)


def content(factors: tuple[Node, ...]) -> int:
    """The whole number that visibly divides this product: 6 for 2(3x + 9)."""
    result = 1
    for factor in factors:
        if isinstance(factor, Number) and factor.value.denominator == 1:
            result *= factor.value.numerator
        elif is_a(factor, "sum"):
            result *= math.gcd(*(content(as_term(term).above) for term in terms(factor)))
    return result


def shape(node: Node) -> str:
    """A fingerprint that reordering leaves alone, and that any working changes."""
    match node:
        case Number(value):
            return str(value)
        case Symbol(name):
            return name
        case Operation("sum"):
            return f"sum({','.join(sorted(map(shape, terms(node))))})"
        case Operation("negative" | "product" | "quotient"):
            return _term_shape(node)
        case Relation(signs, sides):
            flipped = [sign.translate(str.maketrans("<>", "><")) for sign in reversed(signs)]
            shapes = [shape(side) for side in sides]
            return min(f"{' '.join(signs)}({','.join(shapes)})", f"{' '.join(flipped)}({','.join(shapes[::-1])})")
        case Listing(_, items):
            return f"list({','.join(sorted(map(shape, items)))})"
        case Operation(name, parts) | Bracketed(name, parts):
            return f"{name}({','.join(map(shape, parts))})"


def _term_shape(node: Node) -> str:
    term = as_term(node)
    above = [factor for factor in term.above if not (term.below and factor == Number(Fraction(1)))]
    written = "*".join(sorted(map(shape, above))) + "".join(sorted(f"/{shape(factor)}" for factor in term.below))
    # A double negative is work left undone, so it must not look like the result.
    doubled = is_a(node, "negative") and not term.negative and not is_a(unsigned(node), "product", "quotient")
    return f"{'--' if doubled else '-' if term.negative else ''}({written})"
