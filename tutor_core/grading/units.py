"""Units typed after a number, and the one that a question asks for."""

import re

from tutor_core.grading.maths.notation import plain_maths

_SPELLINGS = {
    "mm": "millimet(?:er|re)s?", "cm": "centimet(?:er|re)s?|cms", "dm": "decimet(?:er|re)s?",
    "m": "met(?:er|re)s?|mtrs?", "km": "kilomet(?:er|re)s?|kms",
    "in": "inch(?:es)?", "ft": "foot|feet", "yd": "yards?|yds", "mi": "miles?",
    "mg": "milligrams?", "g": "grams?", "kg": "kilo(?:gram)?s?|kgs", "oz": "ounces?", "lb": "pounds?|lbs",
    "ton": "tons|tonnes?", "ml": "millilit(?:er|re)s?", "l": "lit(?:er|re)s?", "gal": "gallons?",
    "ms": "milliseconds?", "s": "sec(?:ond)?s?", "min": "minutes?|mins", "h": "hours?|hrs?", "day": "days",
    "week": "weeks", "month": "months", "year": "years|yrs?",
    "mph": "miles? (?:per|an) hour|mi/hr?", "km/h": "kph|kmh|km/hr|(?:km|kilomet(?:er|re)s?) (?:per|an) hour",
    "m/s": "met(?:er|re)s? per second", "°": "deg(?:ree)?s?", "rad": "radians?",
    "°c": "° c|(?:deg(?:ree)?s? )?celsius|deg(?:ree)?s? c", "°f": "° f|(?:deg(?:ree)?s? )?fahrenheit|deg(?:ree)?s? f",
    "newton": "newtons", "joule": "joules", "watt": "watts", "volt": "volts", "kelvin": "kelvins", "hz": "hertz",
    "$": "(?:us )?dollars?|usd|bucks", "¢": "cents?", "€": "euros?", "£": "gbp|quid", "%": "percent(?:age)?",
}  # fmt: skip
# In lower case these are variables.
_CAPITALS = {"N": "newton", "J": "joule", "W": "watt", "V": "volt", "K": "kelvin", "C": "°c", "F": "°f"}
_ALIKE = ({"£", "lb"}, {"°", "°c"}, {"°", "°f"})
_PATTERNS = {unit: re.compile(f"{re.escape(unit)}|{spellings}") for unit, spellings in _SPELLINGS.items()}
# The longest spelling first, so that "miles per hour" is not taken for "miles".
_NAMED = "|".join(sorted(_SPELLINGS.values(), key=lambda spellings: (" " in spellings, len(spellings)), reverse=True))
_SYMBOLS = "|".join(re.escape(unit) for unit in _SPELLINGS if unit != "in")
_ANY = rf"(?:square |cubic )?(?:{_NAMED}|{_SYMBOLS})(?:\^[23]|[²³])?"
_ASKED = re.compile(
    rf"\b(?:in|into|to|how many|nearest|number of) (?!second\b(?<!nearest second))({_ANY})(?![\w/])|(?<= )\(({_ANY})\)"
)
_MENTIONED = re.compile(rf"(?:\b|(?<=\d))(?!second\b)((?:square |cubic )?(?:{_NAMED}))\b|\d\$? ?({_ANY})(?![\w/^])")
_MONEY = re.compile(
    r"[£€¢]|\\\$|\$\d[\d,.]*(?: [a-z]{2}|[.,?]? ?$|[.,?] )"
    r"|\b(?:dollar|euro|cents?\b|cost|price|pa(?:y|id)|earn|spen[dt]|charge|money|profit|wage|salar|income|how much)"
)
_LONGEST_UNIT = 30

CURRENCIES = frozenset("$£€")
TIME_UNITS = frozenset({"s", "min"})


def known_unit(text: str) -> str | None:
    """One spelling for every way of writing a common unit, such as "cm^2" for "square centimetres"."""
    if text in _CAPITALS:
        return _CAPITALS[text]
    text = text.lower().strip(" .\\").replace("²", "^2").replace("³", "^3")
    if len(text) > _LONGEST_UNIT:
        return None
    for pattern, power in ((r"(?:square|sq\.?) (.+)|(.+?)\^?\(?2\)?", "^2"), (r"cubic (.+)|(.+?)\^?\(?3\)?", "^3")):
        if found := re.fullmatch(pattern, text):
            unit = known_unit(found[1] or found[2])
            return unit and unit + power
    return next((unit for unit, pattern in _PATTERNS.items() if pattern.fullmatch(text)), None)


def same_unit(first: str, second: str) -> bool:
    names = {known_unit(unit) or plain_maths(unit).lower().removesuffix("s") for unit in (first, second)}
    return len(names) == 1 or names in _ALIKE


def leading_unit(text: str) -> str:
    """The "metres" of "metres away"; all of `text` if it does not start with a unit that stands alone."""
    first, _, rest = text.partition(" ")
    is_remark = first != "in" and not re.match(r"(?:per|an?|every)\b", rest) and not known_unit(rest)
    return first if is_remark and known_unit(first) and not known_unit(text) else text


def is_counted_in(unit: str, currency: str) -> bool:
    """Whether `unit` is a rate or a multiple of `currency`, as "dollars per hour" is of "$"."""
    return known_unit(currency) in CURRENCIES and any(
        known_unit(word) == known_unit(currency) for word in re.split(r"[ /]", unit)
    )


def _asked_units(prompt: str) -> list[str]:
    return [after_word or in_brackets for after_word, in_brackets in _ASKED.findall(prompt)]


def expected_units(prompt: str, given: str) -> list[str]:
    """The units that `prompt` asks the answer in or, failing that, all that it mentions."""
    if known_unit(given) in CURRENCIES and _MONEY.search(prompt.lower()):
        # Where money is the subject, only the question itself can ask for something else. Cents may be its rounding.
        question = re.split(r"(?<=\.)\s+", prompt.lower().partition("?")[0].strip())[-1]
        return _asked_units(question.replace("nearest cent", ""))
    asked = _asked_units(prompt.lower())
    # An area or a speed is in a unit that the prompt only implies.
    if asked or re.search(r"[/^]|mph", known_unit(given) or ""):
        return asked
    return [named or after_number for named, after_number in _MENTIONED.findall(prompt.lower())]
