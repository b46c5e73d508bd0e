"""How a message and a search are cut into words, so that case and accents make no difference."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tutor_core.storage.full_text import Phrase

# Thai, Lao, Myanmar, Khmer, kana and Han have no spaces, so each character counts as a word. So does a symbol.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|\S")
_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\ufe00-\ufe0f]")
_AS_TYPED = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")
_SHORTEST_PREFIX = 3


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", character).casefold()).translate(_AS_TYPED)
    return plain if plain.isprintable() else " "


def words_of(text: str) -> list[str]:
    return _WORD.findall("".join(map(_folded, text)))


def phrases_of(search: str) -> list[Phrase]:
    """One for each stretch between spaces. Nothing is an operator, and quotation marks around it are dropped."""
    terms = dict.fromkeys("".join(map(_folded, search)).split())
    found = (tuple(_WORD.findall(term.strip('"') or term)) for term in terms)
    return [Phrase(words, words[-1].isalpha() and len(words[-1]) >= _SHORTEST_PREFIX) for words in found]


def highlighted(text: str, phrases: Sequence[Phrase]) -> list[str]:
    """The text in pieces, of which every second one is a match."""
    origins = [place for place, character in enumerate(text) for _ in _folded(character)] + [len(text)]
    found = list(_WORD.finditer("".join(map(_folded, text))))
    words = tuple(word[0] for word in found)
    cuts = [0]
    for first in range(len(words)):
        if length := max((len(each.words) for each in phrases if _is_at(each, words, first)), default=0):
            start, after = found[first].start(), found[first + length - 1].end()
            begin, end = origins[start], max(origins[after], origins[after - 1] + 1)
            if len(cuts) > 1 and begin <= cuts[-1]:
                cuts[-1] = max(cuts[-1], end)
            else:
                cuts += [begin, end]
    return [text[begin:end] for begin, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def _is_at(phrase: Phrase, words: tuple[str, ...], first: int) -> bool:
    there = words[first : first + len(phrase.words)]
    if phrase.is_prefix and len(there) == len(phrase.words):
        return there[:-1] == phrase.words[:-1] and there[-1].startswith(phrase.words[-1])
    return there == phrase.words
