"""Which topic a question belongs to. One passage may only mention a subject; a whole topic shows that it teaches it."""

from collections.abc import Sequence

import numpy as np

from tutor_core.search.asking_words import CHATTER
from tutor_core.search.keywords import KeywordIndex
from tutor_core.search.matching import SIMILARITY, Matches, Scores
from tutor_core.search.passages import Passage
from tutor_core.search.words import pairs, stems

# In a long text, a word's tenth use still says something.
_SATURATION, _LENGTH_PENALTY = 4, 0.75


class SectionIndex:
    def __init__(self, passages: Sequence[Passage]) -> None:
        """A topic's passages must follow one another."""
        self.topics = list({passage.topic.id: passage.topic for passage in passages}.values())
        numbers = {topic.id: number for number, topic in enumerate(self.topics)}
        self.owners = np.array([numbers[passage.topic.id] for passage in passages])
        self._starts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        words = [stems(" ".join([topic.title, *topic.aliases])) for topic in self.topics]
        terms: list[list[str]] = [[] for _ in self.topics]
        for passage, owner in zip(passages, self.owners, strict=True):
            words[owner] += stems(passage.plain)
            terms[owner] += stems(" ".join(word for term in passage.terms for word in term))
        self._keywords = KeywordIndex(words, _SATURATION, _LENGTH_PENALTY)
        self._phrases, self._terms = KeywordIndex([pairs(each) for each in words]), KeywordIndex(terms)

    def features(self, message: str, typed: Matches, asked: Matches) -> dict[str, Scores]:
        """A value for each topic. `typed` are the matches of the whole message, and `asked` those of its question."""
        words = stems(message)
        telling = set(words) - CHATTER
        perfect = max(sum(self._keywords.rarity(word) for word in telling if word in self._keywords), 1)
        return {
            "all_passages": np.logaddexp.reduceat(typed.blend, self._starts),
            "all_by_meaning": np.logaddexp.reduceat(SIMILARITY * typed.similarity, self._starts),
            "best_passage": np.maximum.reduceat(typed.blend, self._starts),
            "best_for_question": np.maximum.reduceat(asked.blend, self._starts),
            "heading": np.maximum.reduceat(asked.heading, self._starts),
            "keywords": np.sqrt(self._keywords.scores(telling)),
            "phrases": self._phrases.scores(pairs(words)) / perfect,
            "terms": self._terms.scores(telling) / perfect,
            "length": np.log(np.bincount(self.owners), dtype=np.float32),
        }
