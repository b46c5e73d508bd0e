"""Turns what a student typed into the question that they are asking."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from tutor_core.search.asking_words import name_words, subject_stems
from tutor_core.search.words import stems

Wish = Literal["definition", "reason", "method", "formula", "fact"]

_MOST_WORDS, _MOST_CLAUSES, _LONGEST_NAME = 40, 5, 5
_CLAUSE_END = re.compile(r"[.?!,;:]+(?:\s+|$)|\s[-–—]\s|\s(?=(?:but|and|so|like) (?:i|what|how|why)\b)")
_ASKS = re.compile(
    r"\b(?:what|how|why|which|who|where)\b"
    r"|^(?:(?:and|but|so|like) )?(?:if|when|(?:is|are|do|does|did)(?:n't)?|can|should|will)\b"
    r"|\b(?:when )?(?:do|can|should) (?:i|you|we)\b"
)
_REQUEST = re.compile(
    r"^(?:(?:can|could|would) (?:you|someone|anyone) )?(?:explain|define|describe|tell me|remind me|help me)"
    r"(?: to me| about| with| understand)?\b|^(?:do you know|what about|how about)\b"
)
_PRONOUN = re.compile(r"\b(?:it|its|that|this|they|them|their|those|these)\b(?: one)?")
_EMPTY_PRONOUN = re.compile(r"\b(?:it (?:mean|true|possible|called) (?:that|when|if|to|for|by)|it \w+ to)\b")
_BESIDE_THE_COURSE = re.compile(r"\b(?:are|were) you\b|\b(?:on|for) the (?:exam|test|quiz|final|midterm)$")
_AND = re.compile(r" (?:versus|and|or|than|different (?:from|to)|instead of|same as) ")
# "One" is mostly small talk, but not in "one tailed".
_COUNTED = re.compile(r"one \w+ed\b")
_SETTING = re.compile(r" (?:on|in) .*")
_ASKS_FOR_MORE = re.compile(
    r"\b(?:why|how come|how so|more|you mean|meaning|elaborate|the (?:formula|steps|reason|point|difference))\b"
    r"|^\w{0,8}$"
)
_WISHES: dict[Wish, str] = {
    "reason": r"\b(?:why|how come|reason)\b",
    "formula": r"\b(?:formula|equation for|calculated?|computed?)\b",
    "method": r"\bhow (?:to|(?:do|can|would|should) (?:i|you|we))\b|\bsteps\b",
    "definition": r"^(?:what|who) (?:is|are|was|were|does .* mean)\b|\b(?:meaning|definition) of\b"
    r"|\bversus\b|\bdifferen(?:ce between|t from)\b|^what .* (?:is|are|means?)$",
}


@dataclass(frozen=True)
class Query:
    text: str
    message: str = ""
    """All that was typed, if the question was cut out of it. The story around a question often names its subject."""

    @property
    def typed(self) -> str:
        return self.message or self.text

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of the words that name its subject."""
        return frozenset(subject_stems(self.text))

    @cached_property
    def words(self) -> frozenset[str]:
        return name_words(self.text)

    @cached_property
    def names(self) -> list[str]:
        """The things asked about: two in "the mean versus the median", one in "the whiskers on a box plot"."""
        sides = _AND.split(self.subject) if self.compares else [self.subject]
        return [name for side in sides if (name := _subject_in(_SETTING.sub("", side)))]

    @property
    def compares(self) -> bool:
        return bool(_AND.search(self.subject))

    @cached_property
    def wish(self) -> Wish:
        return next((wish for wish, cue in _WISHES.items() if re.search(cue, self.text)), "fact")

    @cached_property
    def subject(self) -> str:
        return _subject_in(self.text)

    @property
    def is_follow_up(self) -> bool:
        """It names no subject, or points to one before saying anything else: "can it be negative?"."""
        pronoun = _PRONOUN.search(self.text)
        if not self.stems:
            return bool(pronoun or _ASKS_FOR_MORE.search(self.text))
        if pronoun is None or _EMPTY_PRONOUN.search(self.text):
            return False
        is_determiner = pronoun[0] in ("that", "this", "those", "these") and re.match(
            r"what (?:is|are) \w+ (?!used|called|for|in|when)", self.text
        )
        return len(self.stems) <= 2 and not is_determiner and not subject_stems(self.text[: pronoun.start()])

    @property
    def is_beside_the_course(self) -> bool:
        """About the tutor or the exam, which no passage answers even if one shares its words."""
        return len(self.stems) <= 1 and bool(_BESIDE_THE_COURSE.search(self.text))

    def about(self, subject: str) -> "Query":
        """With the subject that it leaves unsaid."""
        text, replaced = _PRONOUN.subn(lambda _: subject, self.text, count=1)
        return Query(text if replaced else f"{text} {subject}".strip())


def read_query(
    tidied: str, fit: Callable[[str], float] = lambda _: 0, is_strange: Callable[[str], bool] = lambda _: False
) -> Query:
    """Keeps the clauses that ask, and of the others only the words that name something.

    `fit` says how close a text comes to the course, and `is_strange` whether the course lacks most of its words.
    """
    clauses = [_REQUEST.sub("", clause.strip()).strip() for clause in _CLAUSE_END.split(tidied)]
    named, asked = [], []
    for clause in filter(None, clauses):
        asks = _ASKS.search(clause)
        if asks and subject_stems(clause):
            named.append(clause if subject_stems(clause[: asks.start()]) else clause[asks.start() :])
        elif asks:
            asked.append(clause[asks.start() :])
        elif subject := _subject_in(clause):
            named.append(clause if len(clause.split()) <= _LONGEST_NAME else subject)
    named = _without_small_talk(named[-_MOST_CLAUSES:], fit, is_strange)
    text = " ".join(", ".join(named).split()[-_MOST_WORDS:])
    if not text:
        return Query(asked[-1] if asked else " ".join(" ".join(clauses).split()[-_MOST_WORDS:]))
    if _ASKS.search(text):
        return Query(text)
    if len(text.split()) > _LONGEST_NAME or "versus" in text:
        return Query(", ".join([text, *asked[-1:]]))
    return Query(asked[-1] if asked else "what is").about(text)


def _without_small_talk(
    clauses: list[str], fit: Callable[[str], float], is_strange: Callable[[str], bool]
) -> list[str]:
    """A statement goes if the message fits the course better without it, as "I have a test on Friday" does."""
    kept, fit = clauses, cache(fit)
    for clause in clauses:
        others = [other for other in kept if other != clause]
        whole, rest = ", ".join(kept), ", ".join(others)
        if not others or _ASKS.search(clause):
            continue
        # "We did logarithms, how do I use them" would become another question.
        holds_the_subject = Query(rest).is_follow_up or (
            is_strange(whole) and not is_strange(rest) and len(Query(rest).stems) < 2
        )
        if not holds_the_subject and fit(rest) > fit(whole):
            kept = others
    return kept


def _subject_in(clause: str) -> str:
    """From the first word that names something to the last."""
    words, wanted = clause.split(), set(subject_stems(clause))
    telling = [place for place, word in enumerate(words) if wanted.intersection(stems(word))]
    if not telling:
        return ""
    is_counted = telling[0] > 0 and bool(_COUNTED.match(" ".join(words[telling[0] - 1 :])))
    return " ".join(words[telling[0] - is_counted : telling[-1] + 1])
