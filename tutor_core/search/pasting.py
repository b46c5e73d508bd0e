"""Recognises a set problem: in a student's message, or worked out in the course's text."""

import re
from functools import lru_cache

from rapidfuzz import fuzz, process

from tutor_core.search.asking_words import CHATTER, tidy
from tutor_core.search.prose import blocks, plain, sentences
from tutor_core.search.words import stems

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?|\.\d+")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[^\W\d_]+")
# These turn up in general questions too: "n - 1", "r^2", "type 2".
_ORDINARY_NUMBERS = frozenset("012")
# "What is the median?" may be the problem's last sentence, but it is a fair question too.
_ASKS_A_TERM = re.compile(r"what is (?:the|an?)(?: [\w-]+){1,2}\W*$")
_MOST = 0.7
_VERBATIM_WORDS, _SHORT_PROMPT_WORDS = 7, 5
_LONGEST_MESSAGE = 2000


class SetProblem:
    def __init__(self, prompt: str) -> None:
        self._text = plain(prompt).casefold()
        self._tokens = _TOKEN.findall(self._text)
        self._numbers = _numbers(self._text)
        self._words = _words(self._text)
        parts = [plain(sentence).casefold() for block in blocks(prompt) for sentence in sentences(block)]
        self._sentences = [_words(sentence) for sentence in parts]
        self._sentence_tokens = [_TOKEN.findall(sentence) for sentence in parts]
        self._formulas = [_squeezed(plain(formula)) for formula in re.findall(r"(?<!\\)\$+([^$]+)\$", prompt)]

    def is_pasted_in(self, message: str) -> bool:
        """Whole, in part or lightly reworded. Asking about a term that the problem uses is none of these."""
        text = plain(message[:_LONGEST_MESSAGE]).casefold()
        is_verbatim = not _runs(_TOKEN.findall(text), _VERBATIM_WORDS).isdisjoint(_runs(self._tokens, _VERBATIM_WORDS))
        is_verbatim = is_verbatim or (_TOKEN.findall(text) in self._sentence_tokens and not _ASKS_A_TERM.match(text))
        return is_verbatim or self._shares_numbers(text) or self._shares_words(text) or self._shares_formula(text)

    def is_worked_in(self, markdown: str) -> bool:
        """Whether this text sets the same problem, numbers and all."""
        text, numbers = _plain_with_numbers(markdown)
        if not self._numbers <= numbers:
            return False
        runs = _runs(self._tokens, 3)
        has_its_wording = len(runs & _runs(_TOKEN.findall(text), 3)) > _MOST * len(runs)
        is_particular = bool(self._numbers) or len(self._tokens) >= _VERBATIM_WORDS
        return (has_its_wording and is_particular) or self._shares_formula(text)

    def _shares_numbers(self, text: str) -> bool:
        typed = _numbers(text)
        shared = typed & self._numbers
        is_enough = len(shared) >= 2 or (shared == self._numbers and len(self._words) <= _SHORT_PROMPT_WORDS)
        return is_enough and bool(shared - _ORDINARY_NUMBERS) and len(shared) >= _MOST * len(typed)

    def _shares_words(self, text: str) -> bool:
        typed = _words(tidy(text))
        shared = {word for word in self._words if process.extractOne(word, typed, scorer=fuzz.ratio, score_cutoff=82)}
        if not shared:
            return False
        if not self._numbers and not self._formulas and len(shared) >= _MOST * len(self._words):
            return True
        has_a_sentence = any(len(words) > 3 and len(words & shared) >= _MOST * len(words) for words in self._sentences)
        return has_a_sentence or (len(shared) > _SHORT_PROMPT_WORDS and len(shared) >= _MOST * len(typed))

    def _shares_formula(self, text: str) -> bool:
        squeezed = _squeezed(text)
        is_its_subject = len(self._words) <= _SHORT_PROMPT_WORDS
        return any(
            len(formula) >= 5 and formula in squeezed and (is_its_subject or _numbers(formula) - _ORDINARY_NUMBERS)
            for formula in self._formulas
        )


@lru_cache(maxsize=512)
def _plain_with_numbers(markdown: str) -> tuple[str, set[str]]:
    """Each question that is asked while a problem is open goes through dozens of the same materials."""
    text = plain(markdown).casefold()
    return text, _numbers(text)


def _numbers(text: str) -> set[str]:
    return {re.sub(r"^0(?=\.)|,", "", number) for number in _NUMBER.findall(text)}


def _words(text: str) -> set[str]:
    return {stem for stem in stems(text) if stem.isalpha() and len(stem) > 1} - CHATTER


def _runs(tokens: list[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(tokens[start : start + length]) for start in range(len(tokens) - length + 1)}


def _squeezed(text: str) -> str:
    return re.sub(r"[\s()^·×]", "", text.casefold()).strip(".,")
