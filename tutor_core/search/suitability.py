"""What the models do not see: whether a passage is the kind of thing asked for, and makes sense when quoted."""

import re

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
        _defines(query, passage)
        + _SLIGHT * grants(passage, query.wish)
        + _SLIGHT * (query.wish == "formula" and grants(passage, "formula"))
        - _SLIGHT * passage.is_aside
        - _SLIGHT * (passage.material.type == "example")
        - _SLIGHT * passage.leans_back
        - _CLEAR * passage.is_incomplete
    )


def grants(passage: Passage, wish: Wish) -> bool:
    """Whether it has the look of a reason, a formula or a method."""
    return wish in _GRANTS and bool(_GRANTS[wish].search(passage.plain))


def _defines(query: Query, passage: Passage) -> float:
    """Full credit where the terms in bold are all that was asked about."""
    defined = frozenset().union(*(term & query.stems for term in passage.terms if term <= query.all_stems))
    share = (len(defined) / max(len(query.stems), 1)) ** 2
    if query.wish != "definition":
        return _SLIGHT * share
    name = re.escape(query.subject.removesuffix("s")).replace(r"\ ", "[ -]")
    opening, article = r"(?:^|[.:,] )", r"(?:an? |the )?"
    says_what_it_is = rf"{opening}{article}{name}s?(?::|,? (?:is|are) (?!not))|called {article}{name}s?\b"
    return _CLEAR * share + _CLEAR * bool(name and re.search(says_what_it_is, passage.plain, re.IGNORECASE))
