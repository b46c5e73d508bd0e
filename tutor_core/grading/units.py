"""Units typed after a number, and the one that a question asks for."""

import re

from tutor_core.grading.maths.notation import plain_maths

_SPELLINGS = {
    "mm": "millimet(?:er|re)s?", "cm": "centimet(?:er|re)s?", "m": "met(?:er|re)s?", "km": "kilomet(?:er|re)s?|kms",
    "in": "inch(?:es)?", "ft": "foot|feet", "yd": "yards?|yds", "mi": "miles?",
    "mg": "milligrams?", "g": "grams?", "kg": "kilo(?:gram)?s?|kgs", "oz": "ounces?", "lb": "pounds?|lbs",
    "ml": "millilit(?:er|re)s?", "l": "lit(?:er|re)s?", "gal": "gallons?",
    "ms": "milliseconds?", "s": "sec(?:ond)?s?", "min": "minutes?|mins", "h": "hours?|hrs?", "day": "days",
    "week": "weeks", "month": "months", "year": "years|yrs?",
    "mph": "miles? (?:per|an) hour|mi/h", "km/h": "kph|kmh|kilomet(?:er|re)s? (?:per|an) hour",
    "m/s": "met(?:er|re)s? per second", "°": "°[cf]|deg(?:ree)?s?(?: [cf]| celsius| fahrenheit)?",
    "$": "dollars?|usd|bucks", "¢": "cents?", "€": "euros?", "£": "gbp", "%": "percent(?:age)?",
}  # fmt: skip
_PATTERNS = {unit: re.compile(f"{re.escape(unit)}|{spellings}") for unit, spellings in _SPELLINGS.items()}
_NAMED = "|".join(sorted(_SPELLINGS.values(), key=len, reverse=True))
_ANY = rf"(?:square |cubic )?(?:{_NAMED}|{'|'.join(re.escape(unit) for unit in _SPELLINGS if unit != 'in')})"
_ASKED = re.compile(rf"\b(?:in|how many|nearest|number of) ({_ANY})(?![\w/])")
_MENTIONED = re.compile(rf"(?:\b|(?<=\d))(?!second\b)((?:square |cubic )?(?:{_NAMED}))\b|\d\$? ?({_ANY})(?![\w/^])")
_LONGEST_UNIT = 30

TIME_UNITS = frozenset({"s", "min"})


def known_unit(text: str) -> str | None:
    """One spelling for every way of writing a common unit, such as "cm^2" for "square centimetres"."""
    text = text.lower().strip(" .").replace("²", "^2").replace("³", "^3")
    if len(text) > _LONGEST_UNIT:
        return None
    for pattern, power in ((r"(?:square|sq\.?) (.+)|(.+?)\^?\(?2\)?", "^2"), (r"cubic (.+)|(.+?)\^?\(?3\)?", "^3")):
        if found := re.fullmatch(pattern, text):
            unit = known_unit(found[1] or found[2])
            return unit and unit + power
    return next((unit for unit, pattern in _PATTERNS.items() if pattern.fullmatch(text)), None)


def same_unit(first: str, second: str) -> bool:
    names = {known_unit(unit) or plain_maths(unit).lower().removesuffix("s") for unit in (first, second)}
    return len(names) == 1 or names == {"£", "lb"}


def expected_units(prompt: str, given: str) -> list[str]:
    """The units that `prompt` asks the answer in or, failing that, all that it mentions."""
    text = prompt.lower()
    asked: list[str] = _ASKED.findall(text)
    # An area or a speed is in a unit that the prompt only implies.
    if asked or re.search(r"[/^]|mph", known_unit(given) or ""):
        return asked
    return [named or after_number for named, after_number in _MENTIONED.findall(text)]
