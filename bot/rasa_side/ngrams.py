"""TF-IDF over words, word pairs and letter runs: the exact wording, which an embedding blurs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_RUN_LENGTHS = (3, 4)

Grams = tuple[set[str], set[str]]


def grams_of(text: str) -> Grams:
    """Words with their pairs, and runs of letters. All numbers count as the same word."""
    words = re.findall(r"[\w']+|[^\w\s.]", re.sub(r"\d+(?:[.,]\d+)*", "0", text))
    pairs = {f"{first} {second}" for first, second in pairwise(["^", *words, "$"])}
    runs = {
        f"<{word}>"[start : start + length] + "~"
        for word in words
        for length in _RUN_LENGTHS
        for start in range(len(word) + 3 - length)
    }
    return {*words, *pairs}, runs


class GramTable:
    def __init__(self, grams: Sequence[str], rarity: NDArray[np.float32]) -> None:
        self.grams = grams
        self.rarity = rarity
        self._columns = {gram: column for column, gram in enumerate(grams)}
        self._rarest = float(rarity.max())

    @classmethod
    def of(cls, examples: Iterable[Grams]) -> "GramTable":
        examples = list(examples)
        counts = Counter(gram for example in examples for family in example for gram in family)
        grams = sorted(counts)
        return cls(grams, 1 + np.log(len(examples) / np.array([1 + counts[gram] for gram in grams], np.float32)))

    def row(self, example: Grams) -> tuple[list[int], NDArray[np.float32]]:
        """Columns and their values. Unknown grams count toward the length, so one familiar word cannot dominate."""
        columns, values = [], []
        for family in example:
            known = sorted(self._columns[gram] for gram in family if gram in self._columns)
            rarity = self.rarity[known]
            length = np.sqrt(rarity @ rarity + (len(family) - len(known)) * self._rarest**2)
            columns += known
            values.append(rarity / length)
        return columns, np.concatenate(values).astype(np.float32)
