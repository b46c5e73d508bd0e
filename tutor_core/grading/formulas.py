"""Reading a formula or statement out of what a student typed, given the sort of thing that the key is."""

import re
from dataclasses import dataclass

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.equivalence import constant_ratio, spread
from tutor_core.grading.maths.evaluate import refuse_valueless
from tutor_core.grading.maths.parser import MAX_LENGTH, Reading, parse
from tutor_core.grading.maths.regions import region
from tutor_core.grading.maths.tree import (
    Bracketed,
    Listing,
    Node,
    Relation,
    Symbol,
    assignment,
    is_a,
    is_scalar,
    operation,
    rewrite,
    variables,
    walk,
)
from tutor_core.grading.phrasing import HEDGE_NUDGE, bare_answer, refuse_denial
from tutor_core.grading.statements import plain_statement, with_bound_as_sign, with_items_separated, without_restriction

_MAX_STEPS = 5


@dataclass(frozen=True)
class Formula:
    tree: Node
    # The variables that were typed in the other case than the key's, as typed.
    recased_letters: frozenset[str]


def letters_of(accepted: list[Node]) -> frozenset[str]:
    return frozenset(name for tree in accepted for name in variables(tree))


def holds_several(tree: Node) -> bool:
    return any(isinstance(part, Listing | Bracketed) for part in walk(spread(tree)))


def read_formula(text: str, accepted: list[Node], *, wide_operands: bool = False) -> Formula:
    if len(text) > MAX_LENGTH:
        raise Unreadable("That is too long for me to mark. Send just the answer.")
    letters, wants_several = letters_of(accepted), any(map(holds_several, accepted))
    ends_in_a_factorial = text.endswith("!") and any(
        is_a(part, "factorial") for tree in accepted for part in walk(tree)
    )
    text = plain_statement(bare_answer(text))
    if all(map(is_scalar, accepted)):
        text = without_restriction(text)
    refuse_denial(text)
    if ends_in_a_factorial:
        text = text.removesuffix("!") + "!"
    if text.startswith("{") and accepted and all(isinstance(tree, Bracketed) for tree in accepted) and "," in text:
        raise Unreadable("Curly brackets make a set. Write a point or an interval with round or square ones.")
    if wants_several and not any("_" in letter for letter in letters):
        text = with_items_separated(text)
    if any(isinstance(tree, Relation) and not _is_equation(tree) for tree in accepted):
        text = with_bound_as_sign(text)
    if len(letters) == 1 and re.match(r"[<>]", text):
        text = f"{min(letters)} {text}"
    typed = parse(text, Reading(letters, commas_in_numbers=not wants_several, wide_operands=wide_operands))
    refuse_valueless(typed)
    miscased = {name for name in variables(typed) if name not in letters and name.swapcase() in letters}
    tree = rewrite(
        typed, lambda part: Symbol(part.name.swapcase()) if isinstance(part, Symbol) and part.name in miscased else part
    )
    tree = _conclusion(tree, accepted)
    if isinstance(tree, Listing) and _is_a_hedge(tree, accepted):
        raise Unreadable(HEDGE_NUDGE)
    return Formula(tree, frozenset(miscased))


def _conclusion(tree: Node, accepted: list[Node]) -> Node:
    """The end of sound working, such as "(x+1)^2 = x^2+2x+1" for a formula or "2x=14, x=7" for a solution."""
    if not 1 < len(tree.parts) <= _MAX_STEPS:
        return tree
    *earlier, last = tree.parts
    if _is_equation(tree) and all(map(is_scalar, (*accepted, *tree.parts))) and variables(last):
        return last if all(abs((constant_ratio(step, last) or 0) - 1) < 1e-9 for step in earlier) else tree
    if isinstance(tree, Listing) and tree.joiner == "," and all(map(assignment, (*accepted, last))):
        steps = [_difference(step) for step in tree.parts if _is_equation(step) and all(map(is_scalar, step.parts))]
        if len(steps) == len(tree.parts) and all(constant_ratio(step, steps[-1]) for step in steps):
            return last
    return tree


def _is_equation(node: Node) -> bool:
    return isinstance(node, Relation) and set(node.signs) == {"="}


def _difference(equation: Node) -> Node:
    first, *_, last = equation.parts
    return operation("sum", first, operation("negative", last))


def _is_a_hedge(answer: Listing, accepted: list[Node]) -> bool:
    """Whether the items are rival answers, as in "3 or 4", and not parts of one, as in "x > 1 and x < 3"."""
    if answer.joiner == "union":
        return False
    if all(
        isinstance(item, Listing) or (isinstance(item, Relation) and not _is_equation(item)) for item in answer.parts
    ):
        spans = (region(answer) or []) if answer.joiner == "or" else []
        point_one_way = len({span.low for span in spans}) == 1 or len({span.high for span in spans}) == 1
        return point_one_way and len(set(spans)) > 1 and not any(map(holds_several, accepted))
    if all(isinstance(tree, Bracketed) for tree in accepted):
        return answer.joiner == "or" and all(isinstance(item, Bracketed) for item in answer.parts)
    # An equation that is not solved, such as x² = 4, may be answered with its solutions.
    lists_solutions = all(map(assignment, answer.parts)) and any(
        _is_equation(tree) and not assignment(tree) for tree in accepted
    )
    return not lists_solutions and not any(map(holds_several, accepted))
