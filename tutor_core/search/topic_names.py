"""Finds the topic that a message names, in any course, by its title, aliases, skills or number."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor_core.course import Course, Topic
from tutor_core.grading.spelling import dictionary
from tutor_core.search.words import stems

_REQUEST_WORDS = """topic lesson chapter section unit course learn study teach start switch change choose go goal need
    want let test quiz check example practice review exam mean question problem answer solution hint step rule formula
    level score summary progress diagram picture graph chart table video text number value error mistake given one two
    first next last new best basic simple easy long short fair random real time"""
# Words of the request itself. They name a topic only as a whole name, and when nothing else in the message does.
_ASKING = frozenset(stems(_REQUEST_WORDS))
# Everyday uses of words that courses take as terms.
_FIGURES_OF_SPEECH = re.compile(
    r"""\b(?:
        (?:i|you|u|we|they|it|that|this)\ means?
      | meaning\w* | probably | given\ that(?=\ \w) | (?:any|another|a\ second)\ chance
      | (?:sample|normal|standard|regular|average|typical|independent|model|complex|similar)
        \ (?:problem|question|example|exercise|answer|solution|explanation|test|quiz|practice|one)s?
    )\b""",
    re.VERBOSE,
)
_MEAN_AS_A_VERB = re.compile(r"(\bwhat (?:does|do) .{1,60})(?<!the) mean\b")
_NUMBERED = re.compile(r"\b(lesson|topic|chapter|section|unit|module) ?#?(\d{1,3}(?:\.\d{1,3})?)\b")
_QUESTION_OPENER = re.compile(r"(?:what|why|how|when|explain|tell|show|help|is|are|do|does|can)s?\b")
_WORD = re.compile(r"[^\W\d_]+")
_LEAST_SHARE = 0.25
_SHORTEST_RESPELT = 5


@dataclass(frozen=True)
class _Name:
    topic: str
    words: frozenset[str]
    is_title: bool


class TopicNames:
    def __init__(self, course: Course) -> None:
        self._topics = course.topics
        self._titles = {topic.title.casefold(): topic for topic in course.topics.values()}
        self._names_with: dict[str, list[_Name]] = defaultdict(list)
        self._numbers: dict[str, set[str]] = defaultdict(set)
        self._spellings = {word: word for word in _REQUEST_WORDS.split()}
        for topic in course.topics.values():
            for text in (topic.title, topic.id, *topic.aliases, *topic.skills):
                self._learn(topic, text)
        self._spellings_from: dict[str, list[str]] = defaultdict(list)
        for spelling in self._spellings:
            self._spellings_from[spelling[0]].append(spelling)
        self._weight = {
            word: math.log(1 + len(course.topics) / len({name.topic for name in names}))
            for word, names in self._names_with.items()
        }

    def find(self, text: str) -> list[Topic]:
        """The topics that `text` names best: none, one, or several that fit equally."""
        if exact := self._titles.get(text.strip(" .?!").casefold()):
            return [exact]
        if numbered := self._numbered(text):
            return numbered
        words = self._words(text)
        partly_named = {name for word in words - _ASKING for name in self._names_with.get(word, ())}
        # "Teach me the mean" names a topic through a word that could be asking; "test me" does not.
        return self._best(partly_named, words) or self._best(self._wholly_named(words), words)

    def is_mentioned_in(self, text: str) -> bool:
        """Whether `text` holds the whole of some topic's name."""
        return bool(self._wholly_named(self._words(text)))

    def is_bare_name(self, text: str) -> bool:
        """Whether `text` is a topic's name and nothing else."""
        bare = text.strip(" .!").casefold()
        if bare in self._titles or (_NUMBERED.fullmatch(bare) and self._numbered(bare)):
            return True
        words = self._words(bare)
        if not words or "?" in bare or _QUESTION_OPENER.match(bare) or len(bare.split()) > len(words) + 2:
            return False
        names = self._names_with.get(min(words), ())
        return any(words == name.words if words <= _ASKING else words <= name.words for name in names)

    def _learn(self, topic: Topic, text: str) -> None:
        name = _Name(topic.id, frozenset(stems(text)), text == topic.title)
        for word in name.words:
            self._names_with[word].append(name)
        spelt = _WORD.findall(text.casefold())
        self._spellings |= {first + second: f"{first} {second}" for first, second in pairwise(spelt)}
        self._spellings |= {word: word for word in spelt}
        if found := _NUMBERED.match(text.casefold()):
            self._numbers[topic.id].add(found[2])

    def _numbered(self, text: str) -> list[Topic]:
        """By the course's own numbers, where "chapter 2" is 2.1, 2.2 and so on. Without any, by position."""
        found = _NUMBERED.search(text.casefold())
        if not found:
            return []
        if not self._numbers:
            return [topic for place, topic in enumerate(self._topics.values(), 1) if str(place) == found[2]]
        return [
            self._topics[topic]
            for topic, numbers in self._numbers.items()
            if any(found[2] in (number, number.partition(".")[0]) for number in numbers)
        ]

    def _words(self, text: str) -> set[str]:
        literal = _FIGURES_OF_SPEECH.sub(" ", _MEAN_AS_A_VERB.sub(r"\1", " ".join(text.casefold().split())))
        return set(stems(_WORD.sub(lambda found: self._respelt(found[0]), literal)))

    def _wholly_named(self, words: set[str]) -> set[_Name]:
        return {name for word in words for name in self._names_with.get(word, ()) if name.words <= words}

    def _best(self, names: set[_Name], words: set[str]) -> list[Topic]:
        scores: Counter[str] = Counter()
        for name in names:
            shared = name.words & words
            matched = sum(self._weight[word] for word in shared)
            share = matched / sum(self._weight[word] for word in name.words)
            # A whole number on its own is a count, as in "2 examples".
            is_telling = any(not word.isdigit() and word not in _ASKING for word in shared)
            if shared == name.words or (is_telling and share >= _LEAST_SHARE):
                score = round(1000 * (matched * (1 + share) + 0.1 * name.is_title))
                scores[name.topic] = max(scores[name.topic], score)
        top = max(scores.values(), default=0)
        return [topic for topic in self._topics.values() if top and scores[topic.id] == top]

    def _respelt(self, word: str) -> str:
        """Mends a slip, or a missing space as in "zscores". The first letter is trusted: "formal" is not "normal"."""
        if len(word) < _SHORTEST_RESPELT or all(stem in self._names_with or stem in _ASKING for stem in stems(word)):
            return word
        spellings = self._spellings_from.get(word[0], [])
        close = process.extractOne(word, spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
        # A word in its own right is no slip: "person" is not Pearson.
        return word if not close or (close[1] and word in dictionary()) else self._spellings[close[0]]
