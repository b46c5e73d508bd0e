"""Mends typos and chat shorthand, which the sentence encoder would read as unrelated words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_SHORTEST_MENDED = 4
_LONGEST_MENDED = 20
_SHORTHAND = {
    "u": "you",
    "ur": "your",
    "pls": "please",
    "plz": "please",
    "wat": "what",
    "wut": "what",
    "wht": "what",
    "hw": "how",
    "abt": "about",
    "qs": "questions",
    "q's": "questions",
    "thx": "thanks",
    "ty": "thank you",
    "idk": "i don't know",
    "dunno": "don't know",
    "wdym": "what do you mean",
    "nvm": "never mind",
    "gimme": "give me",
    "lemme": "let me",
    "wanna": "want to",
    "gonna": "going to",
    "cuz": "because",
    "coz": "because",
    "bc": "because",
    "prof": "professor",
    "vid": "video",
    "pic": "picture",
    "pics": "pictures",
    "im": "i'm",
    "ive": "i've",
    "its": "it's",
    "lets": "let's",
    **{f"{word}s": f"{word}'s" for word in ("what", "that", "how", "there", "where", "who")},
    **{f"{word}t": f"{word}'t" for word in ("don", "can", "won", "isn", "didn", "doesn", "haven")},
}


def tidy(text: str) -> str:
    """Lower case, without the closing punctuation and drawn-out letters that say nothing of the meaning."""
    text = " ".join(text.casefold().replace("’", "'").split())
    return re.sub(r"([a-z])\1{2,}", r"\1\1", text).rstrip(".! ") or text


class Respeller:
    """Turns a word that is not English into the commonest word of `texts` that is one slip away."""

    def __init__(self, texts: Iterable[str], is_english: Callable[[str], bool]) -> None:
        self._is_english = is_english
        counts = Counter(word for text in texts for word in _WORD.findall(text))
        # A word that is neither English nor repeated is one of the training data's own typos.
        self._counts = {word: count for word, count in counts.items() if count > 2 or is_english(word)}
        self._words_near: dict[str, list[str]] = {}
        for word in self._counts:
            for form in _with_a_letter_dropped(word):
                self._words_near.setdefault(form, []).append(word)

    def respell(self, text: str) -> str:
        return _WORD.sub(lambda found: self._mended(found[0]), text)

    def _mended(self, word: str) -> str:
        if word in _SHORTHAND:
            return _SHORTHAND[word]
        is_in_reach = _SHORTEST_MENDED <= len(word) <= _LONGEST_MENDED and "'" not in word
        if not is_in_reach or word in self._counts or self._is_english(word):
            return word
        near = {known for form in _with_a_letter_dropped(word) for known in self._words_near.get(form, ())}
        # Slips seldom hit the first letter, and swapped letters are the commonest.
        likely = [known for known in sorted(near) if known[0] == word[0]]
        return max(likely, key=lambda known: (sorted(known) == sorted(word), self._counts[known]), default=word)


def _with_a_letter_dropped(word: str) -> set[str]:
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}
