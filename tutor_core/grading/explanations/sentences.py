"""A sentence as the words that carry its meaning."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DENIALS = _set_of("not no never neither nor none nothing nobody without hardly barely scarcely false untrue")
_GRAMMAR = _set_of(
    """a an the is are was were be been being am do does did has have had having will would can could may might shall
    should must it its they them their there this that these those i me my we us our you your he him his she her of to
    in on at by for from with as into onto than then or also just very really actually simply quite get gets got who
    what where why how about s re ll ve d m any some such think true case cause cuz coz bc and because but since so
    while whereas which if when although though therefore thus hence unless"""
)
_NUMBER_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DIGITS = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)}
_SHORT_DENIAL = re.compile(r"\b(?:(is|are|was|were|do|does|did|has|have|had|would|could|should|ca|wo)n'?t|cannot)\b")
_SIGNS = str.maketrans({"’": "'", "−": "-", "<": " less ", ">": " greater ", "≠": " not equal "})
_LATEX_COMMAND = re.compile(r"\\(?:frac|text|left|right|mathrm)\b")
_TOKEN = re.compile(r"(?:(?<![\w)])-)?\d*\.?\d+|[^\W\d_]+")
_SHORTEST_RESPELT = 5


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    position: int

    @property
    def is_number(self) -> bool:
        return self.text[-1].isdigit()


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: tuple[str, ...]
    """Every word, in lower case and without punctuation."""
    words: tuple[Word, ...]
    """Those that are more than grammar."""

    @cached_property
    def sequence(self) -> tuple[str, ...]:
        return tuple(word.stem for word in self.words)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(self.sequence)

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words if word.is_number)

    @property
    def denials(self) -> int:
        return sum(token in _DENIALS for token in self.tokens)

    @property
    def grammar_share(self) -> float:
        return 1 - (len(self.words) + self.denials) / max(len(self.tokens), 1)


def read_sentence(text: str, spellings: Collection[str] = ()) -> Sentence:
    """A long word that is one slip from any of `spellings` is read as that word."""
    plain = _LATEX_COMMAND.sub(" ", text.casefold().translate(_SIGNS))
    tokens: list[str] = []
    words: list[Word] = []
    for token in _TOKEN.findall(_SHORT_DENIAL.sub(_in_full, plain)):
        if token not in _DENIALS and token not in _GRAMMAR:
            token = _respelt(token, spellings)
            words.append(Word(token, stem_of(token), len(tokens)))
        tokens.append(token)
    return Sentence(text, tuple(tokens), tuple(words))


@lru_cache(maxsize=20_000)
def stem_of(word: str) -> str:
    if word[-1].isdecimal():
        return f"{float(word):g}"
    # A stemmer holds state, so threads cannot share one.
    return _DIGITS.get(word) or str(snowballstemmer.stemmer("english").stemWord(word))


def _in_full(denial: re.Match[str]) -> str:
    verb = denial[1] or "can"
    return {"ca": "can", "wo": "will"}.get(verb, verb) + " not"


def _respelt(word: str, spellings: Collection[str]) -> str:
    if len(word) < _SHORTEST_RESPELT or not word.isalpha() or word in spellings:
        return word
    alike = sorted(spelling for spelling in spellings if spelling[0] == word[0])
    nearest = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1)
    return nearest[0] if nearest else word
