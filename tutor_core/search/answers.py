"""Decides whether the best passage answers the question at all, and what to quote with it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tutor_core.search.index import Hit, PassageIndex
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query
from tutor_core.search.suitability import grants
from tutor_core.search.words import stems

# In the reranker's log-odds.
_SIMILARITY, _USUAL_SIMILARITY, _STRANGENESS, _UNKNOWN_NAME, _DEFINED = 20, 0.28, 14, 7, 4
_CLOSE_SECOND, _CLEAR = 4, 7
_SHORT_WORDS, _MOST_WORDS = 25, 130
_COMPARES = re.compile(r"\b(?:versus|differen\w+|and|or|than|same)\b")


@dataclass(frozen=True)
class Answer:
    passages: tuple[Passage, ...]
    confidence: float

    @property
    def is_likely(self) -> bool:
        return self.confidence > 0

    @property
    def is_clear(self) -> bool:
        return self.confidence > _CLEAR

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)


def best_answer(
    index: PassageIndex, query: Query, allowed: Callable[[Passage], bool], current_topic: str | None
) -> Answer | None:
    hits = index.search(query, allowed, current_topic)
    if not hits:
        return None
    pairs = (pair for pair in _pairs(index, query, hits) if pair[0].size + pair[1].size <= _MOST_WORDS)
    passages = next((pair for pair in pairs if all(map(allowed, pair))), (hits[0].passage,))
    return Answer(passages, _confidence(index, query, hits[0]))


def _confidence(index: PassageIndex, query: Query, best: Hit) -> float:
    evidence = best.relevance + _SIMILARITY * (best.similarity - _USUAL_SIMILARITY)
    # "Random forest" is not covered by a course that has both random samples and forests.
    asks_about_a_name = query.wish == "definition" or query.text.endswith(" work")
    is_name = asks_about_a_name and len(query.subject.split()) == len(stems(query.subject)) <= 3
    is_unknown_name = is_name and not _COMPARES.search(query.subject) and not index.mentions(query.subject)
    is_defined = any(term <= query.all_stems and 2 * len(term) >= len(query.stems) for term in best.passage.terms)
    evidence += -_UNKNOWN_NAME if is_unknown_name else _DEFINED * is_defined
    return evidence - _STRANGENESS * index.strangeness(query)


def _pairs(index: PassageIndex, query: Query, hits: list[Hit]) -> Iterator[tuple[Passage, Passage]]:
    """Pairs that may answer better than the best passage alone, the most needed first."""
    best, runners_up = hits[0].passage, hits[1:]
    before, after = index.neighbour(best, -1), index.neighbour(best, 1)
    others = [
        hit
        for hit in runners_up
        if hit.passage.topic is best.topic and not hit.passage.repeats(best) and not hit.passage.is_incomplete
    ]
    if _COMPARES.search(query.text):
        yield from ((best, hit.passage) for hit in others if _defines_more(query, hit.passage, best))
    if before and best.leans_back:
        yield before, best
    if after and grants(after, query.wish) and not grants(best, query.wish) and after.stems & query.stems:
        yield best, after
    if query.wish == "definition" and best.size >= _SHORT_WORDS and query.stems in best.terms:
        return
    for hit in others:
        is_close = hit.score >= hits[0].score - _CLOSE_SECOND and (best.is_aside or not hit.passage.is_aside)
        is_as_apt = len(hit.passage.stems & query.stems) >= max(len(best.stems & query.stems), 1)
        if is_close and (hit.passage is after or (is_as_apt and not hit.passage.leans_back)):
            yield (hit.passage, best) if hit.passage is before else (best, hit.passage)
    if after and (after.leans_back or best.size < _SHORT_WORDS) and _goes_on(best, after):
        yield best, after
    if before and best.size < _SHORT_WORDS / 2 and _goes_on(before, best) and not before.leans_back:
        yield before, best


def _defines_more(query: Query, passage: Passage, best: Passage) -> bool:
    return any(term <= query.all_stems and term not in best.terms for term in passage.terms)


def _goes_on(passage: Passage, after: Passage) -> bool:
    """An entry that opens in bold, as in a glossary, starts afresh."""
    return not (after.text.startswith("**") or after.is_incomplete or after.repeats(passage))
