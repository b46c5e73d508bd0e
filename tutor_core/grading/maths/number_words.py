"""English number words to digits: "two and a half" is "2 1/2"."""

import re
from decimal import Decimal

_ONES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(_ONES + _TEENS)} | {
    word: 20 + 10 * index for index, word in enumerate(_TENS)
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_DENOMINATORS = {
    "half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8,
    "ninth": 9, "tenth": 10, "eleventh": 11, "twelfth": 12, "sixteenth": 16, "twentieth": 20, "hundredth": 100,
    "thousandth": 1000,
}  # fmt: skip

_DIGIT = "|".join(_ONES)
_SCALE = "|".join(_SCALES)
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_DIGIT}))?|{'|'.join(_TEENS)}|{_DIGIT})\b"
_WHOLE = re.compile(
    rf"\b(?:{_BELOW_100}|a(?= (?:{_SCALE})\b))(?: (?:{_SCALE})\b(?:(?: and)? {_BELOW_100})?)*", re.IGNORECASE | re.ASCII
)
_POINT = re.compile(rf"\b(?:nought |oh )?point((?: (?:{_DIGIT}|oh|\d+)\b)+)", re.IGNORECASE | re.ASCII)
_SCALED = re.compile(rf"(?<![\d.])(\d+(?:\.\d+)?) ({_SCALE})\b", re.IGNORECASE | re.ASCII)
_FRACTION = re.compile(rf"(?:(?<=\d )and )?\b(\d+|an?)[ -]({'|'.join(_DENOMINATORS)})s?\b", re.IGNORECASE | re.ASCII)


def digits_for_words(text: str) -> str:
    text = _POINT.sub(_decimals, text)
    text = _WHOLE.sub(_whole, text)
    text = re.sub(r"(?:(?<=\d) |\b)point (?=\d)", ".", text)
    text = _SCALED.sub(lambda found: f"{(Decimal(found[1]) * _SCALES[found[2].casefold()]).normalize():f}", text)
    text = _FRACTION.sub(_fraction, text)
    return re.sub(r"\bhalf$", "1/2", text, flags=re.IGNORECASE | re.ASCII)


def _decimals(found: re.Match[str]) -> str:
    return "point " + "".join(
        word if word.isdigit() else str(_VALUES.get(word, 0)) for word in found[1].casefold().split()
    )


def _whole(found: re.Match[str]) -> str:
    total = group = 0
    for word in re.split(r"[ -]", found[0].casefold()):
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        elif word != "and":
            group += _VALUES.get(word, 1)
    return str(total + group)


def _fraction(found: re.Match[str]) -> str:
    return f"{found[1] if found[1].isdigit() else 1}/{_DENOMINATORS[found[2].casefold()]}"
