"""Keyword search (BM25) over bags of stems."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray


class KeywordIndex:
    def __init__(
        self, documents: Sequence[Sequence[str]], saturation: float = 1.2, length_penalty: float = 0.5
    ) -> None:
        self._size = len(documents)
        average = max(sum(map(len, documents)) / max(self._size, 1), 1)
        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for number, document in enumerate(documents):
            damping = saturation * (1 - length_penalty + length_penalty * len(document) / average)
            for term, count in Counter(document).items():
                postings[term][number] = count / (count + damping)
        self._postings = {
            term: (np.array(list(posting), np.int32), np.array(list(posting.values()), np.float32))
            for term, posting in postings.items()
        }

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def rarity(self, term: str) -> float:
        holders = len(self._postings[term][0]) if term in self else 0
        return math.log((self._size + 1) / (holders + 0.5))

    def share(self, terms: set[str], held: frozenset[str]) -> float:
        """How much of `terms` is among `held`. Rare ones weigh most, and an unknown one as if it were used once."""
        weights = {term: min(self.rarity(term), math.log((self._size + 1) / 1.5)) for term in terms}
        return sum(weights[term] for term in terms & held) / (sum(weights.values()) or 1)

    def scores(self, terms: Iterable[str]) -> NDArray[np.float32]:
        scores = np.zeros(self._size, np.float32)
        for term in sorted(set(terms)):
            if term in self:
                numbers, weights = self._postings[term]
                scores[numbers] += self.rarity(term) * weights
        return scores
