"""The form that a task asks for. An answer is never held to more than the key itself achieves."""

import re
from collections.abc import Iterator

from tutor_core.grading.maths.evaluate import close, constant_value, value_at
from tutor_core.grading.maths.factoring import factored_as_far, is_factored
from tutor_core.grading.maths.loose_ends import LooseEnd, degree_below, loose_ends
from tutor_core.grading.maths.named_forms import named_form_nudge
from tutor_core.grading.maths.prompts import prompt_shapes
from tutor_core.grading.maths.render import latex
from tutor_core.grading.maths.shape import as_term, base_and_exponent, shape, terms
from tutor_core.grading.maths.tree import (
    Bracketed,
    Listing,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    assignment,
    is_a,
    is_constant,
    is_numeral,
    is_scalar,
    is_scientific,
    is_variable,
    operation,
    rewrite,
    unsigned,
    variables,
    walk,
)

TYPED_BACK = "That is the question as it was given. Work on it, and send what you get."

_START = r"(?:^|[.:?,]\s+|\n|\b(?:then|and|to|you|please|completely|fully) )\W{0,3}"
_FACTOR = re.compile(rf"{_START}factor\b|\bfactori[sz]|\bfactor(?:ed|ing)\b|\bprime factor|\bas a product\b")
_EXPAND = re.compile(
    rf"\bexpand|\bmultiply out|\bdistribut(?:e|ive)\b|{_START}multiply\b|\bfind the product"
    r"|\b(?:remove|without|clear) (?:the )?(?:brackets|parentheses)"
)
_ONE_FRACTION = re.compile(r"\b(?:single|one) fraction|\bover a common denominator")
_LOWEST_TERMS = re.compile(r"\blowest terms|\breduce\b|\bsimplest form")
_SQUARE_FORM = re.compile(r"\bcomplet\w+ the square|\bvertex form")
_SIMPLIFY = re.compile(
    r"\bsimpl(?:if|est)|\blowest terms|\breduce\b|\bevaluate\b|\brationali[sz]e|\b(?:combine|collect) (?:the )?like"
    r"|(?:^|[.:]\s+|\n)\W{0,3}(?:add|subtract|multiply|divide)\b|\bfind the (?:sum|difference|product|quotient)\b"
)
_SOLVE = re.compile(r"\bsolve\b|slope.intercept form|\bthe subject\b|\bin terms of\b")
_RADICAL_FORM = re.compile(r"\bas a radical|\bradical (?:form|notation)")
_EXACT = re.compile(
    r"\bsimplif|\bexact(?!ly \S)|\bin terms of \W{0,2}(?:pi\b|π|e\b)|\bsurd|\bradical form|\brationali[sz]e"
)
# "Standard form" is scientific notation in Britain and a plain number in America, so the key decides.
_OTHER_NAMES = {
    "scientific notation": "standard (?:index )?form",
    "decimal": "ordinary number|standard (?:form|notation)",
}
_CONVERT = re.compile(r"\b(?:convert|write|rewrite|express|change|round)\b")
_NUDGES: dict[LooseEnd, str] = {
    "arithmetic": "That has the right value, but there is still some arithmetic to do.",
    "like_terms": "That is equivalent, but there are still like terms to collect.",
    "brackets": "That is equivalent, but there are still brackets to multiply out.",
    "stacked_fraction": "That is equivalent. Now write it as a single fraction.",
    "common_factor": "That has the right value, but it is not in lowest terms yet.",
    "powers": "That is equivalent, but the powers can still be simplified.",
    "negative_exponent": "That is equivalent. Now write it with positive exponents.",
    "root": "That is equivalent, but the root can still be simplified.",
    "root_below": "That is equivalent. Now clear the root from the denominator.",
}


def is_typed_back(key: Node, answer: Node, prompt: str) -> bool:
    """Whether `answer` is maths from the prompt, perhaps reordered, and not the key."""
    written = shape(answer)
    if is_numeral(answer) or is_variable(answer) or isinstance(answer, Bracketed) or written == shape(key):
        return False
    given = prompt_shapes(prompt)
    is_a_system = isinstance(answer, Listing) and all(isinstance(item, Relation) for item in answer.parts)
    return written in given or (is_a_system and all(shape(item) in given for item in answer.parts))


def form_nudge(key: Node, answer: Node, prompt: str) -> str:
    """What is left to do on an answer that is equivalent to the key; empty if its form will do."""
    task = prompt.lower()
    if _ONE_FRACTION.search(task) and _is_one_fraction(_value_side(key)) and not _is_one_fraction(_value_side(answer)):
        return _NUDGES["stacked_fraction"]
    if not prompt or shape(answer) == shape(key):
        return ""
    typed = answer
    if not any(map(_is_root_as_power, walk(key))) and not _RADICAL_FORM.search(task):
        answer = rewrite(answer, _power_as_root)
    if is_typed_back(key, typed, prompt) or is_typed_back(key, answer, prompt):
        return TYPED_BACK
    nudge = next(_nudges(key, answer, task), "")
    if not nudge and is_numeral(answer) and not _has_exponent(answer) and shape(answer) in prompt_shapes(prompt):
        is_the_task = _CONVERT.search(task) or (len(prompt_shapes(prompt)) == 1 and "?" not in task)
        return TYPED_BACK if is_the_task else ""
    return nudge


def unfinished_key(key: Node, prompt: str) -> str:
    """How the key itself plainly falls short of the task; empty if it does not."""
    task = prompt.lower()
    if "lowest terms" in task and is_numeral(key) and "common_factor" in loose_ends(key):
        return "is not in lowest terms"
    may_stay = re.search(r"\bif\b|\bprime\b|\bpossible\b|\bcannot\b", task)
    if _FACTOR.search(task) and not may_stay and is_a(key, "sum") and prompt_shapes(prompt) == {shape(key)}:
        return "only repeats the question"
    return ""


def _is_root_as_power(node: Node) -> bool:
    return _power_as_root(node) is not node


def _power_as_root(node: Node) -> Node:
    """A keyboard has no root sign, so x^(1/3) counts as one."""
    match node:
        case Operation("power", (base, Operation("quotient", (Number(one), Number() as index)))) if one == 1:
            return operation("root", base, index)
    return node


def _nudges(key: Node, answer: Node, task: str) -> Iterator[str]:
    if _is_solved(key) and not _is_solved(answer) and (len(variables(key)) <= 1 or _SOLVE.search(task)):
        yield "That is equivalent, but not solved yet. Get the variable on its own."
    if (
        (named := assignment(key))
        and _SOLVE.search(task)
        and assignment(answer)
        and Symbol(named[0]) not in answer.parts
    ):
        yield f"That is equivalent, but solved for another variable. Get ${latex(Symbol(named[0]))}$ on its own."
    if nudge := named_form_nudge(key, answer, task):
        yield nudge
    if "interval notation" in task and not variables(key) and variables(answer):
        yield "That is the right set of numbers. Now write it in interval notation."
    if _SOLVE.search(task) and not is_scalar(_value_side(key)) and _has_arithmetic(answer) and not _has_arithmetic(key):
        yield _NUDGES["arithmetic"]
    key, answer = _value_side(key), _value_side(answer)
    if _SQUARE_FORM.search(task) and _has_a_square(key) and not _has_a_square(answer):
        yield "That is equivalent, but the square is not completed yet."
    if is_numeral(key) and is_constant(answer):
        yield from _notation_nudges(key, answer, task)
    is_rounded = is_numeral(answer) and is_constant(key) and not close(constant_value(key), constant_value(answer))
    is_exact = _is_irrational(key) or is_a(unsigned(key), "quotient", "mixed")
    if is_rounded and is_exact and _EXACT.search(task) and "round" not in task:
        yield "That is a good approximation. Now give the exact value."
    if _FACTOR.search(task) and is_scalar(key) and is_scalar(answer):
        if not factored_as_far(key, answer):
            yield "That is equivalent, but not fully factored yet."
        if is_factored(key):
            return
    if _EXPAND.search(task) and _has_brackets(answer) and not _has_brackets(key) and not degree_below(key):
        yield _NUDGES["brackets"]
    left = loose_ends(answer) - loose_ends(key)
    if _SIMPLIFY.search(task) or _EXPAND.search(task):
        if is_scalar(answer) and degree_below(answer) > degree_below(key):
            left.add("common_factor")
        if len(list(terms(key))) == 1 and _has_brackets(answer) and not _has_brackets(key):
            left.add("brackets")
        yield from (nudge for loose_end, nudge in _NUDGES.items() if loose_end in left)
    if is_numeral(key) and is_constant(answer) and _is_left_undone(key, answer):
        yield _NUDGES["arithmetic"]


def _is_left_undone(key: Node, answer: Node) -> bool:
    value = constant_value(key)
    is_whole = isinstance(unsigned(key), Number) and value % 1 == 0 and close(value, constant_value(answer))
    if is_numeral(answer):
        # 6/6 and 0/36 are as good as any other probability.
        return is_whole and value not in (0, 1) and is_a(unsigned(answer), "quotient")
    return is_whole or not _is_exact_form(answer)


def _has_arithmetic(node: Node) -> bool:
    divisions = (value_at(part, {}) for part in walk(node) if is_a(part, "quotient") and is_numeral(part))
    return bool(loose_ends(node) & {"arithmetic", "root"}) or any(
        value is not None and value % 1 == 0 for value in divisions
    )


def _is_one_fraction(node: Node) -> bool:
    node = unsigned(node)
    bases = rewrite(node, lambda part: base_and_exponent(part)[0])
    has_inner = any(is_a(inner, "quotient") for part in bases.parts for inner in walk(part))
    return not has_inner and (is_a(node, "quotient") or not is_a(node, "sum"))


def _has_a_square(node: Node) -> bool:
    return any(is_a(part, "power") and is_a(base_and_exponent(part)[0], "sum") for part in walk(node))


def _notation_nudges(key: Node, answer: Node, task: str) -> Iterator[str]:
    wanted, given = _notation(key), _notation(answer)
    if _has_exponent(answer):
        given = "scientific notation"
    names = f"{wanted}|{_OTHER_NAMES.get(wanted, wanted)}"
    asked = rf"\b(?:as|to|in|into) (?:an? |its )?(?:simplified |improper |proper )?(?:{names})(?! place)"
    if (
        wanted != given
        and (
            re.search(asked, task) or (wanted == "fraction" and given != "mixed number" and _LOWEST_TERMS.search(task))
        )
        and not re.search(rf"{wanted}s? or |or (?:as )?(?:an? )?{wanted}", task)
    ):
        whole = isinstance(number := unsigned(answer), Number) and number.value.denominator == 1
        if not (whole and wanted == "fraction"):
            yield f"That has the right value. Now write it {'in' if wanted.endswith('notation') else 'as a'} {wanted}."


def _has_exponent(node: Node) -> bool:
    return isinstance(number := unsigned(node), Number) and number.has_exponent


def _notation(node: Node) -> str:
    inner = unsigned(node)
    if is_scientific(inner):
        first = unsigned(next(iter(inner.parts)))
        return "scientific notation" if isinstance(first, Number) and 1 <= first.value < 10 else "other"
    for operator, name in (("quotient", "fraction"), ("mixed", "mixed number"), ("percent", "percent")):
        if is_a(inner, operator):
            return name
    return "decimal"


def _is_exact_form(node: Node) -> bool:
    """Whether `node` is like 2√3 or π/4, which no numeral says better."""
    return _is_irrational(node) and not loose_ends(node) & {"arithmetic", "root"}


def _is_irrational(node: Node) -> bool:
    return any(is_a(part, "root", "ln", "log", "exp") or part in (Symbol("pi"), Symbol("e")) for part in walk(node))


def _is_solved(node: Node) -> bool:
    relations = [part for part in walk(node) if isinstance(part, Relation)]
    return all(
        any(
            is_variable(side) and sum(side.name in variables(other) for other in relation.parts) == 1
            for side in relation.parts
        )
        for relation in relations
    )


def _value_side(node: Node) -> Node:
    named = assignment(node)
    return named[1] if named else node


def _has_brackets(node: Node) -> bool:
    return any(
        is_a(base_and_exponent(factor)[0], "sum")
        for term in terms(node)
        for factor in as_term(term).above
        if not as_term(term).below
    )
