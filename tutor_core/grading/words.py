"""Questions whose answer is a word or a short phrase."""

import re
from functools import lru_cache

from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.marker import TYPED_GUESS_CHANCE, Task, Unreadable, typed_key_faults
from tutor_core.grading.phrasing import bare_answer, is_request, peelings, refuse_denial, refuse_hedge
from tutor_core.grading.spelling import Words, nearly_same_words, same_words, words_of
from tutor_core.markup import escape

# How many words more than the longest key an answer may have and still be a term, not a sentence.
_SPARE_WORDS = 4
_PREFIXES = ("co", "non", "in", "un", "anti", "semi", "bi", "multi")
_SPELLING_NUDGE = "I can't tell which word you mean. Check the spelling."
_SHORT_NUDGE = "Send just the word or short phrase."


class TextMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        if marking := _match(key, answer, task):
            return marking
        bare = bare_answer(answer)
        refuse_denial(bare)
        refuse_hedge(bare)
        given = words_of(bare)
        if not given or len(given) > _longest(key) + _SPARE_WORDS:
            raise Unreadable(_SHORT_NUDGE)
        terms = _meant_words(task)
        if any(nearly_same_words(words_of(text), given, terms, real_words_too=True) for text in key.accepted):
            # It may be another word, or a phone's correction of the right one.
            raise Unreadable(_SPELLING_NUDGE)
        if any(_holds(given, words_of(accepted)) for accepted in key.accepted):
            return Marking(verdict="wrong_form", feedback=f"That says more than I can mark. {_SHORT_NUDGE}")
        return Marking(verdict="incorrect")

    def fit(self, key: Key, text: str) -> AnswerFit:
        try:
            if _match(key, text, Task()):
                return "certain"
        except Unreadable:
            return "possible"
        bare = bare_answer(text)
        return (
            "possible" if 0 < len(words_of(bare)) <= _longest(key) + _SPARE_WORDS and not is_request(bare) else "none"
        )

    def key_text(self, key: Key) -> str:
        first = self.typed_key(key)
        return first if re.fullmatch(r"\$[^$]+\$", first) else escape(first)

    def typed_key(self, key: Key) -> str:
        return "".join(key.accepted[:1])

    def guess_chance(self, key: Key) -> float:
        return TYPED_GUESS_CHANCE

    def faults(self, key: Key, task: Task) -> list[str]:
        return typed_key_faults(self, key, task)


def _match(key: Key, answer: str, task: Task) -> Marking | None:
    """The marking of the accepted answer or listed mistake that `answer` is. Exact spellings come first."""
    listed = [(text, Marking(verdict="correct")) for text in key.accepted]
    listed += [(mistake.answer, Marking(verdict="incorrect", feedback=mistake.feedback)) for mistake in key.mistakes]
    forms = [words_of(form) for form in peelings(answer)]
    for text, marking in listed:
        if _statements(text) == _statements(answer) or any(same_words(words_of(text), form) for form in forms):
            return marking
    terms = _meant_words(task)
    near = [
        (text, marking)
        for text, marking in listed
        if any(nearly_same_words(words_of(text), form, terms) for form in forms)
    ]
    if len({marking.verdict for _, marking in near}) > 1:
        raise Unreadable(_SPELLING_NUDGE)
    return near[0][1].model_copy(update={"read_as": escape(near[0][0])}) if near else None


def _statements(text: str) -> list[str]:
    """Named values, as in "width = 3, height = 4", come in any order."""
    parts = " ".join(text.split()).split(", ")
    return sorted(parts) if all("=" in part for part in parts) else parts


def _meant_words(task: Task) -> frozenset[str]:
    return _words_in(frozenset(task.terms)) | _words_in(frozenset({task.prompt}))


@lru_cache(maxsize=256)
def _words_in(texts: frozenset[str]) -> frozenset[str]:
    return frozenset(word for text in texts for word in re.findall(r"\w+", text.casefold()))


def _longest(key: Key) -> int:
    return max((len(words_of(accepted)) for accepted in key.accepted), default=1)


def _holds(given: Words, wanted: Words) -> bool:
    # "Co-variance" and "non-linear" are other terms, not the key with something added.
    wordy = all(word.isalnum() and (word in wanted or word not in _PREFIXES) for word in given)
    return wordy and any(given[start : start + len(wanted)] == wanted for start in range(len(given)))
