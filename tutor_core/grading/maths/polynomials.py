"""A formula in one variable as a polynomial, for finding its roots."""

import numpy as np
from numpy.polynomial import Polynomial

from tutor_core.grading.maths.evaluate import value_at
from tutor_core.grading.maths.tree import Node, Number, Operation, Symbol, is_constant, variables

MAX_DEGREE = 8


def real_roots(node: Node) -> list[float] | None:
    """None unless `node` is a polynomial in one variable of a low degree."""
    try:
        with np.errstate(all="raise"):
            roots = _polynomial(node).trim().roots() if len(variables(node)) <= 1 else None
    except (ArithmeticError, ValueError):
        return None
    # A repeated root comes out as a pair with a small imaginary part.
    return None if roots is None else [root.real for root in map(complex, roots.tolist()) if abs(root.imag) < 1e-4]


def _polynomial(node: Node) -> Polynomial:
    if is_constant(node) and (value := value_at(node, {})) is not None:
        return Polynomial([float(value)])
    match node:
        case Symbol():
            return Polynomial([0, 1])
        case Operation("negative", (part,)):
            return -_polynomial(part)
        case Operation("sum" | "product" as operator, (first, *rest)):
            result = _polynomial(first)
            for part in rest:
                result = _bounded(result + _polynomial(part) if operator == "sum" else result * _polynomial(part))
            return result
        case Operation("quotient", (above, below)) if is_constant(below):
            return Polynomial(_polynomial(above).coef / _polynomial(below).coef[0])
        case Operation("power", (base, Number(exponent))) if exponent.denominator == 1 and exponent <= MAX_DEGREE:
            return _bounded(_polynomial(base) ** exponent.numerator)
    raise ValueError("not a polynomial")


def _bounded(polynomial: Polynomial) -> Polynomial:
    if polynomial.degree() > MAX_DEGREE:
        raise ValueError("the degree is too high")
    return polynomial
