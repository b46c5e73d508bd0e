"""What the models do not see: whether a passage is the kind of thing asked for, and makes sense when quoted."""

import math
import re

from tutor_core.search.asking_words import name_words
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query, Wish
from tutor_core.search.weights import Features

_SCRAP_WORDS = 15
_GRANTS: dict[Wish, re.Pattern[str]] = {
    "reason": re.compile(r"\b(?:because|since|why|reason|so that)\b|, so\b", re.IGNORECASE),
    "formula": re.compile(r"[a-zA-Z)] ?= ?[^=]*[a-zA-Z]"),
    "method": re.compile(r"(?:^| )(?:1\. .* 2\. |To (?!the )\w+ )"),
}


def suitability(query: Query, passage: Passage) -> Features:
    is_definition, is_method = query.wish == "definition", query.wish == "method"
    credits = [defines(passage, name) - 2 * _is_about_a_sibling(passage, name) for name in query.names * is_definition]
    marked = frozenset().union(*(term for term in passage.terms if term <= query.words))
    return {
        "defines": max(credits, default=0),
        "marks_its_terms": min(len(marked) / max(len(query.stems), 1), 1) ** 2,
        "has_its_words": len(query.stems & passage.stems) / max(len(query.stems), 1),
        "gives_reason": query.wish == "reason" and grants(passage, "reason"),
        "gives_steps": is_method and grants(passage, "method"),
        "gives_formula": query.wish == "formula" and grants(passage, "formula"),
        "calculates": is_method and grants(passage, "formula"),
        "shows_code": is_method and passage.has_code,
        "is_rule": passage.text.startswith("**") and not passage.headwords,
        "is_aside": passage.is_aside,
        "leans_back": passage.leans_back,
        "is_incomplete": passage.is_incomplete,
        "figures": passage.figures,
        "has_list": passage.has_list,
        "asks": "?" in passage.text,
        "is_scrap": passage.size < _SCRAP_WORDS,
        "length": math.log1p(passage.size),
    }


def is_entry_for(query: Query, passage: Passage) -> bool:
    """Whether it is the glossary's entry for the very term, or the formula, that is asked for."""
    if not passage.headwords:
        return False
    names = [name_words(name) for name in query.names]
    if query.wish == "formula":
        return grants(passage, "formula") and any(term - {"formula"} in names for term in passage.headwords)
    return query.wish == "definition" and any(term in names for term in passage.headwords)


def grants(passage: Passage, wish: Wish) -> bool:
    """Whether it has the look of a reason, a formula or a method."""
    return wish in _GRANTS and bool(_GRANTS[wish].search(passage.plain))


def defines(passage: Passage, name: str) -> float:
    """From 0 to 2: one for marking `name` as a term, and one for wording that says what it is."""
    words = name_words(name)
    marked = max((len(words & term) / len(words | term) for term in passage.terms), default=0)
    pattern = re.escape(name.removesuffix("s")).replace(r"\ ", "[ -]") + "s?"
    opening, article = r"(?:^|[.:,-] )", r"(?:an? |the )?"
    wording = rf"{opening}{article}{pattern}(?::|,? (?:is|are) (?!not))|called {article}{pattern}\b"
    return marked**2 + bool(words in passage.headwords or re.search(wording, passage.plain, re.IGNORECASE))


def _is_about_a_sibling(passage: Passage, name: str) -> bool:
    """As what stands under "Compound interest" is, however often it mentions simple interest."""
    words, heading = name_words(name), name_words(passage.subheading)
    return bool(words & heading and words - heading and heading - words)
