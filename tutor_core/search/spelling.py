"""Mends typos, with the course's own words as the dictionary."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor_core.search.words import stems

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_MENDED = 4
_ANY_SLIP_FROM, _TWO_SLIPS_FROM, _LONG_START = 6, 8, 8


class Speller:
    def __init__(self, texts: Iterable[str], is_english: Callable[[str], bool], english: Sequence[str] = ()) -> None:
        """`english` lists everyday words, commonest first."""
        self._text = f" {' '.join(word for text in texts for word in _WORD.findall(text.casefold()))} "
        self._counts = Counter(self._text.split())
        self._words = list(self._counts)
        self._roots = set(map(_uninflected, self._words))
        self._is_english = is_english
        self._english = english

    def mend(self, text: str) -> str:
        return _WORD.sub(lambda word: self._mended(word[0]), text)

    def _mended(self, word: str) -> str:
        if len(word) < _SHORTEST_MENDED or word in self._counts or not stems(word):
            return word
        close = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=2, limit=None)
        # One slip fewer outweighs being ten times as common. A letter doubled or not is hardly a slip.
        likely = [
            (
                slips * (_undoubled(other) != _undoubled(word))
                + (_sound(other) != _sound(word)) / 2
                - math.log10(self._counts[other]),
                other,
            )
            for other, slips, _ in close
            if self._could_be_typo(word, other, slips)
        ]
        meant, everyday = min(likely)[1] if likely else None, self._everyday(word)
        # "Intergrals" is nearer to integrals than to the course's intervals.
        sounds_right = meant is not None and _sound(meant) == _sound(word)
        if everyday and not sounds_right and (not meant or OSA.distance(word, everyday) < OSA.distance(word, meant)):
            return everyday
        return meant or self._kin(word) or self._parted(word)

    def _kin(self, word: str) -> str | None:
        """A word of the course that differs only in a long word's ending: Pythagorean for Pythagoras."""
        if len(word) < _LONG_START or self._is_english(word):
            return None
        kin = (other for other in self._words if other.startswith(word[:_LONG_START]))
        return max(kin, key=self._counts.__getitem__, default=None)

    def has(self, word: str) -> bool:
        """Whether the course uses some inflection of it. Stems would be too lax: a derivative is not "derived"."""
        return _uninflected(word) in self._roots

    def _everyday(self, word: str) -> str | None:
        """Left misspelt, an everyday word would pass for a term that the course lacks."""
        if self._is_english(word):
            return None
        for base, ending in dict.fromkeys([(word, ""), (word.removesuffix("s"), "s" * word.endswith("s"))]):
            for other, _, _ in process.extract(base, self._english, scorer=OSA.distance, score_cutoff=1, limit=None):
                is_long = len(base) >= _TWO_SLIPS_FROM
                if is_long or _sound(other) == _sound(base) or sorted(other) == sorted(base):
                    return other + ending
        return None

    def _could_be_typo(self, word: str, meant: str, slips: int) -> bool:
        """Strict, as a term from another subject is often close to one of this course: cosine and coin."""
        if self._is_english(word):
            is_homophone = _sound(word) == _sound(meant) and sorted(word) == sorted(meant) and slips == 1
            is_variant = _undoubled(word).replace("our", "or") == _undoubled(meant)
            return len(word) >= _ANY_SLIP_FROM and (is_homophone or is_variant)
        if slips == 1:
            return len(word) >= _ANY_SLIP_FROM or _sound(word) == _sound(meant) or sorted(word) == sorted(meant)
        has_same_ends = word[:4] == meant[:4] and word[-2:] == meant[-2:]
        return len(word) >= _TWO_SLIPS_FROM and (has_same_ends or _sound(word) == _sound(meant))

    def _parted(self, word: str) -> str:
        """Two words that were run together."""
        pairs = (f"{word[:cut]} {word[cut:]}" for cut in range(1, len(word) - 2))
        return next((pair for pair in pairs if not self._is_english(word) and f" {pair} " in self._text), word)


def _uninflected(word: str) -> str:
    return _undoubled(re.sub(r"(?<=...)(?:i?e[sdr]|i?est|ing|ly|[eys])+$", "", word))


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _sound(word: str) -> str:
    """The first letter and the consonants, with those that sound alike merged."""
    letters = _undoubled(re.sub(r"c(?=[eiy])|z", "s", word).replace("ph", "f").replace("c", "k"))
    return letters[0] + re.sub(r"[aeiouyh]", "", letters[1:])
