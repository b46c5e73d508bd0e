"""Whether an expression is factored as far as it should be."""

from fractions import Fraction

from tutor_core.grading.maths.equivalence import constant_ratio
from tutor_core.grading.maths.evaluate import value_at
from tutor_core.grading.maths.polynomials import real_roots
from tutor_core.grading.maths.shape import as_term, base_and_exponent, content, shape, terms
from tutor_core.grading.maths.tree import Node, is_a, is_constant, is_variable, unsigned, variables

_LARGEST_DENOMINATOR = 100


def is_factored(node: Node) -> bool:
    return is_a(unsigned(node), "product", "power") or (is_a(node, "negative") and is_a(unsigned(node), "sum"))


def factored_as_far(key: Node, answer: Node) -> bool:
    """The key sets the standard. Where it is not factored itself, nothing may be plainly left to factor."""
    if not is_factored(key):
        return not any(map(_can_be_factored, _bracket_factors(answer)))
    if is_constant(key):
        return _numeric_bases(answer) == _numeric_bases(key)
    wanted, given = _bracket_factors(key), _bracket_factors(answer)
    if not is_factored(answer) or (_divides_by_a_variable(given) and not _divides_by_a_variable(wanted)):
        return False
    # A multiple of the key's factor still holds a common factor.
    return len(given) > len(wanted) or all(
        any(0 < abs(constant_ratio(one, factor) or 0) <= 1 for one in set(wanted)) for factor in set(given)
    )


def _can_be_factored(bracket: Node) -> bool:
    letters = [
        {shape(base) for factor in as_term(term).above if is_variable(base := base_and_exponent(factor)[0])}
        for term in terms(bracket)
    ]
    if content((bracket,)) > 1 or set.intersection(*letters) or _divides_by_a_variable([bracket]):
        return True
    roots = real_roots(bracket) or []
    guesses = (Fraction(root).limit_denominator(_LARGEST_DENOMINATOR) for root in roots)
    is_linear = len(roots) == 1 and not any(
        is_a(factor, "power") for term in terms(bracket) for factor in as_term(term).above
    )
    return not is_linear and any(value_at(bracket, dict.fromkeys(variables(bracket), guess)) == 0 for guess in guesses)


def _divides_by_a_variable(brackets: list[Node]) -> bool:
    return any(variables(below) for bracket in brackets for term in terms(bracket) for below in as_term(term).below)


def _bracket_factors(node: Node) -> list[Node]:
    term = as_term(node)
    powers = [base_and_exponent(factor) for factor in term.above + term.below]
    return [base for base, exponent in powers if is_a(base, "sum") for _ in range(min(abs(int(exponent or 1)), 9))]


def _numeric_bases(node: Node) -> set[str]:
    return {shape(base_and_exponent(factor)[0]) for factor in as_term(node).above}
