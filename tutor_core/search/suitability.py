"""What the models do not see: whether a passage is the kind of thing asked for, and makes sense when quoted."""

import re

from tutor_core.search.asking_words import name_words
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query, Wish

# In the reranker's log-odds.
_SLIGHT, _CLEAR = 1.5, 3.0
_GRANTS: dict[Wish, re.Pattern[str]] = {
    "reason": re.compile(r"\b(?:because|since|why|reason|so that)\b|, so\b", re.IGNORECASE),
    "formula": re.compile(r"[a-zA-Z)] ?= ?[^=]*[a-zA-Z]"),
    "method": re.compile(r"(?:^| )(?:1\. .* 2\. |To (?!the )\w+ )"),
}


def suitability(query: Query, passage: Passage) -> float:
    return (
        _definition_credit(query, passage)
        + 2 * _CLEAR * is_entry_for(query, passage)
        + _SLIGHT * grants(passage, query.wish)
        + _SLIGHT * (query.wish == "formula") * (grants(passage, "formula") + ("\n$" in passage.text))
        - _SLIGHT * passage.is_aside
        - _SLIGHT * (passage.material.type == "example")
        - _SLIGHT * passage.leans_back
        - _CLEAR * passage.is_incomplete
    )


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


def _definition_credit(query: Query, passage: Passage) -> float:
    if query.wish == "definition":
        credits = (defines(passage, name) - 2 * _is_about_a_sibling(passage, name) for name in query.names)
        return _CLEAR * max(credits, default=0)
    marked = frozenset().union(*(term for term in passage.terms if term <= query.words))
    return _SLIGHT * min(len(marked) / max(len(query.stems), 1), 1) ** 2
