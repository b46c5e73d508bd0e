"""Finds the topic that a message names, in any course, by its title, aliases and skills."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor_core.course import Course, Topic
from tutor_core.search.words import stems

# Words of the request itself. They name a topic only when nothing else in the message does.
_ASKING = frozenset(
    stems(
        "topic lesson chapter learn study teach start switch go goal need want test quiz example practice review "
        "exam mean"
    )
)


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
        for topic in course.topics.values():
            for text in (topic.title, topic.id, *topic.aliases, *topic.skills):
                name = _Name(topic.id, frozenset(stems(text)), text == topic.title)
                for word in name.words:
                    self._names_with[word].append(name)
        self._vocabulary = list(self._names_with)
        self._weight = {
            word: math.log(1 + len(course.topics) / len({name.topic for name in names}))
            for word, names in self._names_with.items()
        }

    def find(self, text: str) -> list[Topic]:
        """The topics that `text` names best: none, one, or several that fit equally."""
        if exact := self._titles.get(text.strip(" .?!").casefold()):
            return [exact]
        words = set(map(self._respelt, stems(text)))
        telling = words - _ASKING
        candidates = {name for word in telling for name in self._names_with.get(word, ())}
        if candidates:
            return self._best(candidates, words)
        # "Teach me the mean" names a topic through a word that could be asking; "test me" does not.
        whole = {name for word in words for name in self._names_with.get(word, ()) if name.words <= words}
        return self._best(whole, words)

    def is_bare_name(self, text: str) -> bool:
        words = set(map(self._respelt, stems(text)))
        is_one_phrase = len(text.split()) <= len(words) + 2 and not text.casefold().startswith(_QUESTION_OPENERS)
        names = self._names_with.get(min(words), ()) if words else ()
        is_name = any(words <= name.words for name in names) and not words <= _ASKING
        return text.strip(" .!").casefold() in self._titles or (is_one_phrase and is_name and "?" not in text)

    def _best(self, names: set[_Name], words: set[str]) -> list[Topic]:
        scores: Counter[str] = Counter()
        for name in names:
            matched = sum(self._weight[word] for word in name.words & words)
            share = matched / sum(self._weight[word] for word in name.words)
            score = round(1000 * (matched * (1 + share) + 0.1 * name.is_title))
            scores[name.topic] = max(scores[name.topic], score if share >= 0.25 else 0)
        top = max(scores.values(), default=0)
        return [topic for topic in self._topics.values() if top and scores[topic.id] == top]

    def _respelt(self, word: str) -> str:
        if word in self._names_with or word in _ASKING or len(word) < 6:
            return word
        close = process.extractOne(word, self._vocabulary, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
        return close[0] if close else word


_QUESTION_OPENERS = ("what", "why", "how", "when", "explain", "tell", "show", "is ", "are ", "do ", "can ")
