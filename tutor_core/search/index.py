"""Finds the passages that best answer a question: keywords and embeddings propose, and the reranker reads them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from threading import Event

import numpy as np

from tutor_core.course import Material
from tutor_core.search.asking_words import name_words, subject_stems, tidy
from tutor_core.search.glosses import glossed
from tutor_core.search.matching import Matcher, Matches, Scores
from tutor_core.search.passages import Passage
from tutor_core.search.prose import plain
from tutor_core.search.query import Query, read_query
from tutor_core.search.reranker import reranker
from tutor_core.search.sections import SectionIndex
from tutor_core.search.spelling import Speller
from tutor_core.search.suitability import is_entry_for, suitability
from tutor_core.search.weights import Features, shipped_weights, weighed
from tutor_core.search.words import is_in_another_script

_MOST_CHARACTERS = 600
_SHORTLIST = 60
_MOSTLY_STRANGE = 0.5
# Reading is nearly all of a question's time, so this is what bounds it.
_TOKENS_READ = 650
# A passage that promises this many log-odds less than the best hardly ever wins, and is not read.
_HOPELESS, _LEAST_READ = 3.0, 3
# In log-odds. These are not fitted: they keep promises to students and to authors.
_SAME_TOPIC, _GLOSSARY_ENTRY, _ABOUT_A_SIBLING = 2.0, 4.0, -2.0

Allowed = Callable[[Passage], bool]


@dataclass(frozen=True)
class Hit:
    passage: Passage
    features: Features
    score: float
    """Log-odds against the other hits of the same question."""


class PassageIndex:
    def __init__(self, passages: Sequence[Passage], cache: Path | None = None, stop: Event | None = None) -> None:
        """Loads both models, and embeds whatever `cache` lacks. Raises ModelUnavailable."""
        self.passages = passages
        self.weights = shipped_weights()
        self._reranker = reranker()
        self.matcher = Matcher(passages, cache, stop)
        self.sections = SectionIndex(passages)
        self._speller = Speller((p.searchable for p in passages), self._reranker.knows, self._reranker.words())
        self._defining: dict[frozenset[str], list[int]] = {}
        for place, passage in enumerate(passages):
            for term in passage.terms:
                self._defining.setdefault(term, []).append(place)
        self._places = {passage: place for place, passage in enumerate(passages)}

    def read(self, message: str) -> Query:
        mended = self._speller.mend(tidy(plain(message[-_MOST_CHARACTERS:])))
        query = read_query(mended, self.matcher.fit, self._is_strange)
        return replace(query, message=glossed(mended, self.matcher.mentions))

    def search(self, query: Query, allowed: Allowed = lambda _: True, current_topic: str | None = None) -> list[Hit]:
        """The best few, best first, however poor they are."""
        return self.reranked(query, self.worth_reading(query, allowed, current_topic))

    def worth_reading(self, query: Query, allowed: Allowed, current_topic: str | None) -> list[Hit]:
        hits = self.shortlist(query, allowed, current_topic)
        return [hit for place, hit in enumerate(hits) if place < _LEAST_READ or hit.score >= hits[0].score - _HOPELESS]

    def reranked(self, query: Query, shortlist: Sequence[Hit]) -> list[Hit]:
        read = self._reranker.scores(query.text, (hit.passage.titled for hit in shortlist), _TOKENS_READ)
        is_legible, hits = not is_in_another_script(query.text), []
        for hit, relevance in zip(shortlist, read, strict=False):
            features = {**hit.features, "relevance": relevance * is_legible}
            hits.append(Hit(hit.passage, features, _score(query, hit.passage, features, self.weights.passage)))
        return _by_topic(hits)

    def shortlist(self, query: Query, allowed: Allowed = lambda _: True, current_topic: str | None = None) -> list[Hit]:
        """The passages that are most worth reading, in that order."""
        typed, asked = self.matcher.matches(query.typed), self.matcher.matches(query.text)
        topics = self._topic_scores(query, typed, asked, current_topic)[self.sections.owners]
        blend = (typed.blend + asked.blend) / 2
        columns = {"topic": topics, "similarity": asked.similarity, "message_similarity": typed.similarity}
        defining = [place for name in query.names for place in self._defining.get(name_words(name), ())]
        places = dict.fromkeys([*defining[: _SHORTLIST // 4], *np.argsort(-blend - topics, kind="stable").tolist()])
        hits = []
        for place in islice((place for place in places if allowed(self.passages[place])), _SHORTLIST):
            features = {name: float(column[place]) for name, column in columns.items()}
            features |= suitability(query, self.passages[place])
            hits.append(
                Hit(self.passages[place], features, _score(query, self.passages[place], features, self.weights.promise))
            )
        return sorted(hits, key=lambda hit: -hit.score)

    def _topic_scores(self, query: Query, typed: Matches, asked: Matches, current_topic: str | None) -> Scores:
        """The logarithm of each topic's chance."""
        features = self.sections.features(query.typed, typed, asked)
        scores = _SAME_TOPIC * np.array([topic.id == current_topic for topic in self.sections.topics], np.float32)
        for name, weight in self.weights.topic.items():
            scores += weight * features[name]
        return np.asarray(scores - np.logaddexp.reduce(scores), np.float32)

    def example_of(self, subject: str, allowed: Allowed) -> Material | None:
        examples = [p for p in self.passages if p.material.type == "example" and not p.is_in_later_part and allowed(p)]
        if not examples:
            return None
        scores = self.matcher.matches(subject).blend
        return max(examples, key=lambda passage: scores[self._places[passage]]).material

    def with_ids(self, ids: Sequence[str]) -> list[Passage]:
        return [passage for passage in self.passages if passage.id in ids]

    def neighbour(self, passage: Passage, step: int) -> Passage | None:
        """The passage `step` places on in the same material."""
        place = self._places[passage] + step
        found = self.passages[place] if 0 <= place < len(self.passages) else None
        return found if found and found.material is passage.material else None

    def strange_words(self, text: str) -> dict[str, float]:
        """Those that name something and that the course never uses, each with its rarity in English, from 0 to 1."""
        return {word: rarity for word, rarity in self._rarities(text).items() if not self._speller.has(word)}

    def _rarities(self, text: str) -> dict[str, float]:
        wanted, words = set(subject_stems(text)), re.findall(r"[^\W\d_]+", text)
        return {word: self._reranker.rarity(word) for word in words if wanted.intersection(subject_stems(word))}

    def _is_strange(self, text: str) -> bool:
        return sum(self.strange_words(text).values()) > _MOSTLY_STRANGE * max(sum(self._rarities(text).values()), 1)


def _score(query: Query, passage: Passage, features: Features, weights: Features) -> float:
    promised = _GLOSSARY_ENTRY * is_entry_for(query, passage) + _ABOUT_A_SIBLING * (features["defines"] < 0)
    return weighed(features, weights) + promised


def _by_topic(hits: list[Hit]) -> list[Hit]:
    """The best passage of the likeliest topic comes first: several good passages of a topic outweigh one of another."""
    chances: dict[str, float] = {}
    for hit in hits:
        topic = hit.passage.topic.id
        chances[topic] = np.logaddexp(chances.get(topic, -np.inf), hit.score + hit.features["topic"])
    likeliest = max(chances, key=chances.__getitem__, default=None)
    first = max((hit for hit in hits if hit.passage.topic.id == likeliest), key=lambda hit: hit.score, default=None)
    return sorted(hits, key=lambda hit: (hit is not first, -hit.score))
