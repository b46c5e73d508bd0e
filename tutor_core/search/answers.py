"""What to quote: the best passage, and whatever completes it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from tutor_core.search.covering import confidence, may_be_covered
from tutor_core.search.index import Hit, PassageIndex
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query
from tutor_core.search.suitability import defines, grants, is_entry_for

# In log-odds.
_CLOSE_SECOND, _LESS_RELEVANT, _CLEAR = 2.5, 4.0, 0.5
_SHORT_WORDS, _ENOUGH_WORDS, _MOST_WORDS = 25, 110, 160
_MOST_PASSAGES = 3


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
        """Another topic's "the test statistic is…" would read as part of the same answer, so its topic is named."""
        paragraphs = [self.passages[0].text]
        for earlier, passage in pairwise(self.passages):
            if passage.topic is not earlier.topic:
                paragraphs.append(f"From **{passage.topic.label}**:")
            paragraphs.append(passage.text)
        return "\n\n".join(paragraphs)


def best_answer(
    index: PassageIndex, query: Query, allowed: Callable[[Passage], bool], current_topic: str | None
) -> Answer | None:
    """None unless the course is likely to cover the question."""
    unread = index.worth_reading(query, allowed, current_topic)
    # Such questions would take the most reading, as no passage is ahead of the rest.
    if not unread or not may_be_covered(index, query, unread):
        return None
    answer = _answer_from(index, query, index.reranked(query, unread), allowed)
    return answer if answer.is_likely else None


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
        keeps_to_it = not said or 2 * len(query.stems & passage.stems) >= len(query.stems)
        return (bool(follow_up.stems) or (passage.topic.id == topic and keeps_to_it)) and allowed(passage)

    def is_new(passage: Passage) -> bool:
        return is_in_reach(passage) and not any(map(passage.repeats, said))

    hits = index.search(query, is_new if wants_anything_more else is_in_reach, topic)
    new = [hit for hit in hits if is_new(hit.passage)]
    has_it = bool(hits) and (bool(follow_up.stems & hits[0].passage.stems) or grants(hits[0].passage, follow_up.wish))
    if has_it and hits[0].passage in said:
        return Answer((hits[0].passage,), confidence(index, query, hits))
    if not new:
        return None
    answer = _answer_from(index, query, new, is_new)
    # A bare "why?" names nothing that the course could lack.
    return answer if follow_up.stems else Answer(answer.passages, math.inf)


def _answer_from(index: PassageIndex, query: Query, hits: list[Hit], allowed: Callable[[Passage], bool]) -> Answer:
    chosen = [hits[0].passage]
    for passage in _companions(index, query, hits):
        words = sum(each.size for each in chosen)
        if len(chosen) == _MOST_PASSAGES or (len(chosen) > 1 and words >= _ENOUGH_WORDS):
            break
        # Entries for opposite terms share most of their words, so they may look like repeats.
        is_rival = query.compares and passage.headwords and not any(passage.headwords == p.headwords for p in chosen)
        is_new = is_rival or not any(map(passage.repeats, chosen))
        if is_new and words + passage.size <= _MOST_WORDS and allowed(passage):
            chosen.insert(_place_for(passage, chosen, index), passage)
    return Answer(tuple(chosen), confidence(index, query, hits))


def _place_for(passage: Passage, chosen: list[Passage], index: PassageIndex) -> int:
    """Beside a neighbour that it continues or leads up to, or else after the others of its topic."""
    before, after = index.neighbour(passage, -1), index.neighbour(passage, 1)
    if before in chosen:
        return chosen.index(before) + 1
    if after in chosen and after.leans_back:
        return chosen.index(after)
    return max((place + 1 for place, each in enumerate(chosen) if each.topic is passage.topic), default=len(chosen))


def _companions(index: PassageIndex, query: Query, hits: list[Hit]) -> Iterator[Passage]:
    """Passages that may complete the best one, the most needed first."""
    best, runners_up = hits[0].passage, hits[1:]
    before, after = index.neighbour(best, -1), index.neighbour(best, 1)
    if query.compares:
        rivals = [hit.passage for hit in runners_up if hit.passage.headwords or hit.passage.topic is best.topic]
        for name in query.names:
            rival = max(rivals, key=partial(defines, name=name), default=best)
            if defines(best, name) < min(defines(rival, name), 1):
                yield rival
    elif is_entry_for(query, best) and (query.wish == "formula" or best.size >= _SHORT_WORDS):
        # A long entry is cut like any paragraph.
        if after and f"{best.text} {after.text}" in best.material.text:
            yield after
        return
    if before and best.leans_back and not (before.has_code and best.has_code):
        yield before
    if after and grants(after, query.wish) and not grants(best, query.wish) and after.stems & query.stems:
        yield after
    for hit in runners_up:
        passage = hit.passage
        stands_alone = not (passage.leans_back or passage.is_incomplete or (passage.is_aside and not best.is_aside))
        if (stands_alone or (passage is after and _keeps_on(after))) and _is_close(hit, hits[0]):
            yield passage
    if after and _keeps_on(after) and (after.leans_back or best.size < _SHORT_WORDS):
        yield after


def _is_close(hit: Hit, best: Hit) -> bool:
    """A passage on something else is worse than none, so the reranker has a veto."""
    is_as_relevant = hit.features["relevance"] >= best.features["relevance"] - _LESS_RELEVANT
    return is_as_relevant and hit.score >= best.score - _CLOSE_SECOND


def _keeps_on(passage: Passage) -> bool:
    """An entry that opens in bold, as in a glossary, starts afresh."""
    return not (passage.is_incomplete or passage.text.startswith(("**", "#")))
