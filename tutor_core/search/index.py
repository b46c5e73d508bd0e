"""Finds the passages that best answer a question: keywords and embeddings propose, and the reranker reads them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import cast

import numpy as np
from numpy.typing import NDArray

from tutor_core.course import Material
from tutor_core.language.encoder import sentence_encoder
from tutor_core.search.asking_words import CHATTER, name_words, subject_stems, tidy
from tutor_core.search.keywords import KeywordIndex
from tutor_core.search.passages import Passage
from tutor_core.search.prose import plain
from tutor_core.search.query import Query, read_query
from tutor_core.search.reranker import reranker
from tutor_core.search.sections import SectionIndex, headings_of
from tutor_core.search.spelling import Speller
from tutor_core.search.suitability import suitability
from tutor_core.search.vectors import embedded
from tutor_core.search.words import pairs, stems

_MOST_CHARACTERS = 600
_SHORTLIST = 100
_MOSTLY_STRANGE = 0.5
# Reading is nearly all of a question's time, so this is what bounds it.
_TOKENS_READ = 850
# Weights, in the reranker's log-odds.
_SIMILARITY, _KEYWORDS, _PHRASES, _SAME_TOPIC = 14, 5, 2, 1.5
# What the best passage of a topic adds to the topic's score, and how much of the reranker's part is left out.
_BEST_READ, _DOUBT = 0.3, 0.7
# Less than in full, so that passages of the runner-up topics are read too.
_TOPIC = 0.5


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    """For ranking the hits of one question."""
    relevance: float
    """The reranker's verdict."""
    similarity: float
    """To the question or to the whole message, whichever is closer."""
    topic_score: float


class PassageIndex:
    def __init__(self, passages: Sequence[Passage], cache: Path | None = None, stop: Event | None = None) -> None:
        """Loads both models, and embeds whatever `cache` lacks. Raises ModelUnavailable."""
        self.passages = passages
        self._reranker = reranker()
        self._texts = [f"{passage.topic.title}: {passage.plain}" for passage in passages]
        vectors = embedded([*self._texts, *(heading for _, heading in headings_of(passages))], cache, stop)
        self._vectors = vectors[: len(passages)]
        self._sections = SectionIndex(passages, vectors[len(passages) :])
        texts = [" ".join([p.topic.title, *p.topic.aliases, p.heading, p.plain]) for p in passages]
        words = [stems(text) for text in texts]
        self._keywords, self._phrases = KeywordIndex(words), KeywordIndex([pairs(each) for each in words])
        self._speller = Speller(texts, self._reranker.knows, self._reranker.words())
        self._defining: dict[frozenset[str], list[int]] = {}
        for place, passage in enumerate(passages):
            for term in passage.terms:
                self._defining.setdefault(term, []).append(place)
        self._places = {passage: place for place, passage in enumerate(passages)}

    def read(self, message: str) -> Query:
        mended = self._speller.mend(tidy(plain(message[-_MOST_CHARACTERS:])))
        return replace(read_query(mended, self._fit, self._is_strange), message=mended)

    def search(
        self, query: Query, allowed: Callable[[Passage], bool] = lambda _: True, current_topic: str | None = None
    ) -> list[Hit]:
        """The best few, best first, however poor they are."""
        message = query.message or query.text
        vector = _embedding(query.text)
        asked, typed = self._vectors @ vector, self._vectors @ _embedding(message)
        broad_matches = _SIMILARITY * typed + self._keyword_scores(Query(message))
        matches = (_SIMILARITY * asked + self._keyword_scores(query) + broad_matches) / 2
        topics = self._sections.scores(query, vector, broad_matches)
        topics += _SAME_TOPIC * np.array([passage.topic.id == current_topic for passage in self.passages], np.float32)
        similarities = np.maximum(asked, typed)
        promise: dict[int, float] = {}
        defining = [place for name in query.names for place in self._defining.get(name_words(name), ())]
        for place in [*defining[: _SHORTLIST // 2], *np.argsort(-matches - topics, kind="stable").tolist()]:
            passage = self.passages[place]
            if allowed(passage):
                promise[place] = float(matches[place]) + suitability(query, passage)
                if len(promise) == _SHORTLIST:
                    break
        order = sorted(promise, key=lambda place: -promise[place] - _TOPIC * topics[place])
        read = self._reranker.scores(query.text, (self._texts[place] for place in order), _TOKENS_READ)
        hits = [
            Hit(
                self.passages[place],
                promise[place] + relevance,
                relevance,
                float(similarities[place]),
                float(topics[place]),
            )
            for place, relevance in zip(order, read, strict=False)
        ]
        return _by_topic(hits)

    def example_of(self, subject: str, allowed: Callable[[Passage], bool]) -> Material | None:
        scores = self._keyword_scores(Query(subject))
        examples = [p for p in self.passages if p.material.type == "example" and not p.is_in_later_part and allowed(p)]
        return max(examples, key=lambda passage: scores[self._places[passage]]).material if examples else None

    def with_ids(self, ids: Sequence[str]) -> list[Passage]:
        return [passage for passage in self.passages if passage.id in ids]

    def neighbour(self, passage: Passage, step: int) -> Passage | None:
        """The passage `step` places on in the same material."""
        place = self._places[passage] + step
        found = self.passages[place] if 0 <= place < len(self.passages) else None
        return found if found and found.material is passage.material else None

    def _strangeness(self, query: Query) -> float:
        """The share of the question's subject that the course never mentions. Rare words weigh most."""
        weights = self._rarities(query)
        strange = sum(weight for word, weight in weights.items() if not self._speller.has(word))
        return strange / max(sum(weights.values()), 1)

    def strangest(self, query: Query) -> float:
        """From 0 to 1: how rare the rarest of its words is that the course never uses."""
        return max((weight for word, weight in self._rarities(query).items() if not self._speller.has(word)), default=0)

    def _rarities(self, query: Query) -> dict[str, float]:
        words = re.findall(r"[^\W\d_]+", query.text)
        return {word: self._reranker.rarity(word) for word in words if query.stems.intersection(subject_stems(word))}

    def mentions(self, phrase: str) -> bool:
        """Whether the words of `phrase` are ever found side by side."""
        return all(pair in self._phrases for pair in pairs(stems(phrase)))

    def _fit(self, text: str) -> float:
        return float((self._vectors @ _embedding(text)).max())

    def _is_strange(self, text: str) -> bool:
        return self._strangeness(Query(text)) > _MOSTLY_STRANGE

    def _keyword_scores(self, query: Query) -> NDArray[np.float32]:
        """As shares of a perfect match, which makes them alike for a small course and a large one."""
        words = stems(query.text)
        telling = set(words) - CHATTER or set(words)
        perfect = max(sum(map(self._keywords.rarity, telling)), 1)
        return (_KEYWORDS * self._keywords.scores(telling) + _PHRASES * self._phrases.scores(pairs(words))) / perfect


@lru_cache(maxsize=64)
def _embedding(text: str) -> NDArray[np.float32]:
    """Reading a message and searching for it embed the same texts."""
    return cast("NDArray[np.float32]", sentence_encoder().encode([text])[0])


def _by_topic(hits: list[Hit]) -> list[Hit]:
    """The topic is chosen first, and then the passage: the reranker is a better judge of passages than of topics."""
    best: dict[str, float] = {}
    for hit in hits:
        topic, score = hit.passage.topic.id, hit.topic_score + _BEST_READ * (hit.score - _DOUBT * hit.relevance)
        best[topic] = max(score, best.get(topic, score))
    return sorted(hits, key=lambda hit: (-best[hit.passage.topic.id], -hit.score))
