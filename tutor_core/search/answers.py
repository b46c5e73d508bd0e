"""Decides whether the best passage answers the question at all, and what to quote with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tutor_core.search.index import Hit, PassageIndex
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query
from tutor_core.search.words import stems

# In the reranker's log-odds.
_SIMILARITY, _USUAL_SIMILARITY, _STRANGENESS, _UNKNOWN_NAME, _DEFINED = 20, 0.35, 12, 6, 4
_CLOSE_SECOND, _CLEAR = 6, 6
_SHORT_WORDS, _MOST_WORDS = 30, 130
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
    return Answer(tuple(filter(allowed, _quotation(index, query, hits))), _confidence(index, query, hits))


def _confidence(index: PassageIndex, query: Query, hits: list[Hit]) -> float:
    best = hits[0]
    evidence = best.relevance + _SIMILARITY * (best.similarity - _USUAL_SIMILARITY)
    # "Random forest" is not covered by a course that has both random samples and forests.
    is_name = query.wish == "definition" and len(query.subject.split()) == len(stems(query.subject)) <= 3
    is_unknown_name = is_name and not _COMPARES.search(query.subject) and not index.mentions(query.subject)
    is_defined = any(term <= query.all_stems and 2 * len(term) >= len(query.stems) for term in best.passage.terms)
    return evidence - _STRANGENESS * index.strangeness(query) - _UNKNOWN_NAME * is_unknown_name + _DEFINED * is_defined


def _quotation(index: PassageIndex, query: Query, hits: list[Hit]) -> list[Passage]:
    best = hits[0].passage
    close = [hit.passage for hit in hits[1:] if hit.score >= hits[0].score - _CLOSE_SECOND]
    before, after = index.neighbour(best, -1), index.neighbour(best, 1)
    options: list[tuple[Passage | None, Passage | None]] = []
    if _COMPARES.search(query.text):
        options += [(best, other) for other in close if other.topic is best.topic and _adds(query, best, other)]
    if best.leans_back:
        options.append((before, best))
    if best.size < _SHORT_WORDS or query.wish != "definition":
        options += [(best, after)] * (after in close or bool(after and after.leans_back))
        options += [(before, best)] * (before in close)
    if best.size < _SHORT_WORDS:
        options += [(best, other) for other in close if other.topic is best.topic and not other.repeats(best)]
    return next(([a, b] for a, b in options if a and b and a.size + b.size <= _MOST_WORDS), [best])


def _adds(query: Query, best: Passage, other: Passage) -> bool:
    """Whether `other` defines something asked about that `best` does not."""
    return any(term <= query.all_stems and term not in best.terms for term in other.terms) and not other.repeats(best)
