"""Keyword search (BM25) over the paragraphs of a course's materials."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from tutor_core.course import Course, Material, Topic
from tutor_core.course.media import without_media
from tutor_core.search.words import stems

_SATURATION, _LENGTH_PENALTY = 1.2, 0.5
_LEAST_SHARE_MATCHED = 0.6


@dataclass(frozen=True)
class Passage:
    topic: Topic
    material: Material
    text: str


class PassageIndex:
    def __init__(self, course: Course) -> None:
        self._passages = [
            Passage(topic, material, paragraph.strip())
            for topic in course.topics.values()
            for material in topic.materials
            if material.question is None
            for paragraph in without_media(material.text).split("\n\n")
            if len(paragraph.split()) > 5
        ]
        # A term in bold is being defined, so it counts three times.
        bags = [
            Counter(stems(" ".join([p.material.title, p.text, *p.text.split("**")[1::2] * 2]))) for p in self._passages
        ]
        average = sum(bag.total() for bag in bags) / max(len(bags), 1)
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        for index, bag in enumerate(bags):
            damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * bag.total() / average)
            for word, count in bag.items():
                self._postings[word][index] = count / (count + damping)

    def best(self, question: str) -> Passage | None:
        postings = [self._postings.get(word, {}) for word in set(stems(question))]
        rarities = [math.log(1 + len(self._passages) / (len(posting) + 1)) for posting in postings]
        scores: dict[int, float] = defaultdict(float)
        matched: dict[int, float] = defaultdict(float)
        for posting, rarity in zip(postings, rarities, strict=True):
            for index, weight in posting.items():
                scores[index] += rarity * weight
                matched[index] += rarity
        enough = [index for index in scores if matched[index] >= _LEAST_SHARE_MATCHED * sum(rarities)]
        return self._passages[max(enough, key=scores.__getitem__)] if enough else None
