"""Forms that a task calls by name: slope-intercept, standard, a single logarithm, a power."""

import re
from collections.abc import Callable

from tutor_core.grading.maths.loose_ends import loose_ends
from tutor_core.grading.maths.shape import as_term, base_and_exponent
from tutor_core.grading.maths.tree import Node, Relation, Symbol, assignment, is_a, is_constant, unsigned, walk

_ASKS_FOR_AN_EQUATION = re.compile(
    r"\b(?:find|write|give|state|determine|what is)(?: down)? (?:the|an) equation (?:of|for) "
    r"(?:\S+ ){0,3}(?:line|axis|asymptote|directrix|tangent)\b"
)


def named_form_nudge(key: Node, answer: Node, task: str) -> str:
    """A name counts only if the key has that form, as "standard form" means several things."""
    for asked, has_form, nudge in _FORMS:
        if re.search(asked, task) and has_form(key) and not has_form(answer):
            return f"That is equivalent. Now write it {nudge}."
    return ""


def lacks_its_equation(key: Node, answer: Node, task: str) -> bool:
    """The line x = 1 is not the number 1, though the solution x = 1 is."""
    return isinstance(key, Relation) and is_constant(answer) and bool(_ASKS_FOR_AN_EQUATION.search(task))


def _is_tidy(node: Node) -> bool:
    return not loose_ends(node) & {"brackets", "like_terms", "arithmetic"} and not _multiplies_a_bracket(node)


def _multiplies_a_bracket(node: Node) -> bool:
    products = (part for part in walk(node) if is_a(part, "product", "negative"))
    return any(is_a(factor, "sum") for product in products for factor in as_term(product).above)


def _is_slope_intercept(node: Node) -> bool:
    return _is_tidy(node) and (not isinstance(node, Relation) or Symbol("y") in node.parts)


def _is_standard_equation(node: Node) -> bool:
    return isinstance(node, Relation) and any(map(is_constant, node.parts)) and _is_tidy(node)


def _is_one_logarithm(node: Node) -> bool:
    node = named[1] if (named := assignment(node)) else node
    # One to another base is read as a quotient of two.
    return is_a(node, "ln", "log") or (is_a(node, "quotient") and all(is_a(part, "log") for part in node.parts))


def _is_one_power(node: Node) -> bool:
    return is_a(unsigned(node), "power") and not is_a(base_and_exponent(unsigned(node))[0], "power")


_FORMS: tuple[tuple[str, Callable[[Node], bool], str], ...] = (
    (r"(?:slope|gradient).intercept form|form \W?y ?= ?mx", _is_slope_intercept, "in the form `y = mx + b`"),
    (r"\bin point.slope form", _multiplies_a_bracket, "in point-slope form"),
    (r"\b(?:in|to|into) (?:standard|general) form", _is_standard_equation, "with all the variables on one side"),
    (r"\b(?:single|one) log", _is_one_logarithm, "as a single logarithm"),
    (r"\bas a (?:single )?power\b|\bin (?:index|exponential) form", _is_one_power, "as a single power"),
)
