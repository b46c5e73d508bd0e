"""Questions whose answer is a formula, an equation, an inequality, a point, an interval or a set of solutions."""

import re
from dataclasses import replace
from functools import lru_cache

from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.marker import TYPED_GUESS_CHANCE, Task, Unreadable, typed_key_faults
from tutor_core.grading.maths.equivalence import Comparison, spread
from tutor_core.grading.maths.evaluate import refuse_valueless
from tutor_core.grading.maths.form import TYPED_BACK, form_nudge, is_typed_back, unfinished_key
from tutor_core.grading.maths.parser import Reading, parse
from tutor_core.grading.maths.precision import Precision, stated_places
from tutor_core.grading.maths.render import latex, plain, with_short_decimals
from tutor_core.grading.maths.tree import (
    Bracketed,
    Listing,
    Node,
    Relation,
    Symbol,
    assignment,
    is_constant,
    is_variable,
    rewrite,
    variables,
    walk,
)
from tutor_core.grading.numbers import mark_quantity, quantity_fit
from tutor_core.grading.phrasing import HEDGE_NUDGE, bare_answer, is_request, refuse_denial
from tutor_core.grading.quantities import Quantity, read_quantity
from tutor_core.grading.units import expected_units, known_unit, same_unit
from tutor_core.markup import escape

_IN_WORDS = {
    "nothing": r"(?:there (?:is|are) )?no (?:real )?(?:solutions?|roots?)|dne|does ?n[o']t exist|(?:the )?empty set|∅",
    "everything": r"all (?:the )?real(?:s| numbers)|any (?:real )?number|infinitely many(?: solutions)?",
    "undefined": r"undefined",
}
_BRACKET_NUDGE = "Put brackets round the whole denominator, as in `1/(2x)`, so that I read it as you mean it."


class ExpressionMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        if said := answer_in_words(bare_answer(answer)):
            return _mark_words(key, said)
        accepted = [_read_key(text) for text in key.accepted if not answer_in_words(text)]
        if quantity := _as_quantity(key, accepted, answer, task.prompt):
            return mark_quantity(key, quantity, answer, task.prompt)
        reading = _reading(accepted)
        given = _read_answer(answer, accepted, reading)
        read_as = "" if is_variable(given) else f"${latex(given)}$"
        comparison = _comparison(key, task.prompt)

        nudges = [form_nudge(wanted, given, task.prompt) for wanted in accepted if comparison.same(wanted, given)]
        if nudges:
            return Marking(verdict="wrong_form" if all(nudges) else "correct", read_as=read_as, feedback=min(nudges))
        for mistake in key.mistakes:
            if (listed := _readable_key(mistake.answer)) and comparison.same(listed, given):
                return Marking(verdict="incorrect", read_as=read_as, feedback=mistake.feedback)
        if any(comparison.is_part(wanted, given) for wanted in accepted):
            return Marking(verdict="partial", read_as=read_as, feedback="That is part of the answer. There is more.")
        if any(is_typed_back(wanted, given, task.prompt) for wanted in accepted):
            return Marking(verdict="wrong_form", read_as=read_as, feedback=TYPED_BACK)
        if _meant_a_wider_denominator(answer, accepted, given, comparison):
            return Marking(verdict="wrong_form", read_as=read_as, feedback=_BRACKET_NUDGE)
        return Marking(verdict="incorrect", read_as=read_as)

    def fit(self, key: Key, text: str) -> AnswerFit:
        if answer_in_words(bare_answer(text)):
            return "certain"
        accepted = [tree for answer in key.accepted if (tree := _readable_key(answer))]
        bare, reading = bare_answer(text), _reading(accepted)
        has_maths = bool(re.search(r"[\d^=<>+√²³]", bare))
        if is_request(bare):
            return "possible" if has_maths else "none"
        try:
            given = _read_answer(text, accepted, reading)
        except Unreadable:
            return "possible" if has_maths and quantity_fit(key, text) == "none" else quantity_fit(key, text)
        return "certain" if has_maths or variables(given) <= (reading.letters or frozenset()) else "possible"

    def key_text(self, key: Key) -> str:
        return escape(key.accepted[0]) if _is_in_words(key) else f"${latex(_shown(key))}$"

    def typed_key(self, key: Key) -> str:
        return key.accepted[0] if _is_in_words(key) else plain(_shown(key))

    def guess_chance(self, key: Key) -> float:
        return TYPED_GUESS_CHANCE

    def faults(self, key: Key, task: Task) -> list[str]:
        return typed_key_faults(self, key, task) or [
            f'The answer "{accepted}" {fault}.'
            for accepted in key.accepted[:1]
            if (fault := unfinished_key(_read_key(accepted), task.prompt))
        ]


def answer_in_words(text: str) -> str | None:
    """Which of the answers that have no formula `text` is."""
    return next((name for name, pattern in _IN_WORDS.items() if re.fullmatch(pattern, text.lower().strip())), None)


def _is_in_words(key: Key) -> bool:
    return any(map(answer_in_words, key.accepted[:1]))


def _mark_words(key: Key, said: str) -> Marking:
    if said in map(answer_in_words, key.accepted):
        return Marking(verdict="correct")
    feedback = next((mistake.feedback for mistake in key.mistakes if answer_in_words(mistake.answer) == said), "")
    return Marking(verdict="incorrect", feedback=feedback)


@lru_cache(maxsize=1024)
def _read_key(text: str) -> Node:
    # In a key, a comma separates, unless the whole key is a number with its thousands marked.
    is_one_number = re.fullmatch(r"[$\\ ]*-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?[$ ]*", text)
    tree = parse(text.strip().removesuffix("."), Reading(commas_in_numbers=bool(is_one_number)))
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


def _holds_several(tree: Node) -> bool:
    return any(isinstance(part, Listing | Bracketed) for part in walk(spread(tree)))


def _reading(accepted: list[Node]) -> Reading:
    letters = frozenset(name for tree in accepted for name in variables(tree))
    return Reading(letters, commas_in_numbers=not any(map(_holds_several, accepted)))


def _read_answer(text: str, accepted: list[Node], reading: Reading) -> Node:
    text = bare_answer(text)
    text = re.sub(r"\b(?:is not equal to|not equal to|does not equal)\b", "≠", text).replace("&", ",")
    refuse_denial(text)
    given = parse(re.sub(r"^(?:[fgh]\([a-z]\) ?=|between\b|H_?[01a] ?:)", "", text), reading)
    refuse_valueless(given)
    # "x > 1 and x < 3" is one answer, and "3 or 4" is two.
    if isinstance(given, Listing) and not any(map(_holds_several, accepted)):
        bounds = all(isinstance(item, Relation) and item.signs != ("=",) for item in given.parts)
        if given.joiner != "union" and not bounds:
            raise Unreadable(HEDGE_NUDGE)
    return _in_the_keys_case(given, reading.letters or frozenset())


def _in_the_keys_case(given: Node, letters: frozenset[str]) -> Node:
    """Phones capitalise the first letter, so X is x unless the key has an X of its own."""

    def recased(node: Node) -> Node:
        if isinstance(node, Symbol) and node.name not in letters and node.name.swapcase() in letters:
            return Symbol(node.name.swapcase())
        return node

    return rewrite(given, recased)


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
    is_expected = any(same_unit(given.unit, unit) for unit in (key.unit, *expected_units(prompt, given.unit)))
    is_algebra = not is_expected and (len(given.unit) == 1 or (len(given.unit) == 2 and not known_unit(given.unit)))
    has_working = "=" in answer and not given.label.isalpha()
    return None if another_variable or has_working or is_algebra else given


def _comparison(key: Key, prompt: str) -> Comparison:
    task = prompt.lower()
    return Comparison(
        Precision(key.tolerance, key.decimals, stated_places(prompt)),
        pairs_are_intervals="interval" in task,
        ends_matter="confidence" not in task,
    )


def _meant_a_wider_denominator(answer: str, accepted: list[Node], given: Node, comparison: Comparison) -> bool:
    if "/" not in answer:
        return False
    try:
        wider = _read_answer(answer, accepted, replace(_reading(accepted), wide_denominators=True))
    except Unreadable:
        return False
    return wider != given and any(comparison.same(wanted, wider) for wanted in accepted)
