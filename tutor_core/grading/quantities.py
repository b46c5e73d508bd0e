"""Reading one number out of what a student typed: "the mean is about 1,500 m"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.notation import plain_maths
from tutor_core.grading.maths.parser import MAX_LENGTH, Reading, parse
from tutor_core.grading.maths.precision import Amount, rounded
from tutor_core.grading.maths.tree import Listing, Node, Number, is_a, is_constant, unsigned
from tutor_core.grading.phrasing import HEDGE_NUDGE, bare_answer, is_request, refuse_denial, refuse_hedge
from tutor_core.grading.units import known_unit, leading_unit

NUMBER_NUDGE = "I need a number here, such as `12`, `0.75` or `3/4`."

_LABEL = re.compile(r"(?P<label>(?:[^\W\d][\w' -]{0,40}?)(?:\([^()]*\)|\^\(?2\)?)?)(?: ?[=:]| is| are| was) ?(?=.)")
_TRAILING_UNIT = re.compile(
    r"(?:(?<=[\d)}%]) ?|(?<=pi) )(?!pi\b)(?P<unit>(?:°|[^\W\d_])[^\W\d_]*(?:[ /.-]+[^\W\d_]+){0,3}(?:\^?\(?[23]\)?)?)$"
)
_NUMERAL = r"-?[\d.]+(?:/\d+| ?%)?"
_CURRENCY = re.compile(r"[€£¢]")
# Words after a number that change its meaning, so they cannot be passed over as the name of what is counted.
_NOT_A_UNIT = re.compile(
    r"\b(?:pi|e|inf|sqrt|less|fewer|and|or|to|than|dozen|hundreds?|thousands?|millions?|billions?|factorial|half"
    r"|wrong|nope|no|below|under|above|max|tens|\w+ths?(?<!month)(?<!months)(?<!death)(?<!deaths)(?<!birth)(?<!births)|st|nd|rd)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Quantity:
    number: Node
    amount: Amount
    unit: str = ""
    # What the student called it: the x of "x = 7".
    label: str = ""

    @property
    def is_percent(self) -> bool:
        return is_a(unsigned(self.number), "percent")


@lru_cache(maxsize=1024)
def read_quantity(text: str, unit: str = "") -> Quantity:
    """`unit` is the one to expect, which is recognised however unusual it is."""
    if len(text) > MAX_LENGTH:
        raise Unreadable("That is too long for me to mark. Send just the number.")
    text = bare_answer(text)
    refuse_denial(text)
    # Dollar signs come in pairs round LaTeX, so only an escaped or a lone one is money.
    in_dollars = "\\$" in text or (text.count("$") == 1 and bool(re.search(r"\$ ?-?[\d.]|\d ?\$", text)))
    text = _first_spelling(plain_maths(text))
    refuse_hedge(text)
    text = re.sub(r"^(-?\d+) and (\d+/\d+)$", r"\1 \2", text)
    label = ""
    if (found := _LABEL.match(text)) and not is_request(found["label"]):
        label, text = found["label"].strip(), bare_answer(text[found.end() :])
    elif found := re.fullmatch(r"([^=<>!]+)= ?([a-zA-Z])", text):
        text, label = found[1], found[2]
    text, unit = _split_unit(_last_step(text).strip(), plain_maths(unit))
    if in_dollars and (not unit or (len(unit) > 2 and not known_unit(unit))):
        unit = "$"
    if not re.search(r"\d|\b(?:pi|e)\b", text):
        raise Unreadable(NUMBER_NUDGE)
    number = parse(re.sub(r"^(-?[\d.,/ %]+)!$", r"\1", text), Reading(letters=frozenset()))
    if isinstance(number, Listing):
        raise Unreadable(HEDGE_NUDGE)
    if not is_constant(number) or re.search(r"inf", text, re.IGNORECASE):
        raise Unreadable(NUMBER_NUDGE)
    return Quantity(number, Amount.of(number), unit, label)


def _first_spelling(text: str) -> str:
    """One number given twice, as in "1/5 or 0.2" and "0.2 (20%)", is no hedge."""
    found = re.fullmatch(rf"({_NUMERAL}) (?:or ({_NUMERAL})|\((?:or |= ?)?({_NUMERAL})\))", text)
    if not found:
        return text
    first, second = (Amount.of(_constant(spelling)) for spelling in found.groups() if spelling)
    if not _agree(first, second):
        raise Unreadable(HEDGE_NUDGE)
    return found[1]


def _agree(first: Amount, second: Amount) -> bool:
    """Equal, or an exact form and its rounding."""
    return first.value == second.value or any(
        exact.places is None and (short.places or 0) > 1 and rounded(exact.value, short.places or 0) == short.value
        for exact, short in ((first, second), (second, first))
    )


def _constant(text: str) -> Node:
    node = parse(text, Reading(letters=frozenset()))
    if not is_constant(node):
        raise Unreadable(NUMBER_NUDGE)
    return node


def _last_step(text: str) -> str:
    """The result of working such as "12/4 = 3"."""
    *working, result = re.split(r"(?<![<>!])=", text)
    steps = [_constant(step) for step in working]
    # A number followed by one that is neither its rounding nor its percentage is a second answer.
    if steps and isinstance(unsigned(steps[-1]), Number) and re.fullmatch(r" ?-?\d*\.?\d+", result):
        before, after = Amount.of(steps[-1]), Amount.of(_constant(result))
        if after.value not in (rounded(before.value, after.places or 0), before.value * 100):
            raise Unreadable(HEDGE_NUDGE)
    return result


def _split_unit(text: str, expected: str) -> tuple[str, str]:
    if expected not in ("", "%") and text.endswith(expected) and re.search(r"[\d)}] ?$", text.removesuffix(expected)):
        return text.removesuffix(expected), expected
    if currency := _CURRENCY.search(text):
        return _CURRENCY.sub("", text, count=1), currency[0]
    found = _TRAILING_UNIT.search(text)
    if found and (known_unit(found["unit"]) or _names_what_is_counted(found[0])):
        return text[: found.start()], leading_unit(found["unit"])
    return text, ""


def _names_what_is_counted(text: str) -> bool:
    """True for the " apples" of "5 apples", and false for the algebra in "5ab" or "5 a^3"."""
    return text.startswith(" ") and not re.search(r"\d", text) and not _NOT_A_UNIT.search(text) and not is_request(text)
