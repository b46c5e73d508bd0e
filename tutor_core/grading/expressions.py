"""Questions whose answer is a formula, an equation, an inequality, a point, an interval or a set of solutions."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from tutor_core.grading.brackets import bracketings
from tutor_core.grading.formulas import holds_several, letters_of, read_formula
from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.marker import TYPED_GUESS_CHANCE, Task, Unreadable, typed_key_faults
from tutor_core.grading.maths.equivalence import Comparison, spread
from tutor_core.grading.maths.evaluate import refuse_valueless
from tutor_core.grading.maths.form import TYPED_BACK, form_nudge, is_typed_back, unfinished_key
from tutor_core.grading.maths.named_forms import lacks_its_equation
from tutor_core.grading.maths.notation import plain_maths
from tutor_core.grading.maths.parser import MAX_LENGTH, Reading, parse
from tutor_core.grading.maths.precision import Precision
from tutor_core.grading.maths.prompts import prompt_letters
from tutor_core.grading.maths.render import latex, plain, with_short_decimals
from tutor_core.grading.maths.special_values import agree_only_in_part
from tutor_core.grading.maths.tree import (
    Bracketed,
    Listing,
    Node,
    Number,
    Relation,
    Symbol,
    assignment,
    is_constant,
    is_scalar,
    is_variable,
    variables,
    walk,
)
from tutor_core.grading.numbers import mark_quantity, quantity_fit, rounding_nudge, without_margin_sign
from tutor_core.grading.phrasing import bare_answer, is_request
from tutor_core.grading.quantities import Quantity, read_quantity
from tutor_core.grading.statements import answer_in_words, plain_statement
from tutor_core.grading.units import CURRENCIES, expected_units, known_unit, same_unit
from tutor_core.markup import escape

_BRACKET_NUDGE = (
    "Put brackets round the whole numerator, denominator, power or root, as in `1/(2x)` or `(x+1)/(x+2)`, "
    "so that I read it as you mean it."
)
_IN_PART_NUDGE = "That is equal to the answer only for some values of its variables. Write it another way."
_UNSOLVED_NUDGE = "That has the right solutions, but it is not solved yet."
_EXPRESSION_NUDGE = "This is an expression, not an equation. Send it without the `= 0`."
_EQUATION_NUDGE = "That is a number, and the question asks for an equation. Which variable has that value?"
_CAPITALS_NUDGE = "Capital and small letters are different variables. Use the question's letters."


class ExpressionMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        if said := answer_in_words(bare_answer(answer)):
            return _mark_words(key, said)
        accepted = [_read_key(text) for text in key.accepted if not answer_in_words(text)]
        if quantity := _as_quantity(key, accepted, without_margin_sign(key, answer, task.prompt), task.prompt):
            marking = mark_quantity(key, quantity, answer, task.prompt)
            is_bare = not quantity.label and all(
                lacks_its_equation(wanted, quantity.number, task.prompt.lower()) for wanted in accepted
            )
            is_unfinished = is_bare and marking.verdict == "correct"
            return marking.but(verdict="wrong_form", feedback=_EQUATION_NUDGE) if is_unfinished else marking
        formula = read_formula(answer, accepted)
        given = formula.tree
        read_as = "" if is_variable(given) else f"${latex(given)}$"
        comparison = _comparison(key, task.prompt)

        matched = [wanted for wanted in accepted if comparison.same_statement(wanted, given)]
        if nudges := [_nudge_on_equivalent(wanted, given, task.prompt) for wanted in matched]:
            if _case_matters(key, formula.recased_letters, task.prompt):
                return Marking(verdict="wrong_form", feedback=_CAPITALS_NUDGE)
            return Marking(verdict="wrong_form" if all(nudges) else "correct", read_as=read_as, feedback=min(nudges))
        # Before the listed mistakes, which a slip in typing can match by chance.
        if _dropped_brackets(answer, accepted, given, comparison):
            return Marking(verdict="wrong_form", read_as=read_as, feedback=_BRACKET_NUDGE)
        for mistake in key.mistakes:
            if (listed := _readable_key(mistake.answer)) and comparison.same(listed, given):
                return Marking(verdict="incorrect", read_as=read_as, feedback=mistake.feedback)
        if any(comparison.is_part(wanted, given) for wanted in accepted):
            return Marking(verdict="partial", read_as=read_as, feedback="That is part of the answer. There is more.")
        if nudge := max((_near_miss(wanted, given, comparison, task.prompt) for wanted in accepted), default=""):
            return Marking(verdict="wrong_form", read_as=read_as, feedback=nudge)
        return Marking(verdict="incorrect", read_as=read_as)

    def fit(self, key: Key, text: str) -> AnswerFit:
        if answer_in_words(bare_answer(text)):
            return "certain"
        accepted = [tree for answer in key.accepted if (tree := _readable_key(answer))]
        bare = bare_answer(text)
        has_maths = bool(re.search(r"[\d^=<>+√²³]", bare))
        if is_request(bare):
            return "possible" if has_maths else "none"
        try:
            given = read_formula(text, accepted).tree
        except Unreadable:
            return "possible" if has_maths and quantity_fit(key, text) == "none" else quantity_fit(key, text)
        return "certain" if has_maths or variables(given) <= letters_of(accepted) else "possible"

    def key_text(self, key: Key) -> str:
        if not _is_in_words(key):
            return f"${latex(_shown(key))}$"
        return f"${key.accepted[0].strip('$')}$" if "\\" in key.accepted[0] else escape(key.accepted[0])

    def typed_key(self, key: Key) -> str:
        return key.accepted[0] if _is_in_words(key) else plain(_shown(key))

    def guess_chance(self, key: Key) -> float:
        return TYPED_GUESS_CHANCE

    def faults(self, key: Key, task: Task) -> list[str]:
        return typed_key_faults(self, key, task) or [
            f'The answer "{accepted}" {fault}.'
            for accepted in key.accepted[:1]
            if not answer_in_words(accepted) and (fault := unfinished_key(_read_key(accepted), task.prompt))
        ]


def _case_matters(key: Key, recased: frozenset[str], prompt: str) -> bool:
    """A phone capitalises one letter. More than one is the student's own doing, and R is not r if both are given."""
    if len(recased) != 1:
        return bool(recased)
    return key.case_sensitive or {min(recased), min(recased).swapcase()} <= prompt_letters(prompt)


def _is_in_words(key: Key) -> bool:
    return any(map(answer_in_words, key.accepted[:1]))


def _mark_words(key: Key, said: str) -> Marking:
    if said in map(answer_in_words, key.accepted):
        return Marking(verdict="correct")
    feedback = next((mistake.feedback for mistake in key.mistakes if answer_in_words(mistake.answer) == said), "")
    return Marking(verdict="incorrect", feedback=feedback)


@lru_cache(maxsize=1024)
def _read_key(text: str) -> Node:
    # In a key, a comma separates, unless it can only be marking thousands.
    is_one_number = re.fullmatch(r"[$\\ ]*-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?[$ ]*", text) or (
        re.search(r",0\d\d|,\d{3}[a-zA-Z]|[<>≤≥]|\\[lg]e", text) and not re.search(r",(?!\d{3}(?!\d))", text)
    )
    if len(text) > MAX_LENGTH:
        raise Unreadable("That is too long for me to mark.")
    tree = parse(plain_statement(text.strip().removesuffix(".")), Reading(commas_in_numbers=bool(is_one_number)))
    refuse_valueless(tree)
    return tree


def _readable_key(text: str) -> Node | None:
    try:
        return _read_key(text)
    except Unreadable:
        return None


def _shown(key: Key) -> Node:
    tree = _read_key("".join(key.accepted[:1]))
    return tree if key.tolerance is not None and key.tolerance < 1e-4 else with_short_decimals(tree)


def _as_quantity(key: Key, accepted: list[Node], answer: str, prompt: str) -> Quantity | None:
    """The answer as a number, if the key is one too, like `7` or `x = 7`. Then units and rounding apply."""
    named = [assignment(tree) or ("", tree) for tree in accepted]
    if not named or not all(is_constant(value) and Symbol("inf") not in walk(value) for _, value in named):
        return None
    try:
        given = read_quantity(answer, key.unit)
    except Unreadable:
        return None
    names = {name.lower() for name, _ in named if name}
    another_variable = names and len(given.label) == 1 and given.label.lower() not in names
    expected = (key.unit, *CURRENCIES, *expected_units(prompt, given.unit))
    is_expected = bool(given.unit) and any(same_unit(given.unit, unit) for unit in expected)
    is_algebra = not is_expected and (len(given.unit) == 1 or (len(given.unit) == 2 and not known_unit(given.unit)))
    has_working = "=" in answer and not given.label.isalpha()
    return None if another_variable or has_working or is_algebra else given


def _comparison(key: Key, prompt: str) -> Comparison:
    task = prompt.lower()
    return Comparison(
        Precision.of(key, prompt),
        pairs_are_intervals=bool(re.search(r"interval|\bsolve the inequality|\b(?:domain|range)\b", task)),
        ends_matter="confidence" not in task,
    )


def _nudge_on_equivalent(wanted: Node, given: Node, prompt: str) -> str:
    return form_nudge(wanted, given, prompt) or (_IN_PART_NUDGE if agree_only_in_part(wanted, given) else "")


def _near_miss(wanted: Node, given: Node, comparison: Comparison, prompt: str) -> str:
    """A nudge for an answer that is not the key, though the student may well have found the key."""
    if is_typed_back(wanted, given, prompt):
        return TYPED_BACK
    if comparison.precision != Precision(comparison.precision.tolerance) and replace(
        comparison, near_enough=("right", "too_fine")
    ).same(wanted, given):
        return rounding_nudge("too_fine", comparison.precision)
    if not isinstance(given, Relation) or given.signs != ("=",):
        return ""
    if is_scalar(wanted) and variables(wanted):
        return (
            _EXPRESSION_NUDGE
            if given.parts[1] == Number(Fraction(0)) and comparison.same(wanted, given.parts[0])
            else ""
        )
    values = spread(wanted).parts if holds_several(wanted) else (wanted,)
    if len(names := variables(given)) == 1 and not isinstance(wanted, Bracketed) and all(map(is_constant, values)):
        solutions = Listing("or", tuple(Relation(("=",), (Symbol(min(names)), value)) for value in values))
        return _UNSOLVED_NUDGE if comparison.same_statement(solutions, given) else ""
    return ""


def _dropped_brackets(answer: str, accepted: list[Node], given: Node, comparison: Comparison) -> bool:
    spellings = [(text, False) for text in bracketings(plain_maths(bare_answer(answer)))]
    for text, wide_operands in ((answer, True), *spellings):
        try:
            meant = read_formula(text, accepted, wide_operands=wide_operands).tree
        except Unreadable:
            continue
        if meant != given and any(comparison.same(wanted, meant) for wanted in accepted):
            return True
    return False
