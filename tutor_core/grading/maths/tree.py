"""The tree that typed maths is read into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeGuard

CONSTANTS = frozenset({"pi", "e", "inf"})
TRIGONOMETRIC = ("sin", "cos", "tan", "sec", "csc", "cot")
FUNCTIONS = ("sqrt", "cbrt", "abs", "exp", "ln", "log", "arcsin", "arccos", "arctan", *TRIGONOMETRIC)
GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "θ": "theta", "λ": "lambda", "μ": "mu", "π": "pi",
    "ρ": "rho", "σ": "sigma", "φ": "phi", "χ": "chi", "ω": "omega", "τ": "tau", "ε": "epsilon",
}  # fmt: skip


@dataclass(frozen=True)
class Number:
    """A numeral. `places` is how many decimals were written: 2 for 0.50, and -2 for 1.5e3."""

    value: Fraction
    places: int = 0
    has_exponent: bool = False
    parts: tuple[()] = ()


@dataclass(frozen=True)
class Symbol:
    name: str
    parts: tuple[()] = ()


@dataclass(frozen=True)
class Operation:
    """`operator` is a function's name, or one of:

    sum, product (any number of parts); negative, plus_minus, percent, factorial (one);
    quotient, power, root (radicand, index), mixed (whole, fraction).
    """

    operator: str
    parts: "tuple[Node, ...]"


@dataclass(frozen=True)
class Relation:
    """`parts` with one of =, !=, <, <=, >, >= between each pair."""

    signs: tuple[str, ...]
    parts: "tuple[Node, ...]"


@dataclass(frozen=True)
class Bracketed:
    """A point or an interval. `ends` is its two brackets, such as "(]"."""

    ends: str
    parts: "tuple[Node, ...]"


@dataclass(frozen=True)
class Listing:
    joiner: Literal[",", "and", "or", "union"]
    parts: "tuple[Node, ...]"


Node = Number | Symbol | Operation | Relation | Bracketed | Listing


def operation(operator: str, *parts: Node) -> Operation:
    return Operation(operator, parts)


def is_a(node: Node, *operators: str) -> bool:
    return isinstance(node, Operation) and node.operator in operators


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        current = waiting.pop()
        yield current
        waiting.extend(current.parts)


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """`node` with `change` applied to every part of it, innermost first."""
    if isinstance(node, Number | Symbol):
        return change(node)
    return change(replace(node, parts=tuple(rewrite(part, change) for part in node.parts)))


def is_variable(node: Node) -> TypeGuard[Symbol]:
    return isinstance(node, Symbol) and node.name not in CONSTANTS


def variables(node: Node) -> frozenset[str]:
    return frozenset(part.name for part in walk(node) if is_variable(part))


def is_scalar(node: Node) -> bool:
    """Whether `node` has one value once its variables have theirs."""
    return all(isinstance(part, Number | Symbol | Operation) and not is_a(part, "plus_minus") for part in walk(node))


def is_constant(node: Node) -> bool:
    return is_scalar(node) and not variables(node)


def unsigned(node: Node) -> Node:
    while is_a(node, "negative"):
        node = next(iter(node.parts))
    return node


def is_numeral(node: Node) -> bool:
    """Whether `node` is one number written down, such as -3, 3/4, 2 1/2, 20% or 3×10^4, with nothing to work out."""
    node = unsigned(node)
    if is_a(node, "quotient", "percent"):
        return all(isinstance(unsigned(part), Number) for part in node.parts)
    return isinstance(node, Number) or is_a(node, "mixed") or is_scientific(node)


def is_scientific(node: Node) -> bool:
    match unsigned(node):
        case Operation("product", (first, Operation("power", (Number(base), exponent)))):
            return base == 10 and isinstance(unsigned(first), Number) and isinstance(unsigned(exponent), Number)
    return False


def assignment(node: Node) -> tuple[str, Node] | None:
    """The variable and its value, if `node` is like `y = 2x` or `7 = x`."""
    if isinstance(node, Relation) and node.signs == ("=",):
        for name, value in (node.parts, node.parts[::-1]):
            if is_variable(name) and name.name not in variables(value):
                return name.name, value
    return None
