"""How closely each passage matches a text, by meaning and by keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import cast

import numpy as np
from numpy.typing import NDArray

from tutor_core.language.encoder import sentence_encoder
from tutor_core.search.asking_words import CHATTER
from tutor_core.search.keywords import KeywordIndex
from tutor_core.search.passages import Passage
from tutor_core.search.vectors import embedded
from tutor_core.search.words import is_in_another_script, pairs, stems

Scores = NDArray[np.float32]

# The blend that the fitted weights start from, in log-odds.
SIMILARITY, _KEYWORDS, _PHRASES = 14, 5, 2


@dataclass(frozen=True)
class Matches:
    """A value for each passage. Keyword scores are shares of a perfect match, alike for a small course and a large."""

    similarity: Scores
    heading: Scores
    keywords: Scores
    phrases: Scores

    @property
    def blend(self) -> Scores:
        return SIMILARITY * self.similarity + _KEYWORDS * self.keywords + _PHRASES * self.phrases


class Matcher:
    def __init__(self, passages: Sequence[Passage], cache: Path | None, stop: Event | None) -> None:
        headings = list(dict.fromkeys(passage.heading for passage in passages))
        vectors = embedded([*(passage.titled for passage in passages), *headings], cache, stop)
        self._vectors, self._heading_vectors = vectors[: len(passages)], vectors[len(passages) :]
        numbers = {heading: number for number, heading in enumerate(headings)}
        self._headings = np.array([numbers[passage.heading] for passage in passages])
        words = [stems(passage.searchable) for passage in passages]
        self._keywords, self._phrases = KeywordIndex(words), KeywordIndex([pairs(each) for each in words])

    def matches(self, text: str) -> Matches:
        words = stems(text)
        telling = set(words) - CHATTER or set(words)
        perfect = max(sum(map(self._keywords.rarity, telling)), 1)
        # The model finds any two texts alike that it cannot read.
        vector = _embedding(text) * (not is_in_another_script(text))
        return Matches(
            self._vectors @ vector,
            (self._heading_vectors @ vector)[self._headings],
            self._keywords.scores(telling) / perfect,
            self._phrases.scores(pairs(words)) / perfect,
        )

    def fit(self, text: str) -> float:
        """How close the closest passage comes."""
        return float((self._vectors @ _embedding(text)).max())

    def share(self, text: str, passage: Passage) -> float:
        """From 0 to 1: how much of the words of `text` the passage has."""
        return self._keywords.share(set(stems(text)), frozenset(stems(passage.searchable)))

    def mentions(self, phrase: str) -> bool:
        """Whether the course has all the words of `phrase`, and ever has them side by side."""
        words = stems(phrase)
        return all(word in self._keywords for word in words) and all(pair in self._phrases for pair in pairs(words))


def likeness(first: str, second: str) -> float:
    return float(_embedding(first) @ _embedding(second))


@lru_cache(maxsize=64)
def _embedding(text: str) -> Scores:
    """Reading a message and searching for it embed the same texts."""
    return cast("Scores", sentence_encoder().encode([text])[0])
