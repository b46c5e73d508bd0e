"""Whether a number is near enough to its key, and how a question's words set the rounding."""

import math
import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from tutor_core.grading.key import Key
from tutor_core.grading.maths.evaluate import Real, close, constant_value, magnitude
from tutor_core.grading.maths.number_words import digits_for_words
from tutor_core.grading.maths.tree import Node, Number, Operation, unsigned
from tutor_core.grading.units import known_unit

Closeness = Literal["right", "too_coarse", "too_fine", "cut_off", "wrong"]

SHOWN_PLACES = 4
SHOWN_DIGITS = 3

_NEAREST = {"whole": 0, "integer": 0, "dollar": 0, "tenth": 1, "hundredth": 2, "cent": 2, "thousandth": 3}
_NEAREST_WHOLE = {"ten": -1, "10": -1, "hundred": -2, "100": -2, "thousand": -3, "1000": -3, "million": -6}
_ASKS_FOR_A_SHARE = re.compile(r"probabilit|chance|likel|proportion|percent|share|frequenc|\bP\(", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """A value, and the decimals that it was written with: None for an exact form such as 1/3."""

    value: Real
    places: int | None = None

    @staticmethod
    def of(node: Node) -> "Amount":
        match unsigned(node):
            case Number(_, places):
                return Amount(constant_value(node), places)
            case Operation("percent", (Number(_, places),)):
                return Amount(constant_value(node), places + 2)
        return Amount(constant_value(node))

    def scaled(self, power_of_ten: int) -> "Amount":
        places = None if self.places is None else self.places - power_of_ten
        return Amount(self.value * Fraction(10) ** power_of_ten, places)


@dataclass(frozen=True)
class Precision:
    tolerance: float | None = None
    # A rounding that the key demands.
    decimals: int | None = None
    # A rounding that only the prompt mentions.
    stated: int | None = None
    # Significant figures that the prompt asks for.
    figures: int | None = None
    # A probability or a proportion, which people quote in whole percents.
    is_a_share: bool = field(default=False, compare=False)

    @staticmethod
    def of(key: Key, prompt: str) -> "Precision":
        stated = stated_places(prompt)
        figures = re.search(r"\b(\w{1,5}) ?(?:significant|sig\.? ?fig|s\.?f\b)", prompt.lower().replace("$", ""))
        count = digits_for_words(figures[1]) if figures else ""
        return Precision(
            key.tolerance,
            key.decimals,
            _whole_places(prompt) if stated is None else stated,
            int(count) if count.isdecimal() and 0 < int(count) <= 12 else None,
            bool(_ASKS_FOR_A_SHARE.search(prompt)),
        )

    def places(self, key: Amount) -> int | None:
        """The decimals that the prompt asks of this key: -2 for the nearest hundred."""
        return self.figures - _whole_digits(key.value) if self.figures and key.value else self.stated


def rounded(value: Real, places: int) -> Fraction:
    """Halves go away from zero, as they do at school."""
    step = Fraction(10) ** -places
    size = math.floor(abs(Fraction(value)) / step + Fraction(1, 2)) * step
    return size if value >= 0 else -size


def decimal_text(value: Real, places: int) -> str:
    places = max(places, 0)
    return f"{Decimal(f'{int(rounded(value, places) * 10**places)}e-{places}'):f}"


def shortened(number: Number) -> Number:
    """A long decimal cut to what is worth showing."""
    if number.places <= SHOWN_PLACES or not number.value:
        return number
    places = max(SHOWN_PLACES, SHOWN_DIGITS - _whole_digits(number.value))
    return number if places >= number.places else Number(rounded(number.value, places), places)


def stated_places(prompt: str) -> int | None:
    """The decimals that `prompt` asks for, if it asks for exactly one rounding."""
    text = prompt.lower().replace("$", "")
    asked = {_NEAREST[word] for word in re.findall(rf"nearest ({'|'.join(_NEAREST)})\b", text)}
    for words in re.findall(r"(?<!least )\b(\w{1,5})[ -]?(?:decimals?\b|d\.?p\b)", text):
        if words != "a" and (digits := digits_for_words(words)).isdecimal() and int(digits) <= 12:
            asked.add(int(digits))
    return asked.pop() if len(asked) == 1 else None


def _whole_places(prompt: str) -> int | None:
    """The rounding of "to the nearest hundred" or "to the nearest metre"."""
    named = set(
        re.findall(r"nearest ([a-z]+|\d+)\b(?![.-]\w| (?:thousandth|cent))", re.sub(r"[$,]", "", prompt.lower()))
    )
    if len(named) != 1:
        return None
    word = named.pop()
    return 0 if known_unit(word) else _NEAREST_WHOLE.get(word)


def closeness(key: Amount, answer: Amount, precision: Precision) -> Closeness:
    if not (math.isfinite(key.value) and math.isfinite(answer.value)):
        return "right" if key.value == answer.value else "wrong"
    if precision.decimals is not None:
        return _to_decimals(key, answer, precision.decimals, precision.tolerance)
    if close(key.value, answer.value):
        return "right"
    if precision.tolerance is not None:
        if _within(key.value, answer.value, precision.tolerance):
            return "right"
        return "too_coarse" if _is_coarse_rounding(key, answer) else "wrong"
    if (places := precision.places(key)) is not None:
        if key.places is not None and key.places <= max(places, 0) and key.value == rounded(key.value, places):
            is_one_short = answer.places == places - 1 and 0 != answer.value == rounded(key.value, places - 1)
            return "too_coarse" if is_one_short else _to_decimals(key, answer, places, None)
        # A rounding that leaves next to nothing of the key was meant for something else, such as its percentage.
        if answer.value == rounded(key.value, places) and (places > 0 or magnitude(key.value) >= 1):
            return "right"
    return _by_default(key, answer, precision.is_a_share)


def _to_decimals(key: Amount, answer: Amount, decimals: int, tolerance: float | None) -> Closeness:
    answer_rounded = rounded(answer.value, decimals)
    near = tolerance is not None and _within(key.value, answer.value, tolerance)
    if near or answer_rounded == rounded(key.value, decimals):
        return "right" if close(answer_rounded, answer.value) else "too_fine"
    if close(key.value, answer.value):
        return "too_fine"
    return "too_coarse" if _is_coarse_rounding(key, answer) else "wrong"


def _by_default(key: Amount, answer: Amount, is_a_share: bool) -> Closeness:
    if _is_long(key.value) and answer.places is not None and answer.value:
        digits = _digits(answer)
        is_near = digits >= 3 or (digits == 2 and answer.places >= 2)
        # A key that was written exactly, as 1/3, asks for more than 0.33.
        enough = is_near and (digits >= 3 or is_a_share or key.places is not None)
        if enough and answer.value == rounded(key.value, answer.places):
            return "right"
        if is_near and answer.value == Fraction(math.trunc(key.value * 10**answer.places)) / 10**answer.places:
            return "cut_off" if enough else "too_coarse"
    if key.places is not None and _looks_rounded(key, answer) and rounded(answer.value, key.places) == key.value:
        return "right"
    return "too_coarse" if _is_coarse_rounding(key, answer) else "wrong"


def _within(key: Real, answer: Real, tolerance: float) -> bool:
    return magnitude(key - answer) <= tolerance * (1 + 1e-9)


def _is_long(value: Real) -> bool:
    return not close(rounded(value, SHOWN_PLACES - 1), value)


def _looks_rounded(key: Amount, answer: Amount) -> bool:
    """Whether the key may be a rounding of the true value, as 0.455 and 0.33 may. 0.2, 0.25 and 12 are exact."""
    if key.places is None or key.places < 1 or not key.value or _digits(key) < 2:
        return False
    if key.places == 1:
        return _digits(key) >= 3 and answer.places is None and _is_long(answer.value)
    written_longer = key.places > 2 and rounded(key.value, key.places - 1) == key.value
    return written_longer or not any(key.value * parts % 1 == 0 for parts in (8, 20))


def _is_coarse_rounding(key: Amount, answer: Amount) -> bool:
    if answer.places is None or not answer.value or answer.value != rounded(key.value, answer.places):
        return False
    # 3 for 2.5, or 0.3 for 0.25, is more likely another answer than a rounding.
    needed = (1 if _is_long(key.value) else 2) + (answer.places <= 0)
    return _digits(answer) >= needed


def _whole_digits(value: Real) -> int:
    """Digits before the point: 2 for 12.5, 0 for 0.5 and -1 for 0.05."""
    exact = Fraction(value)
    return (Decimal(exact.numerator) / exact.denominator).adjusted() + 1


def _digits(amount: Amount) -> int:
    return _whole_digits(amount.value) + (amount.places or 0)
