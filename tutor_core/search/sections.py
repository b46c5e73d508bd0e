"""Which topic a question belongs to. One passage may only mention a subject; a whole topic shows that it teaches it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tutor_core.search.asking_words import CHATTER
from tutor_core.search.keywords import KeywordIndex
from tutor_core.search.passages import Passage
from tutor_core.search.query import Query
from tutor_core.search.words import pairs, stems

# Log-odds, fitted on the development cases.
_ALL_PASSAGES, _BEST_PASSAGE, _HEADING, _KEYWORDS, _PHRASES = 0.6, 0.9, 4, 5, 1.5
# In a long text, a word's tenth use still says something.
_SATURATION, _LENGTH_PENALTY = 4, 0.75


def headings_of(passages: Sequence[Passage]) -> list[tuple[str, str]]:
    """Each title and heading, after the id of its topic."""
    return list(dict.fromkeys((p.topic.id, name) for p in passages for name in (p.topic.title, p.heading) if name))


class SectionIndex:
    def __init__(self, passages: Sequence[Passage], heading_vectors: NDArray[np.float32]) -> None:
        """`heading_vectors` has a row for each of `headings_of(passages)`."""
        topics = {passage.topic.id: passage.topic for passage in passages}
        numbers = {topic: number for number, topic in enumerate(topics)}
        self._owners = np.array([numbers[passage.topic.id] for passage in passages])
        heading_owners = np.array([numbers[topic] for topic, _ in headings_of(passages)])
        self._members = [np.flatnonzero(self._owners == number) for number in numbers.values()]
        self._headings = [heading_vectors[heading_owners == number] for number in numbers.values()]
        words = [stems(" ".join([topic.title, *topic.aliases])) for topic in topics.values()]
        for passage, owner in zip(passages, self._owners, strict=True):
            words[owner] += stems(passage.plain)
        self._keywords = KeywordIndex(words, _SATURATION, _LENGTH_PENALTY)
        self._phrases = KeywordIndex([pairs(each) for each in words])

    def scores(self, query: Query, vector: NDArray[np.float32], matches: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each passage, its topic's score: 0 for the best topic, and less for the rest.

        `vector` is the question's embedding, and `matches` says how well each passage matches the whole message.
        """
        asked, typed = stems(query.text), stems(query.message or query.text)
        scores = _KEYWORDS * self._keywords.scores(set(asked) - CHATTER) / self._perfect(asked)
        scores += _PHRASES * self._phrases.scores(pairs(typed)) / self._perfect(typed)
        for number, members in enumerate(self._members):
            own = matches[members]
            scores[number] += _ALL_PASSAGES * np.logaddexp.reduce(own) + _BEST_PASSAGE * own.max()
            scores[number] += _HEADING * (self._headings[number] @ vector).max()
        return np.asarray(scores[self._owners] - scores.max(), np.float32)

    def _perfect(self, words: list[str]) -> float:
        return max(sum(self._keywords.rarity(word) for word in set(words) - CHATTER if word in self._keywords), 1)
