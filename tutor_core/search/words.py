"""Text as a list of comparable words."""

import re
import threading
from functools import lru_cache
from itertools import pairwise

import snowballstemmer

_STEMMER, _STEMMER_LOCK = snowballstemmer.stemmer("english"), threading.Lock()
# Thai and Lao, Burmese, Khmer, kana, and Chinese characters.
_UNSPACED = "\u0e01-\u0edf\u1000-\u1049\u1780-\u17d3\u3041-\u30ff\u3400-\u9fff"
# Accents, and the vowel signs of Indian scripts, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0970-\u0df3"
_LAST_LATIN = "\u024f"
_WORD = re.compile(rf"\d+(?:\.\d+)+|[+=!]=|[{_UNSPACED}]+|(?:[^\W_{_UNSPACED}]|[{_MARKS}])+")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about again an and any are as at be between by can could did do does dont explain for from get give has
        have help how i if im in into is it its just know like me more my of on or please pls s should show so some t
        tell that the their them then there these they this to u understand us use used vs was we were what whats
        when where which who why will with work would you your""",
    )
)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))


def words_in(text: str) -> list[str]:
    """In lower case. `1.10` and `+=` are words. In a script without spaces, every two characters count as one."""
    words: list[str] = []
    for word in _WORD.findall(text.casefold()):
        is_unspaced = len(word) > 1 and re.match(f"[{_UNSPACED}]", word)
        words += map("".join, pairwise(word)) if is_unspaced else [word]
    return words


def stems(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return [_stem(word) for word in words_in(text) if word not in _FILLER]


def pairs(words: list[str]) -> list[str]:
    """Each word with the next."""
    return [" ".join(pair) for pair in pairwise(words)]


def is_in_another_script(text: str) -> bool:
    """Whether its words are mostly not in Latin letters. A lone letter is a symbol, in any script."""
    words = [word for word in words_in(text) if len(word) > 1 and word[0].isalpha()]
    return 2 * sum(word[0] > _LAST_LATIN for word in words) > len(words)
