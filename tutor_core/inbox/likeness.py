"""Whether two questions ask the same thing. An embedding alone cannot tell: it puts "when" beside "where"."""

import math
import re
import threading
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor_core.grading.spelling import dictionary
from tutor_core.language.encoder import sentence_encoder
from tutor_core.language.entailment import entailment_model
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.search.asking_words import tidy
from tutor_core.search.words import stems

_MOST_CHARACTERS = 400
_MOST_EMBEDDED = 4
_MOST_JUDGED = 2
# Cosines.
_RELATED, _ALIKE = 0.6, 0.8
# A narrower question entails a broader one, so the same question is one that passes both ways.
_ENTAILED = 0.8

_judge_is_ready = threading.Event()

_SYNONYMS = {
    "exam": r"examinations?|exams|(?<=\bthe )tests?(?! (?:stat|of|for))|(?<=\bour )tests?",
    "midterm": r"mid[ -]?terms?(?: exam| test)?",
    "final": r"finals?(?: exam| test)|finals",
    "homework": r"hw|assignments?|problem sets?|psets?|coursework",
    "instructor": r"prof|professors?|teachers?|lecturers?",
    "textbook": r"text ?books?|books?",
    "class": r"lectures?|lessons?",
    "submit": r"(?:hand|turn|send)(?:ed|ing)?(?: it)? in|upload",
    "grade": r"marks?|marked|graded",
    "contact": r"reach|get in touch with|get hold of",
    "resit": r"re-?takes?|re-sit|redo",
    "recorded": r"recordings?",
    "required": r"mandatory|compulsory|obligatory",
    "when is due": r"(?:what|when) is the (?:deadline|due date)(?: for| of)?",
    "due date": r"deadlines?",
    "when are office hours": r"what are (?:the |your )?office hours",
    "how": r"where(?= (?:do|can|should) (?:i|we) submit)",
    "need to": r"(?:have|got|supposed) to|must",
    "when is due the": r"(?:by )?when do (?:i|we) need to submit(?: the)?",
    "teaching assistant": r"tas?",
    "are": r"(?:(?<=when )|(?<=where )|(?<=how ))r(?= \w)",
    "past exam": r"(?:past|old|previous) (?:exam papers?|papers?|exam)",
    "type 1": r"type i",
    "type 2": r"type ii",
}
_SAID_OTHERWISE = [(re.compile(rf"\b(?:{others})\b"), word) for word, others in _SYNONYMS.items()]
_ASKS = {
    "length": r"how long|how much time|duration|length of",
    "amount": r"how (?:many|much)|what (?:percent(?:age)?|fraction)",
    "time": r"when'?s?|(?:what|which)(?: is the)? (?:day|date|time)|date|what time",
    "place": r"where'?s?|(?:what|which) (?:room|building|hall)|location|venue",
    "person": r"who'?s?|whom",
    "reason": r"why|how come",
}
_ASKING = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _ASKS.items()))
# One of these changes the question, however little it moves the embedding.
_DECISIVE = re.compile(
    r"\b(?:\d+(?:\.\d+)?|[b-hj-z]|i{2,3}|iv|midterm|final|resit|mock|quiz|assistant|next|last|previous|late|early|before|after"
    r"|start|end|open|close|not|never|without|today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|min(?:imum)?|max(?:imum)?|upper|lower|left|positive|negative|(?:in|de)crease|(?:in)?dependent)(?=s?\b)"
)
_NUMBERS = {
    name: str(number)
    for names in ("one two three four five six seven eight nine ten", "first second third fourth fifth", "1st 2nd 3rd")
    for number, name in enumerate(names.split(), 1)
}
_EMPTY = frozenset(
    stems(
        """allowed able permitted let may am anyone someone know wondering wonder want wanted
        going gonna happen happening held take taking place scheduled our course remind find out ask question quick
        bring having got go meant define definition term located available possible during been being
        thank thanks sir miss idea kindly curious forgot look put posted"""
    )
)
_MEAN_AS_VERB = re.compile(r"(\bwhat (?:does|do) .*) mean\b|\bmeaning of\b")
_ABOUT_THE_CLASS = re.compile(
    r"\b(?:exam|midterm|the final(?=\W*$)|quiz|homework|syllabus|office hours?|due|textbook|instructor|attendance"
    r"|extra credit|resit|extension|class|grade|submit|calculators?|semester)\b"
)
_IS_IT_A_DUTY = re.compile(
    r"^(?:(?:do|will) (?:i|we|you) need|need to)\b|^(?:is|are)\b.*\b(?:required|necessary|needed)\b"
)
_ARRANGEMENTS = re.compile(
    r"\b(?:(?:when|where|how long|what (?:day|date|time|room)|which (?:day|room))(?:'?s| is| are| will| do| does)"
    r"|what (?:is|will be) (?:on|in)) (?:\w+ ){0,3}"
    r"(?:exam|midterm|final(?=\W*$)|quiz|homework|office hours|syllabus|class)\b"
    r"|\bwhen(?:'?s| is| are) (?!.*review)(?:\w+ ){0,4}due\b"
)
_IS_A_QUESTION = re.compile(r"\?|^(?:wh(?:at|en|ere|o|ich)|how|is|are|can|do|does|will|should)\b")


class _Gist(NamedTuple):
    text: str
    asks: frozenset[str | None]
    decisive: tuple[str, ...]
    terms: dict[str, str]
    """A word for each stem."""


def prepare_judge() -> None:
    """Loads the entailment model, which no student should wait for. Until then, terms have to be the same."""
    with suppress(ModelUnavailable):
        entailment_model()
        _judge_is_ready.set()


def same_question(text: str, others: Collection[str]) -> str | None:
    """The one of `others` whose answer is also the answer to `text`. In doubt, none."""
    asked = _respelled(text, others)
    nearest = [(other, _gist(other)) for other, near in _nearest(asked, others) if near >= _RELATED]
    if same := next((other for other, gist in nearest if _has_same_terms(asked, gist)), None):
        return same
    judged = nearest[:_MOST_JUDGED] if _judge_is_ready.is_set() else []
    return next((other for other, gist in judged if _follows(asked, gist) and _follows(gist, asked)), None)


def most_alike(text: str, others: Collection[str]) -> str | None:
    """Quicker and less strict than `same_question`, for a person to look over."""
    asked = _respelled(text, others)
    for other, near in _nearest(asked, others):
        if near >= _ALIKE or (near >= _RELATED and asked.terms.keys() == _gist(other).terms.keys()):
            return other
    return None


def is_about_the_class(text: str) -> bool:
    """Dates, rules and marks: no course's text has them, and its instructor does."""
    plain = _gist(text).text
    return bool(_ABOUT_THE_CLASS.search(plain) and _IS_A_QUESTION.search(plain))


def asks_for_arrangements(text: str) -> bool:
    """So plainly that no other reading will do: "when is the exam?" is no goal, and no wish to be tested."""
    return bool(_ARRANGEMENTS.search(_gist(text).text))


@lru_cache(maxsize=4096)
def _gist(text: str) -> _Gist:
    plain = tidy(text[:_MOST_CHARACTERS].replace("’", "'"))
    plain = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", plain)
    for others, word in _SAID_OTHERWISE:
        plain = others.sub(word, plain)
    rest = re.sub(r"n't\b", " not", re.sub(r"\bi (?:don't|do not) (?:know|get|understand)\b", " ", plain))
    rest = _MEAN_AS_VERB.sub(r"\1", rest)
    rest = re.sub(r"'\w+", " ", _ASKING.sub(" ", rest))
    words = [_NUMBERS.get(word, word) for word in re.findall(r"\d+(?:\.\d+)+|[^\W_]+", rest)]
    asks = frozenset(found.lastgroup for found in _ASKING.finditer(plain))
    return _Gist(
        text=plain,
        asks=asks or frozenset(["duty"] if _IS_IT_A_DUTY.search(plain) else []),
        decisive=tuple(_DECISIVE.findall(" ".join(words))),
        terms={stem: word for word in words for stem in stems(word) if stem not in _EMPTY},
    )


def _respelled(text: str, others: Collection[str]) -> _Gist:
    """With each non-word that is one slip from an everyday word of `others` put right."""
    asked = _gist(text)
    theirs = {word for other in others for word in _gist(other).terms.values()}
    plain = asked.text
    for word in asked.terms.values():
        if len(word) > 3 and word not in theirs:
            near = process.extractOne(word, theirs, scorer=OSA.distance, score_cutoff=1)
            if near and sentence_encoder().knows_word(near[0]) and word not in dictionary():
                plain = plain.replace(word, near[0])
    return asked if plain == asked.text else _gist(plain)


def _nearest(asked: _Gist, others: Collection[str]) -> list[tuple[str, float]]:
    """With their cosines. Only the few that share most terms are embedded."""
    overlaps = {}
    for other in others:
        gist = _gist(other)
        if gist.text == asked.text:
            return [(other, 1.0)]
        if (gist.asks, gist.decisive) == (asked.asks, asked.decisive) and gist.terms and asked.terms:
            overlaps[other] = len(gist.terms.keys() & asked.terms.keys()) / len(gist.terms | asked.terms)
    likely = sorted(overlaps, key=overlaps.__getitem__, reverse=True)[:_MOST_EMBEDDED]
    return sorted(((other, _cosine(asked.text, _gist(other).text)) for other in likely), key=lambda pair: -pair[1])


def _has_same_terms(first: _Gist, second: _Gist) -> bool:
    """In another order they may ask the opposite, so that is left to the judge, but for "the deadline for X"."""
    return [stem for stem in first.terms if stem != "due"] == [stem for stem in second.terms if stem != "due"] and (
        first.terms.keys() == second.terms.keys()
    )


def _follows(premise: _Gist, hypothesis: _Gist) -> bool:
    return math.exp(entailment_model().infer(premise.text, hypothesis.text).entailment) >= _ENTAILED


def _cosine(first: str, second: str) -> float:
    return float(_vector(first) @ _vector(second))


@lru_cache(maxsize=2048)
def _vector(text: str) -> NDArray[np.float32]:
    return np.asarray(sentence_encoder().encode([text])[0])
