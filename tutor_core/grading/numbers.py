"""Questions whose answer is one number."""

import math
import re
from fractions import Fraction

from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.marker import TYPED_GUESS_CHANCE, Task, Unreadable, typed_key_faults
from tutor_core.grading.maths.evaluate import magnitude
from tutor_core.grading.maths.form import TYPED_BACK, form_nudge, is_typed_back, unfinished_key
from tutor_core.grading.maths.notation import plain_maths
from tutor_core.grading.maths.precision import Amount, Closeness, Precision, closeness, rounded
from tutor_core.grading.maths.render import latex, plain, with_short_decimals
from tutor_core.grading.maths.tree import Node, Number, operation, unsigned
from tutor_core.grading.phrasing import bare_answer, is_question, is_request
from tutor_core.grading.quantities import NUMBER_NUDGE, Quantity, read_quantity
from tutor_core.grading.units import TIME_UNITS, expected_units, is_counted_in, known_unit, same_unit
from tutor_core.markup import escape

_ASKS_FOR_PERCENT = re.compile(r"what percent(?!.*(?:proportion|decimal))", re.IGNORECASE | re.DOTALL)
_MENTIONS_PERCENT = re.compile(r"percent|per cent|%", re.IGNORECASE)
_METRIC_PREFIX = re.compile(r"(?:kilo|milli|centi|deci|nano|micro|mega)(?:m|g|l|s|w|j)", re.IGNORECASE)
_ASKS_FOR_MARGIN = re.compile(
    r"\b(?:what(?: is|'s| was| would be)?|find|give|calculate|compute|work out|estimate|state|how \w+ is)"
    r"(?: (?:the|its|their|this)(?: [\w%$\\']+){0,2})? \**(?:margin|tolerance|uncertainty)\b",
    re.IGNORECASE,
)
_PLUS_OR_MINUS = re.compile(r"(?:±|\+ ?/? ?[-−]|\\pm|\bplus or minus) ?(?=\S)", re.IGNORECASE)
_WORDS_OF_A_QUESTION = 4
_CHECK_UNIT = "Check the unit, or send just the number."


class NumberMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        answer = without_margin_sign(key, answer, task.prompt)
        return mark_quantity(key, read_quantity(answer, key.unit), answer, task.prompt)

    def fit(self, key: Key, text: str) -> AnswerFit:
        return quantity_fit(key, text)

    def key_text(self, key: Key) -> str:
        wanted = read_quantity("".join(key.accepted[:1]))
        number, unit = latex(_shown(key, wanted)), key.unit or wanted.unit
        if unit == "%":
            return f"${number}$" if wanted.is_percent else rf"${number}\%$"
        if unit in ("$", "£", "€"):
            return escape(unit) + re.sub(r"\.\d$", r"\g<0>0", plain(_shown(key, wanted)))
        return f"${number}$ {escape(unit)}".strip()

    def typed_key(self, key: Key) -> str:
        return plain(_shown(key, read_quantity("".join(key.accepted[:1]))))

    def guess_chance(self, key: Key) -> float:
        return TYPED_GUESS_CHANCE

    def faults(self, key: Key, task: Task) -> list[str]:
        return typed_key_faults(self, key, task) or [
            f'The answer "{accepted}" {fault}.'
            for accepted in key.accepted[:1]
            if (fault := unfinished_key(read_quantity(accepted).number, task.prompt))
        ]


def without_margin_sign(key: Key, answer: str, prompt: str) -> str:
    """A margin of error is a size, so "±6" is 6 where one is asked for."""
    is_a_size = any(wanted.amount.value > 0 for wanted in _quantities(key.accepted[:1]))
    return _without_plus_or_minus(answer) if is_a_size and _ASKS_FOR_MARGIN.search(prompt) else answer


def _without_plus_or_minus(text: str) -> str:
    # After a number, as in "150 ± 6", the sign makes an interval.
    found = _PLUS_OR_MINUS.search(text)
    is_leading = found and not re.search(r"\d", plain_maths(text[: found.start()]))
    return _PLUS_OR_MINUS.sub("", text, count=1) if is_leading else text


def rounded_as_asked(key: Key, prompt: str) -> Key:
    """The key with the rounding that `prompt` states, provided that an answer so rounded is right."""
    for wanted in _quantities(key.accepted[:1]):
        places = Precision.of(key, prompt).places(_in_percent(wanted))
        if key.decimals is None and places is not None:
            asked = key.model_copy(update={"decimals": places})
            shown = plain(_shown(asked, wanted))
            return asked if mark_quantity(key, read_quantity(shown), shown, prompt).verdict == "correct" else key
    return key


def quantity_fit(key: Key, text: str) -> AnswerFit:
    try:
        given = read_quantity(_without_plus_or_minus(text), key.unit)
    except Unreadable:
        if is_question(text) and len(re.findall(r"[^\W\d]{2,}", bare_answer(text))) >= _WORDS_OF_A_QUESTION:
            return "none"
        return "possible" if re.search(r"\d", plain_maths(text)) and not _is_wordy_request(text) else "none"
    if len(given.label.split()) > 3:
        return "possible"
    if not given.unit or (key.unit and same_unit(given.unit, key.unit)):
        return "certain"
    # "One second" and "2 questions" hold a number, but may be no attempt.
    unit = known_unit(given.unit)
    return "certain" if unit and unit not in TIME_UNITS else "possible"


def _is_wordy_request(text: str) -> bool:
    return is_request(text) and not re.search(r"\d", text)


def mark_quantity(key: Key, given: Quantity, typed: str, prompt: str) -> Marking:
    """Mark a number that has been read from `typed`, against those of the key's answers that are numbers."""
    accepted = _quantities(key.accepted)
    if not accepted:
        raise Unreadable("This question's answer is not a number that I can read, so I can't mark it.")
    unit = key.unit or accepted[0].unit
    unit_nudge = _unit_nudge(given.unit, unit, prompt)
    read_as = _read_as(given, typed)
    if unit_nudge:
        return Marking(verdict="wrong_form", read_as=read_as, feedback=unit_nudge)

    precision = Precision.of(key, prompt)
    results = [(wanted, _closeness(wanted, given, unit, precision, prompt)) for wanted in accepted]
    nudges = [_form_nudge(wanted, given, unit, prompt) for wanted, result in results if result == "right"]
    if nudges:
        return Marking(verdict="wrong_form" if all(nudges) else "correct", read_as=read_as, feedback=min(nudges))
    for mistake in key.mistakes:
        for listed in _quantities((mistake.answer,)):
            if _closeness(listed, given, unit, precision, prompt) in ("right", "too_fine"):
                return Marking(verdict="incorrect", read_as=read_as, feedback=mistake.feedback)
    for wanted, result in results:
        nudge = rounding_nudge(result, precision) or _misspelling_nudge(wanted, given, unit, precision, typed)
        if nudge or is_typed_back(wanted.number, given.number, prompt):
            return Marking(verdict="wrong_form", read_as=read_as, feedback=nudge or TYPED_BACK)
    return Marking(verdict="incorrect", read_as=read_as)


def _quantities(texts: tuple[str, ...]) -> list[Quantity]:
    found = []
    for text in texts:
        try:
            found.append(read_quantity(text))
        except Unreadable:
            continue
    return found


def _unit_nudge(given: str, wanted: str, prompt: str) -> str:
    expected = [wanted] if wanted else expected_units(prompt, given)
    if not given or any(same_unit(given, unit) or is_counted_in(unit, given) for unit in expected):
        return ""
    if len(given) <= 2 and given.isalpha() and not (known_unit(given) and (expected or len(given) == 2)):
        # "2x" is algebra, and "5k" is not 5.
        raise Unreadable(NUMBER_NUDGE)
    if expected and (known_unit(given) or _is_another_measure(given, expected)):
        return f"Check the unit: give the answer in {escape(expected[-1])}." if len(set(expected)) == 1 else _CHECK_UNIT
    return ""


def _is_another_measure(given: str, expected: list[str]) -> bool:
    """Whether words that are no known unit, such as "light years" or "nanometres", still name one, and a wrong one."""
    words = re.split(r"[ /]", re.split(r"\b(?:per|an?|each|in)\b", given)[0])
    measures = [word for word in words if known_unit(word) or _METRIC_PREFIX.match(word)]
    return bool(measures) and not any(same_unit(word, unit) for word in measures for unit in expected)


def _in_percent(quantity: Quantity) -> Amount:
    return quantity.amount.scaled(2) if quantity.is_percent else quantity.amount


def _closeness(wanted: Quantity, given: Quantity, unit: str, precision: Precision, prompt: str) -> Closeness:
    if same_unit(unit, "%") or wanted.is_percent:
        result = closeness(_in_percent(wanted), _in_percent(given), precision)
        if result == "wrong" and not unit and not given.is_percent:
            return closeness(_in_percent(wanted), given.amount.scaled(2), precision)
        return result
    result = closeness(wanted.amount, given.amount, precision)
    # The key of "What percent …?" is often written without its sign.
    if result == "wrong" and given.is_percent and _may_be_a_percentage(wanted, prompt):
        return closeness(wanted.amount, _in_percent(given), precision)
    return result


def _may_be_a_percentage(wanted: Quantity, prompt: str) -> bool:
    # A key below 1 is more likely a proportion, unless a percentage is asked for outright.
    wording = _MENTIONS_PERCENT if magnitude(wanted.amount.value) >= 1 else _ASKS_FOR_PERCENT
    return bool(wording.search(prompt))


def _form_nudge(wanted: Quantity, given: Quantity, unit: str, prompt: str) -> str:
    if wanted.is_percent and not given.is_percent and given.amount.value == _in_percent(wanted).value:
        return ""
    if given.is_percent and given.amount.value != wanted.amount.value and _may_be_a_percentage(wanted, prompt):
        return ""
    return "" if unit == "%" and given.is_percent else form_nudge(wanted.number, given.number, prompt)


def rounding_nudge(result: Closeness, precision: Precision) -> str:
    if result in ("right", "wrong"):
        return ""
    places = precision.decimals
    if places is None and precision.tolerance is None:
        places = precision.stated
    if result == "cut_off":
        return "Very close. Check how you rounded the last digit."
    if precision.figures and precision.decimals is None and precision.tolerance is None:
        return f"Nearly there: give it to {precision.figures} significant figure{'s' * (precision.figures != 1)}."
    if places is not None and places < 0:
        return f"Nearly there: give it to the nearest {10**-places:,}."
    if places is None:
        return "Close, but rounded too far. Give more decimal places."
    asked = "a whole number" if places == 0 else f"{places} decimal place{'s' * (places != 1)}"
    return f"Nearly there: give it rounded to {asked}."


def _misspelling_nudge(wanted: Quantity, given: Quantity, unit: str, precision: Precision, typed: str) -> str:
    """A nudge for the right number written so that it says another."""

    def is_right(amount: Amount) -> bool:
        return closeness(_in_percent(wanted), amount, precision) == "right"

    if same_unit(unit, "%") and not given.is_percent and is_right(given.amount.scaled(2)):
        return "Give the answer as a percentage."
    if given.is_percent and is_right(_in_percent(given)):
        return "A percent sign divides by 100. Did you mean to put one?"
    if (factorial := re.fullmatch(r"(\d\d?)!", typed)) and is_right(
        Amount(Fraction(math.factorial(int(factorial[1]))))
    ):
        return "That has the right value. Now work out the factorial."
    if (mixed := re.fullmatch(r"(\d{1,9})-(\d{1,9})/([1-9]\d{0,8})", typed)) and is_right(
        Amount(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    ):
        return "I read the dash as a minus sign. Write a mixed number with a space, as in `1 1/2`."
    if re.fullmatch(r"\D*\d{1,3},\d{3}\D*", typed) and is_right(given.amount.scaled(-3)):
        return "I read the comma as marking thousands. Write decimals with a point."
    return ""


def _read_as(given: Quantity, typed: str) -> str:
    says_nothing_new = isinstance(unsigned(given.number), Number) and plain(given.number) in re.split(
        r"[^\d.,-]+", bare_answer(typed)
    )
    return "" if says_nothing_new else f"${latex(given.number)}$ {escape(given.unit)}".strip()


def _shown(key: Key, wanted: Quantity) -> Node:
    """The key's number, rounded as the question demands or else to a length worth reading."""
    places = key.decimals
    if places is None:
        short = with_short_decimals(wanted.number)
        too_short = (
            key.tolerance is not None and magnitude(Amount.of(short).value - wanted.amount.value) > key.tolerance
        )
        return wanted.number if too_short else short
    value = rounded(_in_percent(wanted).value, places)
    number: Node = Number(abs(value), max(places, 0))
    if wanted.is_percent:
        number = operation("percent", number)
    return operation("negative", number) if value < 0 else number
