"""Mends typos, with the course's own words as the dictionary."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor_core.search.words import stems

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_MENDED = 4
_ANY_SLIP_FROM, _TWO_SLIPS_FROM = 6, 8


class Speller:
    def __init__(self, texts: Iterable[str], is_english: Callable[[str], bool]) -> None:
        self._text = f" {' '.join(word for text in texts for word in _WORD.findall(text.casefold()))} "
        self._counts = Counter(self._text.split())
        self._words = list(self._counts)
        self._is_english = is_english

    def mend(self, text: str) -> str:
        return _WORD.sub(lambda word: self._mended(word[0]), text)

    def _mended(self, word: str) -> str:
        if len(word) < _SHORTEST_MENDED or word in self._counts or not stems(word):
            return word
        close = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=2, limit=None)
        # One slip fewer outweighs being ten times as common.
        likely = [
            (slips + (_sound(other) != _sound(word)) / 2 - math.log10(self._counts[other]), other)
            for other, slips, _ in close
            if self._could_be_typo(word, other, slips)
        ]
        return min(likely)[1] if likely else self._parted(word)

    def _could_be_typo(self, word: str, meant: str, slips: int) -> bool:
        """Strict, as a term from another subject is often close to one of this course: cosine and coin."""
        if self._is_english(word):
            return len(word) >= _ANY_SLIP_FROM and _undoubled(word).replace("our", "or") == _undoubled(meant)
        if slips == 1:
            return len(word) >= _ANY_SLIP_FROM or _sound(word) == _sound(meant) or sorted(word) == sorted(meant)
        has_same_ends = word[:4] == meant[:4] and word[-2:] == meant[-2:]
        return len(word) >= _TWO_SLIPS_FROM and (has_same_ends or _sound(word) == _sound(meant))

    def _parted(self, word: str) -> str:
        """Two words that were run together."""
        pairs = (f"{word[:cut]} {word[cut:]}" for cut in range(1, len(word) - 2))
        return next((pair for pair in pairs if not self._is_english(word) and f" {pair} " in self._text), word)


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _sound(word: str) -> str:
    """The first letter and the consonants, with those that sound alike merged."""
    letters = _undoubled(re.sub(r"c(?=[eiy])|z", "s", word).replace("ph", "f").replace("c", "k"))
    return letters[0] + re.sub(r"[aeiouyh]", "", letters[1:])
