"""The key of a row that has no options."""

import re
from decimal import Decimal

from tutor_core.grading import Key, key_faults
from tutor_core.grading.units import known_unit
from tutor_core.grading.written_keys import maths_key
from tutor_core.importers.banks import keys
from tutor_core.importers.banks.keys import Answer
from tutor_core.importers.banks.tables.cells import Numerals, is_numeral, listed
from tutor_core.importers.sources import Unreadable

# Nobody types more than this word for word, so a longer answer is marked by its meaning.
MAX_SHORT_WORDS = 6

_NONE = ("", "-", "–", "—", "n/a", "na", "nan", "none", "null")
_PLUS_OR_MINUS = re.compile(r"±|\+/?-")
_NUMBER_AND_UNIT = re.compile(r"([$£€]?) ?([-+−]?[\d.,](?:[\d.,'’]|\s(?=\d{3}))*+(?:[eE][-+]?\d+)?)\s?(.*)")
_MATHS = re.compile(r"[\^=<>√²³\\]|[\d)a-z] ?[+*] ?[\d(a-z]|\d ?/ ?\d|\d[a-z] ?-|^-?\d+[abntxyz]$|\b[a-z] ?- ?\d")


def typed_key(written: str, prompt: str, numerals: Numerals, *, kind: str, tolerance: str = "", unit: str = "") -> Key:
    """`kind` is what the row's type says, if anything. Raises `Unreadable`."""
    answers = [answer for answer in listed(written, ("|",)) if answer]
    if not answers:
        raise Unreadable("it has no answer")
    if kind != "text":
        numbers = [_number(answer, tolerance, numerals, prompt) for answer in answers]
        if all(numbers):
            found = list(filter(None, numbers))
            return keys.number_key([answer for answer, _ in found], unit=found[0][1] or unit)
        if (
            "10^" in written
            and (power := maths_key(written, prompt, decimal_commas=True)).type == "number"
            and not tolerance
        ):
            return power.but(unit=power.unit or unit)
        if kind == "number":
            raise Unreadable(f'its answer, "{written[:60]}", is not a number')
        if all(_MATHS.search(answer) and maths_key(answer, prompt).type == "expression" for answer in answers):
            formula = Key(type="expression", accepted=tuple(answers))
            if not key_faults(formula, prompt):
                return formula
    if min(len(answer.split()) for answer in answers) > MAX_SHORT_WORDS:
        return Key(type="explain", accepted=tuple(" ".join(answer.split()) for answer in answers))
    return keys.text_key(map(Answer, answers), wildcards=False)


def _number(written: str, tolerance: str, numerals: Numerals, prompt: str) -> tuple[Answer, str] | None:
    """With its unit."""
    value, *margin = (part.strip() for part in _PLUS_OR_MINUS.split(written, maxsplit=1))
    low, _, high = value.partition("..")
    if is_numeral(low) and is_numeral(high):
        return keys.between(f"{numerals.value(low):f}", f"{numerals.value(high):f}"), ""
    parts = _NUMBER_AND_UNIT.fullmatch(value)
    # 007 is a code.
    if parts is None or re.match(r"0\d", value):
        return None
    if is_numeral(parts[2]) and (not parts[3] or _has_unit(value, parts[3], prompt)):
        amount, unit = numerals.value(parts[2]), parts[1] or parts[3]
        text = f"{amount:f}"
    elif fraction := re.fullmatch(r"(-?\d{1,30}) ?/ ?([1-9]\d{0,30})", value):
        amount, unit, text = Decimal(fraction[1]) / Decimal(fraction[2]), "", value
    else:
        return None
    return Answer(text, tolerance=_tolerance("".join(margin) or tolerance, amount, unit, numerals)), unit


def _has_unit(written: str, unit: str, prompt: str) -> bool:
    """Not so "4 July", or the "5m" of algebra."""
    return unit in ("%", "€", "$", "£") or (
        bool(known_unit(unit)) and maths_key(written, prompt, decimal_commas=True).type == "number"
    )


def _tolerance(written: str, amount: Decimal, unit: str, numerals: Numerals) -> float | None:
    margin = _PLUS_OR_MINUS.sub("", written).strip().removesuffix(unit).strip()
    if margin.casefold() in _NONE:
        return None
    if not is_numeral(margin.removesuffix("%")):
        raise Unreadable(f'its tolerance, "{written[:60]}", is not a number')
    size = abs(numerals.value(margin.removesuffix("%")))
    return float(size * abs(amount) / 100 if margin.endswith("%") else size)
