"""What the models do not see: whether a passage is the kind of thing asked for, and makes sense when quoted."""

import re

from tutor_core.search.passages import Passage
from tutor_core.search.query import Query, Wish

# In the reranker's log-odds.
_SLIGHT, _CLEAR = 1.5, 3.0
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:(?:Figure|Table|Example) \d|(?:this|next|last|previous|following|earlier) (?:\w+ )?"
    r"(?:section|chapter|example|table|figure|graph|exercise)s?|(?:shown|table|figure|graph) (?:above|below)"
    r"|[Ww]e(?: will|'ll| have (?:already )?(?:seen|used|learned))|[Ll]et's|[Yy]ou will (?:learn|study|see))"
)
_GRANTS: dict[Wish, re.Pattern[str]] = {
    "reason": re.compile(r"\b(?:because|since|why|reason|so that)\b|, so\b", re.IGNORECASE),
    "formula": re.compile(r"[a-zA-Z)] ?= ?[^=]*[a-zA-Z]"),
    "method": re.compile(r"(?:^| )(?:1\. .* 2\. |To (?!the )\w+ )"),
}


def suitability(query: Query, passage: Passage) -> float:
    grants = _GRANTS.get(query.wish)
    is_cut_short = passage.text.endswith((":", "?"))
    return (
        _defines(query, passage)
        + _SLIGHT * bool(grants and grants.search(passage.plain))
        - _SLIGHT * passage.is_aside
        - _SLIGHT * (passage.material.type == "example")
        - _SLIGHT * passage.leans_back
        - _CLEAR * bool(is_cut_short or _POINTS_ELSEWHERE.search(passage.plain))
    )


def _defines(query: Query, passage: Passage) -> float:
    """Full credit where the terms in bold are all that was asked about."""
    defined = frozenset().union(*(term & query.stems for term in passage.terms if term <= query.all_stems))
    return (_CLEAR if query.wish == "definition" else _SLIGHT) * (len(defined) / max(len(query.stems), 1)) ** 2
