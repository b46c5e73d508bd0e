"""The form that a task asks for. An answer is never held to more than the key itself achieves."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.equivalence import constant_ratio
from tutor_core.grading.maths.evaluate import close, constant_value
from tutor_core.grading.maths.loose_ends import LooseEnd, degree_below, loose_ends
from tutor_core.grading.maths.parser import Reading, parse
from tutor_core.grading.maths.shape import as_term, base_and_exponent, shape, terms
from tutor_core.grading.maths.tree import (
    Bracketed,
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

_MAX_FRAGMENTS = 40
_FORMULA = re.compile(r"(?<!\\)\$+((?:\\.|[^$\\])+)\$+")
_PROSE = re.compile(r"(?<![\w\\^(*/+-])(?!sqrt|abs|frac)[A-Za-z']{2,}(?![\w^(*/+²³-])|[:?\n]|[.,](?!\d)")
_START = r"(?:^|[.:?,]\s+|\n|\b(?:then|and|to|please|completely|fully) )\W{0,3}"
_FACTOR = re.compile(rf"{_START}factor\b|\bfactori[sz]|\bfactor(?:ed|ing)\b|\bprime factor")
_EXPAND = re.compile(rf"\bexpand|\bmultiply out|\bdistribut(?:e|ive)\b|{_START}multiply\b|\bfind the product")
_SIMPLIFY = re.compile(
    r"\bsimpl(?:if|est)|\blowest terms|\breduce\b|\bevaluate\b|\brationali[sz]e|\b(?:combine|collect) (?:the )?like"
    r"|(?:^|[.:]\s+|\n)\W{0,3}(?:add|subtract|multiply|divide)\b|\bfind the (?:sum|difference|product|quotient)\b"
)
_SOLVE = re.compile(r"\bsolve\b|slope.intercept form|\bthe subject\b|\bin terms of\b")
_RADICAL_FORM = re.compile(r"\bas a radical|\bradical (?:form|notation)")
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
    return written in _prompt_shapes(prompt)


def form_nudge(key: Node, answer: Node, prompt: str) -> str:
    """What is left to do on an answer that is equivalent to the key; empty if its form will do."""
    if not prompt or shape(answer) == shape(key):
        return ""
    task = prompt.lower()
    typed = answer
    if not any(map(_is_root_as_power, walk(key))) and not _RADICAL_FORM.search(task):
        answer = rewrite(answer, _power_as_root)
    if is_typed_back(key, typed, prompt) or is_typed_back(key, answer, prompt):
        return TYPED_BACK
    nudge = next(_nudges(key, answer, task), "")
    if not nudge and is_numeral(answer) and not _has_exponent(answer) and shape(answer) in _prompt_shapes(prompt):
        is_the_task = _CONVERT.search(task) or (len(_prompt_shapes(prompt)) == 1 and "?" not in task)
        return TYPED_BACK if is_the_task else ""
    return nudge


def unfinished_key(key: Node, prompt: str) -> str:
    """How the key itself plainly falls short of the task; empty if it does not."""
    task = prompt.lower()
    if "lowest terms" in task and is_numeral(key) and "common_factor" in loose_ends(key):
        return "is not in lowest terms"
    may_stay = re.search(r"\bif\b|\bprime\b|\bpossible\b|\bcannot\b", task)
    if _FACTOR.search(task) and not may_stay and is_a(key, "sum") and _prompt_shapes(prompt) == {shape(key)}:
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
    if _is_solved(key) and not _is_solved(answer) and (len(variables(key)) == 1 or _SOLVE.search(task)):
        yield "That is equivalent, but not solved yet. Get the variable on its own."
    if "interval notation" in task and not variables(key) and variables(answer):
        yield "That is the right set of numbers. Now write it in interval notation."
    key, answer = _value_side(key), _value_side(answer)
    if is_numeral(key) and is_constant(answer):
        yield from _notation_nudges(key, answer, task)
    is_rounded = is_numeral(answer) and is_constant(key) and not close(constant_value(key), constant_value(answer))
    if is_rounded and _is_irrational(key) and re.search(r"\bsimplif|\bexact", task) and "round" not in task:
        yield "That is a good approximation. Now give the exact value."
    if _FACTOR.search(task) and is_scalar(key) and is_scalar(answer) and _is_factored(key):
        if not _factored_as_far(key, answer):
            yield "That is equivalent, but not fully factored yet."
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
    if is_numeral(key) and is_constant(answer) and not is_numeral(answer) and not _is_exact_form(answer):
        yield _NUDGES["arithmetic"]


def _notation_nudges(key: Node, answer: Node, task: str) -> Iterator[str]:
    wanted, given = _notation(key), _notation(answer)
    if _has_exponent(answer):
        given = "scientific notation"
    asked = rf"\b(?:as|to|in|into) (?:an? |its )?(?:simplified |improper |proper )?{wanted}(?! place)"
    if (
        wanted != given
        and re.search(asked, task)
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


def _bracket_factors(node: Node) -> list[Node]:
    term = as_term(node)
    powers = [base_and_exponent(factor) for factor in term.above + term.below]
    return [base for base, exponent in powers if is_a(base, "sum") for _ in range(min(abs(int(exponent or 1)), 9))]


def _is_factored(key: Node) -> bool:
    return is_a(unsigned(key), "product", "power") or (is_a(key, "negative") and is_a(unsigned(key), "sum"))


def _factored_as_far(key: Node, answer: Node) -> bool:
    if is_constant(key):
        return _numeric_bases(answer) == _numeric_bases(key)
    wanted, given = _bracket_factors(key), _bracket_factors(answer)
    return _is_factored(answer) and (
        len(given) > len(wanted)
        or all(any(abs(constant_ratio(one, factor) or 0) == 1 for one in set(wanted)) for factor in set(given))
    )


def _numeric_bases(node: Node) -> set[str]:
    return {shape(base_and_exponent(factor)[0]) for factor in as_term(node).above}


@lru_cache(maxsize=256)
def _prompt_shapes(prompt: str) -> frozenset[str]:
    """The shapes of the maths in `prompt`, whether it is between dollar signs or written in plain text."""
    prose = re.sub(r"\\([*_\[\]<>|])", r"\1", _FORMULA.sub("\n", prompt))
    fragments = [text.strip(" .,=?") for text in _FORMULA.findall(prompt) + _PROSE.split(prose)]
    shapes = set()
    for fragment in [text for text in fragments if len(text) > 1 or text.isdigit()][-_MAX_FRAGMENTS:]:
        try:
            shapes.add(shape(parse(fragment, Reading())))
        except Unreadable:
            continue
    return frozenset(shapes)
