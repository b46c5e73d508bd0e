"""Text as a list of comparable words."""

import re
import threading
from functools import lru_cache
from itertools import pairwise

import snowballstemmer

_STEMMER, _STEMMER_LOCK = snowballstemmer.stemmer("english"), threading.Lock()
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


def stems(text: str) -> list[str]:
    """The stems of the words that carry meaning. `1.10` stays one word."""
    return [_stem(word) for word in re.findall(r"\d+(?:\.\d+)+|[^\W_]+", text.casefold()) if word not in _FILLER]


def pairs(words: list[str]) -> list[str]:
    """Each word with the next."""
    return [" ".join(pair) for pair in pairwise(words)]
