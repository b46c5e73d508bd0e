"""Finds the passages that best answer a question: keywords and embeddings propose, and the reranker reads them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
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
from tutor_core.search.spelling import Speller
from tutor_core.search.suitability import suitability
from tutor_core.search.vectors import embedded
from tutor_core.search.words import stems

_MOST_CHARACTERS = 600
_SHORTLIST = 100
_MOSTLY_STRANGE = 0.5
# Reading is nearly all of a question's time, so this is what bounds it.
_TOKENS_READ = 850
# Weights, in the reranker's log-odds.
_SIMILARITY, _KEYWORDS, _PHRASES, _SAME_TOPIC = 14, 5, 2, 1.5


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    """For ranking the hits of one question."""
    relevance: float
    """The reranker's verdict."""
    similarity: float


class PassageIndex:
    def __init__(self, passages: Sequence[Passage], cache: Path | None = None, stop: Event | None = None) -> None:
        """Loads both models, and embeds whatever `cache` lacks. Raises ModelUnavailable."""
        self.passages = passages
        self._reranker = reranker()
        self._texts = [f"{passage.topic.title}: {passage.plain}" for passage in passages]
        self._vectors = embedded(self._texts, cache, stop)
        texts = [" ".join([p.topic.title, *p.topic.aliases, p.heading, p.plain]) for p in passages]
        words = [stems(text) for text in texts]
        self._keywords, self._phrases = KeywordIndex(words), KeywordIndex([_pairs(each) for each in words])
        self._speller = Speller(texts, self._reranker.knows)
        self._defining: dict[frozenset[str], list[int]] = {}
        for place, passage in enumerate(passages):
            for term in passage.terms:
                self._defining.setdefault(term, []).append(place)
        self._places = {passage: place for place, passage in enumerate(passages)}

    def read(self, message: str) -> Query:
        return read_query(self._speller.mend(tidy(plain(message[-_MOST_CHARACTERS:]))), self._fit)

    def search(
        self, query: Query, allowed: Callable[[Passage], bool] = lambda _: True, current_topic: str | None = None
    ) -> list[Hit]:
        """The best few, best first, however poor they are."""
        similarities = self._similarities(query.text)
        matches = _SIMILARITY * similarities + self._keyword_scores(query)
        promise: dict[int, float] = {}
        defining = [place for name in query.names for place in self._defining.get(name_words(name), ())]
        for place in [*defining[: _SHORTLIST // 2], *np.argsort(-matches, kind="stable").tolist()]:
            passage = self.passages[place]
            if allowed(passage):
                is_current = passage.topic.id == current_topic
                promise[place] = float(matches[place]) + suitability(query, passage) + _SAME_TOPIC * is_current
                if len(promise) == _SHORTLIST:
                    break
        order = sorted(promise, key=lambda place: -promise[place])
        read = self._reranker.scores(query.text, (self._texts[place] for place in order), _TOKENS_READ)
        hits = [
            Hit(self.passages[place], promise[place] + relevance, relevance, float(similarities[place]))
            for place, relevance in zip(order, read, strict=False)
        ]
        return _with_topics_agreeing(hits)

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

    def strangeness(self, query: Query) -> float:
        """The share of the question's subject that the course never mentions. Rare words weigh most."""
        words = [(word, found[0]) for word in re.findall(r"[^\W\d_]+", query.text) if (found := subject_stems(word))]
        weights = [(self._reranker.rarity(word), stem) for word, stem in words if stem in query.stems]
        strange = sum(weight for weight, stem in weights if stem not in self._keywords)
        return strange / max(sum(weight for weight, _ in weights), 1)

    def mentions(self, phrase: str) -> bool:
        """Whether the words of `phrase` are ever found side by side."""
        return all(pair in self._phrases for pair in _pairs(stems(phrase)))

    def _similarities(self, text: str) -> NDArray[np.float32]:
        return cast("NDArray[np.float32]", self._vectors @ sentence_encoder().encode([text])[0])

    def _fit(self, text: str) -> float:
        """Words that the course never uses count in a text's favour: dropping them would change the question."""
        return float(self._similarities(text).max()) + (self.strangeness(Query(text)) > _MOSTLY_STRANGE)

    def _keyword_scores(self, query: Query) -> NDArray[np.float32]:
        """As shares of a perfect match, which makes them alike for a small course and a large one."""
        words = stems(query.text)
        telling = set(words) - CHATTER or set(words)
        perfect = max(sum(map(self._keywords.rarity, telling)), 1)
        return (_KEYWORDS * self._keywords.scores(telling) + _PHRASES * self._phrases.scores(_pairs(words))) / perfect


def _pairs(words: list[str]) -> list[str]:
    return [" ".join(pair) for pair in pairwise(words)]


def _with_topics_agreeing(hits: list[Hit]) -> list[Hit]:
    """A topic with several good passages teaches the subject; one with a single good passage only mentions it."""

    def support(hit: Hit) -> float:
        return float(
            np.logaddexp.reduce([other.score / 2 for other in hits if other.passage.topic is hit.passage.topic])
        )

    return sorted(hits, key=lambda hit: -hit.score - 2 * support(hit))
