"""Questions whose answer is a word or a short phrase."""

import math
import re
from functools import lru_cache

from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.literals import fits_pattern, is_code, pieces_of, same_literal
from tutor_core.grading.marker import TYPED_GUESS_CHANCE, Task, Unreadable, credited, typed_key_faults
from tutor_core.grading.phrasing import bare_answer, is_question, is_request, peelings, refuse_denial, refuse_hedge
from tutor_core.grading.spelling import Words, dictionary, nearly_same_words, same_words, words_of
from tutor_core.markup import escape

# How many words more than the longest key an answer may have and still be a term, not a sentence.
_SPARE_WORDS = 4
_MOST_NOUNS = 3
_PREFIXES = ("co", "non", "in", "un", "anti", "semi", "bi", "multi")
_MEANS = re.compile(r"(?:by(?: means of| using)?|through|via|using|during) ", re.IGNORECASE)
_PLACE = re.compile(r"(?:in|inside|within|at|on) ", re.IGNORECASE)
_ASKS_FOR_A_PLACE = re.compile(r"\b(?:where|when|(?:in|at|on) (?:which|what))\b", re.IGNORECASE)
_EXACT_WORDING = re.compile(r"_\\?_|\[\[|\.\.\.|…|\b(?:translate|preposition|english|word for)\b", re.IGNORECASE)
# The noun of which the question wants a kind. Other words of the prompt make other terms: "carbon dioxide".
_ASKED_FOR = re.compile(
    r"\b(?:(?:kind|type|sort|form|class)s? of|what do (?:we|you) call(?: two| an?| the)?"
    r"|(?:which|what)(?! (?:kind|type|sort|form|class)s? of| do )) (\w+)(?![\w'’-])"
    r"|(?:^|\b(?:such|these|the) )(?:two )?(\w+s) (?:are|that|which|whose)\b|_ (\w+)",
    re.IGNORECASE,
)
_SPELLING_NUDGE = "I can't tell which word you mean. Check the spelling."
_SHORT_NUDGE = "Send just the word or short phrase."


class TextMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        if marking := _match(key, answer, task) or _match_pattern(key, answer, to_mistakes=False):
            return marking
        bare = bare_answer(answer)
        _refuse_evasion(key, bare)
        if not any(_is_literal(key, text) for text in key.accepted):
            for term in _reframed(bare, task.prompt):
                if marking := _match(key, term, task):
                    return marking
        if marking := _match_ratio(key, bare):
            return marking
        given = words_of(bare)
        if not (given or any(map(is_code, key.accepted))) or len(given) > _longest(key) + _SPARE_WORDS:
            raise Unreadable(_SHORT_NUDGE)
        terms = _meant_words(task)
        wanted = [words_of(text) for text in key.accepted if not _is_literal(key, text)]
        if any(nearly_same_words(words, given, terms, real_words_too=True) for words in wanted):
            # It may be another word, or a phone's correction of the right one.
            raise Unreadable(_SPELLING_NUDGE)
        if any(_holds(given, words) for words in wanted):
            return Marking(verdict="wrong_form", feedback=f"That says more than I can mark. {_SHORT_NUDGE}")
        if key.case_sensitive and (recased := _match(key.but(case_sensitive=False), answer, task)):
            return _miscased(key, bare) if recased.verdict == "correct" else Marking(verdict="incorrect")
        return _match_pattern(key, answer, to_mistakes=True) or Marking(verdict="incorrect")

    def fit(self, key: Key, text: str) -> AnswerFit:
        bare = bare_answer(text)
        try:
            if _match(key.but(case_sensitive=False), text, Task()):
                return "certain"
            if _match_pattern(key, text, to_mistakes=False):
                is_aside = is_request(bare) or is_question(bare)
                return "possible" if is_aside and not any(map(is_request, key.accepted)) else "certain"
        except Unreadable:
            return "possible"
        is_term = len(words_of(bare)) <= _longest(key) + _SPARE_WORDS and not is_request(bare)
        return "possible" if is_term and (words_of(bare) or any(map(is_code, key.accepted))) else "none"

    def key_text(self, key: Key) -> str:
        first = self.typed_key(key)
        return first if re.fullmatch(r"\$[^$]+\$", first) else escape(first)

    def typed_key(self, key: Key) -> str:
        if not key.wildcards:
            return "".join(key.accepted[:1])
        plainest = min(key.accepted, key=lambda text: len(pieces_of(text)) > 1, default="")
        return "…".join(filter(None, pieces_of(plainest))).strip()

    def guess_chance(self, key: Key) -> float:
        return TYPED_GUESS_CHANCE

    def faults(self, key: Key, task: Task) -> list[str]:
        if key.wildcards and not all("".join(pieces_of(text)).strip() for text in key.accepted):
            return ["An answer that is only * would accept anything."]
        # A pattern that catches wrong answers is tried last, so it may cover the right ones too.
        mistakes = tuple(mistake for mistake in key.mistakes if not _is_pattern(key, mistake.answer))
        return typed_key_faults(self, key.but(mistakes=mistakes), task)


def _listed(key: Key) -> list[tuple[str, Marking]]:
    """An alternative that repeats an answer gives it its feedback, so the right ones come first."""
    listed = [(each.answer, credited(each.credit, each.feedback)) for each in key.alternatives]
    listed += [(text, credited(1)) for text in key.accepted]
    listed += [(mistake.answer, credited(0, mistake.feedback)) for mistake in key.mistakes]
    return sorted(listed, key=lambda entry: (entry[1].verdict != "correct", -entry[1].credit))


def _match(key: Key, answer: str, task: Task) -> Marking | None:
    """The marking of the listed answer that `answer` is. The closest spelling comes first."""
    listed = [
        (pieces_of(text)[0] if key.wildcards else text, marking)
        for text, marking in _listed(key)
        if not _is_pattern(key, text)
    ]
    typed = peelings(answer)
    for form in typed:
        for text, marking in listed:
            if same_literal(text, form, case_sensitive=key.case_sensitive):
                return marking
    listed = [(text, marking) for text, marking in listed if not _is_literal(key, text)]
    forms = [words_of(form) for form in typed]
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
    return near[0][1].but(read_as=escape(near[0][0])) if near else None


def _match_ratio(key: Key, answer: str) -> Marking | None:
    """For a ratio such as 2:3, which may be typed "2 to 3", or left as 4:6. A time such as 2:30 has no multiples."""
    given = _ratio(answer)
    for wanted in filter(None, map(_ratio, key.accepted)):
        if given == wanted:
            return credited(1)
        if given and math.gcd(*wanted) == 1 and [part // math.gcd(*given) for part in given] == wanted:
            return Marking(verdict="wrong_form", feedback="That is the same ratio, but not in its simplest form yet.")
    return None


def _ratio(text: str) -> list[int]:
    is_ratio = re.fullmatch(r"[1-9]\d{0,8}(?:(?: ?: ?| to )[1-9]\d{0,8})+", text)
    return [int(part) for part in re.findall(r"\d+", text)] if is_ratio else []


def _reframed(answer: str, prompt: str) -> list[str]:
    """`answer` without the words that only fit it to the question ("by mitosis"), or with the noun that it implies."""
    forms = [answer]
    if (short := re.fullmatch(r"([^()]+) \(([a-zA-Z.]+)\)", answer)) and short[2].replace(
        ".", ""
    ).casefold() == "".join(word[0] for word in words_of(short[1])):
        forms.append(short[1])
    # In a blank or a translation, the little words may be what is tested.
    if not _EXACT_WORDING.search(prompt):
        lead = _MEANS.match(answer) or (_PLACE.match(answer) if _ASKS_FOR_A_PLACE.search(prompt) else None)
        # "in dependent" is a slip for another word.
        if lead and answer.replace(" ", "").casefold() not in dictionary():
            forms.append(answer[lead.end() :])
    term, _, noun = forms[-1].rpartition(" ")
    asked = [found.casefold() for groups in _ASKED_FOR.findall(prompt) for found in groups if found]
    if term and noun.casefold().removesuffix("s") in {word.removesuffix("s") for word in asked}:
        return [*forms[1:], term]
    return [*forms[1:], *(f"{forms[-1]} {word}" for word in asked[-_MOST_NOUNS:])]


def _match_pattern(key: Key, answer: str, *, to_mistakes: bool) -> Marking | None:
    for text, marking in _listed(key):
        if _is_pattern(key, text) and (marking.verdict == "incorrect") == to_mistakes:
            for form in reversed(peelings(answer)):
                if fits_pattern(text, form, case_sensitive=key.case_sensitive):
                    _refuse_evasion(key, form)
                    return marking
    return None


def _is_pattern(key: Key, text: str) -> bool:
    return key.wildcards and len(pieces_of(text)) > 1


def _is_literal(key: Key, text: str) -> bool:
    """Whether every character counts, so that no slip is forgiven."""
    return key.case_sensitive or is_code(text) or _is_pattern(key, text)


def _refuse_evasion(key: Key, text: str) -> None:
    """Where a listed answer is itself "not …" or "either … or", such words are an attempt like any other."""
    for refuse in (refuse_denial, refuse_hedge):
        try:
            for listed, marking in _listed(key):
                if marking.verdict != "incorrect":
                    refuse(listed)
        except Unreadable:
            continue
        refuse(text)


def _miscased(key: Key, answer: str) -> Marking:
    # A phone capitalises the first letter by itself.
    if any(same_literal(text, answer[:1].lower() + answer[1:], case_sensitive=True) for text in key.accepted):
        return Marking(verdict="wrong_form", feedback="Capitals matter here. Check the first letter.")
    return _match_pattern(key, answer, to_mistakes=True) or credited(0, "Capitals matter here.")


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
    return bool(wanted) and wordy and any(given[start : start + len(wanted)] == wanted for start in range(len(given)))
