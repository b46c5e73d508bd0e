"""A textbook's words for what students say in everyday words or in symbols."""

import re
from collections.abc import Callable

_GLOSSES = {
    r"\bbottoms?\b": "denominator",
    r"\bon (?:the )?top\b|\btops\b": "numerator",
    r"\btimes\b": "multiply",
    r"\bplus\b": "add",
    r"\bminus\b|\btake away\b": "subtract",
    r"\bbrackets?\b": "parentheses",
    r"\bplug(?:s|ged|ging)?\b": "substitute",
    r"\bcross(?:es)?\b|\btouch(?:es)?\b": "intersect",
    r"\bflip(?:s|ped)?\b": "reverse",
    r"\bby itself\b|\balone\b": "isolate",
    r"\bletters?\b|\bx'?s\b|\b(?:the|an) x\b(?![ -](?:axis|intercept|and))": "variable",
    r"\bdraw(?:ing)?\b": "graph",
    r"\bdots?\b": "points",
    r"\baverag(?:es?|ing)\b": "mean",
    r"\bchances?\b|\bodds\b": "probability",
    r"\bspread\b": "variance",
    r"\bbell\b": "normal",
    r"\btotals?\b|\badd(?:ed|ing)? up\b": "sum",
    r"\d/\d": "fraction",
    r"\^[^2]": "exponent",
    r"\)\^2": "square a binomial",
    r"\bsqrt|√|\broot \w\b": "square root",
    r"\w ?[<>≤≥]=? ?-?\w|\b(?:less|greater) than sign": "inequality",
    r"\w ?= ?-?\w": "equation",
    r"%": "percent",
}


def glossed(message: str, is_in_course: Callable[[str], bool]) -> str:
    """With the terms that it hints at put after it. Only terms that the course uses count."""
    terms = [term for hint, term in _GLOSSES.items() if re.search(hint, message) and term not in message]
    return ", ".join([message, *filter(is_in_course, terms)])
