"""How much each question is about each topic, by MiniLM and by the words that they share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tutor_core.course.media import without_media
from tutor_core.course.topic_reader import read_sections
from tutor_core.grading import Key
from tutor_core.importers.draft import QuestionDraft, TopicDraft
from tutor_core.importers.progress import Track
from tutor_core.language.encoder import sentence_encoder
from tutor_core.search.keywords import KeywordIndex
from tutor_core.search.prose import plain
from tutor_core.search.words import pairs, stems

_WINDOW_WORDS = 90
_KEYWORDS, _PHRASES = 0.25, 0.15
# MiniLM knows English alone, and finds any two texts in another language alike.
_ENGLISH_SHARE, _TRUST_IN_OTHER_LANGUAGES = 0.5, 0.2
_SATURATION, _LENGTH_PENALTY = 4, 0.75


@dataclass(frozen=True)
class Likeness:
    """For one question."""

    # By topic, for choosing among them.
    scores: NDArray[np.float32]
    # By topic, for telling whether it is about any: the cosine to its nearest passage, and the share of its words.
    cosines: NDArray[np.float32]
    shared: NDArray[np.float32]


def likenesses(questions: Sequence[QuestionDraft], topics: Sequence[TopicDraft], track: Track) -> list[Likeness]:
    """Raises ModelUnavailable."""
    encoder = sentence_encoder()
    windows = [_windows(topic) for topic in topics]
    texts = list(chain.from_iterable(windows))
    vectors = np.array([encoder.encode([text])[0] for text in track(texts, "Reading the notes")])
    starts = np.cumsum([0, *map(len, windows)])[:-1]
    centres = np.add.reduceat(vectors, starts)
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    words = [stems(" ".join(each)) for each in windows]
    keywords = KeywordIndex(words, _SATURATION, _LENGTH_PENALTY)
    phrases = KeywordIndex([pairs(each) for each in words])
    found = []
    for question in track(questions, "Placing questions"):
        text = gist(question)
        vector, asked = encoder.encode([text])[0], [word for word in stems(text) if not word[0].isdigit()]
        nearest = np.maximum.reduceat(vectors @ vector, starts)
        perfect = max(sum(keywords.rarity(word) for word in set(asked)), 1)
        shared = keywords.scores(asked) / perfect
        known = [encoder.knows_word(word) for word in re.findall(r"[^\W\d_]{3,}", text.lower())]
        trust = 1 if sum(known) >= _ENGLISH_SHARE * len(known) else _TRUST_IN_OTHER_LANGUAGES
        scores = trust * (nearest + centres @ vector) / 2 + _KEYWORDS * shared
        scores += _PHRASES * phrases.scores(pairs(asked)) / perfect
        found.append(Likeness(scores, nearest, shared))
    return found


def gist(question: QuestionDraft) -> str:
    """What it asks and its right answer. Wrong options are often from other topics, so they are left out."""
    text = " ".join([question.task.prompt, *_right_answers(question.task.key), question.solution])
    return plain(without_media(text))


def _right_answers(key: Key) -> list[str]:
    options = [option.text for option in key.options if option.correct and key.type != "true_false"]
    matched = [side for pair in key.pairs for side in (pair.left, pair.right)]
    return [*options, *key.accepted[:1], *matched, *(text for gap in key.gaps for text in _right_answers(gap))]


def _windows(topic: TopicDraft) -> list[str]:
    """A topic without notes is known by its title and its questions."""
    windows = [", ".join([topic.title, *topic.aliases])]
    for section in read_sections(topic.text):
        words = plain(without_media(section.fields["text"])).split()
        cuts = np.array_split(np.array(words, object), len(words) // _WINDOW_WORDS + 1)
        windows += [f"{plain(section.fields['title'])}: {' '.join(cut)}" for cut in cuts]
    return windows if topic.text else [*windows, *map(gist, topic.questions)]
