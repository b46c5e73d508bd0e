"""Decides whether the best passage answers the question at all, and what to quote with it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tutor_core.search.index import Hit, PassageIndex
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query
from tutor_core.search.suitability import defines, grants, is_entry_for
from tutor_core.search.words import stems

# In the reranker's log-odds. The first line is a logistic regression on the development cases.
_SIMILARITY, _USUAL_SIMILARITY, _STRANGENESS, _UNKNOWN_NAME, _DEFINED, _WORDINESS = 29, 0.51, 14, 11, 8, 9
_CLOSE_SECOND, _CLEAR = 4, 9
_MOST_STEMS = 10
_SHORT_WORDS, _MOST_WORDS = 25, 130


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
    return _answer_from(index, query, hits, allowed) if hits else None


def further_answer(
    index: PassageIndex,
    follow_up: Query,
    subject: str,
    topic: str,
    said: Sequence[Passage],
    allowed: Callable[[Passage], bool],
) -> Answer | None:
    """Something new on `subject`; or the passage already `said`, if that is still the best answer."""
    query, wants_anything_more = follow_up.about(subject), not follow_up.stems and follow_up.wish != "formula"

    def is_in_reach(passage: Passage) -> bool:
        return (bool(follow_up.stems) or passage.topic.id == topic) and allowed(passage)

    def is_new(passage: Passage) -> bool:
        return is_in_reach(passage) and not any(map(passage.repeats, said))

    hits = index.search(query, is_new if wants_anything_more else is_in_reach, topic)
    new = [hit for hit in hits if is_new(hit.passage)]
    has_it = bool(hits) and (bool(follow_up.stems & hits[0].passage.stems) or grants(hits[0].passage, follow_up.wish))
    if has_it and hits[0].passage in said:
        return Answer((hits[0].passage,), _confidence(index, query, hits))
    if not new:
        return None
    answer = _answer_from(index, query, new, is_new)
    # A first bare "why?" about the lesson is covered by definition, whatever the topic's title looks like.
    return answer if follow_up.stems or said else Answer(answer.passages, math.inf)


def _answer_from(index: PassageIndex, query: Query, hits: list[Hit], allowed: Callable[[Passage], bool]) -> Answer:
    pairs = (pair for pair in _pairs(index, query, hits) if pair[0].size + pair[1].size <= _MOST_WORDS)
    passages = next((pair for pair in pairs if all(map(allowed, pair))), (hits[0].passage,))
    return Answer(passages, _confidence(index, query, hits))


def _confidence(index: PassageIndex, query: Query, hits: list[Hit]) -> float:
    best = hits[0]
    evidence = max(hit.relevance for hit in hits) + _SIMILARITY * (best.similarity - _USUAL_SIMILARITY)
    # Both models mark a wordy question down, however well it is covered.
    evidence += _WORDINESS * math.log(1 + min(len(query.stems), _MOST_STEMS))
    # "Random forest" is not covered by a course that has both random samples and forests.
    asks_about_a_name = query.wish == "definition" or query.text.endswith(" work")
    is_name = asks_about_a_name and len(query.subject.split()) == len(stems(query.subject)) <= 3
    is_unknown_name = is_name and not query.compares and not index.mentions(query.subject)
    is_defined = any(term <= query.words and 2 * len(term) >= len(query.stems) for term in best.passage.terms)
    evidence += -_UNKNOWN_NAME if is_unknown_name else _DEFINED * is_defined
    return evidence - _STRANGENESS * index.strangest(query.asking)


def _pairs(index: PassageIndex, query: Query, hits: list[Hit]) -> Iterator[tuple[Passage, Passage]]:
    """Pairs that may answer better than the best passage alone, the most needed first."""
    best, runners_up = hits[0].passage, hits[1:]
    before, after = index.neighbour(best, -1), index.neighbour(best, 1)
    others = [
        hit
        for hit in runners_up
        if hit.passage.topic is best.topic and not hit.passage.repeats(best) and not hit.passage.is_incomplete
    ]
    if query.compares:
        for name in query.names:
            # Entries for opposite terms share most of their words, so they may look like repeats.
            rivals = [hit.passage for hit in runners_up if hit.passage.headwords or hit in others]
            rival = max(rivals, key=partial(defines, name=name), default=best)
            if defines(best, name) < min(defines(rival, name), 1):
                yield best, rival
    elif query.wish == "formula" and is_entry_for(query, best):
        return
    if before and best.leans_back:
        yield before, best
    if after and grants(after, query.wish) and not grants(best, query.wish) and after.stems & query.stems:
        yield best, after
    if query.wish == "definition" and best.size >= _SHORT_WORDS and all(defines(best, n) >= 1 for n in query.names):
        return
    for hit in others:
        is_close = hit.score >= hits[0].score - _CLOSE_SECOND and (best.is_aside or not hit.passage.is_aside)
        is_as_apt = len(hit.passage.stems & query.stems) >= max(len(best.stems & query.stems), 1)
        if is_close and (hit.passage is after or (is_as_apt and not hit.passage.leans_back)):
            yield (hit.passage, best) if hit.passage is before else (best, hit.passage)
    is_same_paragraph = after and f"{best.text} {after.text}" in best.material.text
    if after and (after.leans_back or is_same_paragraph or best.size < _SHORT_WORDS) and _goes_on(best, after):
        yield best, after
    if before and best.size < _SHORT_WORDS / 2 and _goes_on(before, best) and not before.leans_back:
        yield before, best


def _goes_on(passage: Passage, after: Passage) -> bool:
    """An entry that opens in bold, as in a glossary, starts afresh."""
    return not (after.text.startswith("**") or after.is_incomplete or after.repeats(passage))
