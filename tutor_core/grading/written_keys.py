"""A key from its text alone, where nobody has said whether it is a number, an expression or a word."""

import re

from tutor_core.grading.key import Key
from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.notation import plain_maths
from tutor_core.grading.maths.parser import MAX_LENGTH
from tutor_core.grading.maths.tree import FUNCTIONS, GREEK, is_numeral
from tutor_core.grading.quantities import Quantity, read_quantity
from tutor_core.grading.statements import answer_in_words
from tutor_core.grading.units import expected_units, known_unit, same_unit

_WORD = re.compile(r"(?=.*[aeiou])[^\W\d_]{4,}|yes|no", re.IGNORECASE)
_ASKS_FOR_SEVERAL = re.compile(r"\b(?:solve|solutions|roots|zeros|values|numbers|point|coordinates)\b", re.IGNORECASE)
_ASKS_FOR_ALGEBRA = re.compile(
    r"\b(?:simplify|expand|factor\w*|multiply|divide|add|subtract|expression|terms)\b", re.IGNORECASE
)
_COMMA_BETWEEN_DIGITS = re.compile(r"-?\d+,\d+")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")


def maths_key(written: str, prompt: str = "", *, decimal_commas: bool = False) -> Key:
    """`decimal_commas` says that the author is likely to write two and a half as 2,5."""
    written = " ".join(written.split())
    if quantity := _quantity(written, prompt, decimal_commas):
        unit = "$" if re.fullmatch(r"-?\\?\$[^$]+|\$+\\\$.+", written) else quantity.unit
        return Key(type="number", accepted=(written,), unit=unit)
    return Key(type="text" if _is_wording(written) else "expression", accepted=(written,))


def _quantity(written: str, prompt: str, decimal_commas: bool) -> Quantity | None:
    try:
        quantity = read_quantity(written)
    except Unreadable:
        return None
    if len(quantity.label) == 1 or not is_numeral(quantity.number):
        return None
    if _is_two_numbers(written.strip("$ "), prompt, decimal_commas):
        return None
    return None if quantity.unit and _is_algebra(quantity.unit, written, prompt) else quantity


def _is_two_numbers(written: str, prompt: str, decimal_commas: bool) -> bool:
    if not _COMMA_BETWEEN_DIGITS.fullmatch(written) or _THOUSANDS.fullmatch(written):
        return False
    return bool(_ASKS_FOR_SEVERAL.search(prompt)) or not (decimal_commas or re.match(r"-?0,", written))


def _is_algebra(unit: str, written: str, prompt: str) -> bool:
    """Whether the letters after the number are variables, as in `5m` for "Simplify 2m + 3m"."""
    letters = re.sub(r"[\d^()]", "", unit)
    if re.search(r"\\(?:text|mathrm)", written) or not re.fullmatch(r"[a-zA-Z/ ]+", letters):
        return False
    if not known_unit(unit):
        return not _WORD.search(letters)
    if len(letters) > 2:
        return False
    if _ASKS_FOR_ALGEBRA.search(prompt):
        return True
    is_set_apart = bool(re.search(r"\d(?: |\\[, ])+[a-zA-Z]", written))
    is_asked_for = any(same_unit(unit, asked) for asked in expected_units(re.sub(r"\d[a-z]\b", "", prompt), unit))
    return len(letters) == 1 and not is_set_apart and not is_asked_for


def _is_wording(written: str) -> bool:
    """Whether the key is words, or a ratio, time or code, which are matched as they are written."""
    if answer_in_words(written):
        return False
    if re.fullmatch(r"\d+(?: ?: ?\d+)+|\d+(?:[a-zA-Z]+\d+)+[a-zA-Z]*", written):
        return True
    words = re.findall(r"(?<![^ ])[^\W\d_]+(?![^ ,.:'-])", plain_maths(written[:MAX_LENGTH]))
    return any(_WORD.fullmatch(word) and word.lower() not in (*FUNCTIONS, *GREEK.values()) for word in words)
