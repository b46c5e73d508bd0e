"""Gives each question its topic: the one that its category names, the one that it is about, or a new one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from tutor_core.importers.draft import Names, QuestionDraft, TopicDraft
from tutor_core.importers.joining.likeness import Likeness, likenesses
from tutor_core.importers.joining.titles import name_keys, title_of_file
from tutor_core.importers.joining.vetting import Entry
from tutor_core.importers.progress import Track

# Keeps a topic's file of questions well within the size that a course may have.
MAX_TOPIC_QUESTIONS = 2_000
# Cosines. A question is given the benefit of the doubt where most of its category is about the notes.
_NEAR, _NEAR_IN_COMPANY, _NEAR_AMONG_STRANGERS = 0.42, 0.28, 0.58
_COMPANY, _SHARED_WORDS = 0.6, 0.06
# How much a category's other questions sway each one's topic.
_SWAY = 1.0
_CLEAR_LEAD = 0.03

_Category = tuple[str, ...]


def placed(entries: Sequence[Entry], topics: Sequence[TopicDraft], track: Track) -> list[TopicDraft]:
    """`topics` with their new questions, and then a topic for each category that is about none of them."""
    names = _Names(topics)
    added: dict[int, list[QuestionDraft]] = defaultdict(list)
    unnamed: dict[_Category, list[Entry]] = defaultdict(list)
    for entry in entries:
        if (number := names.topic_of(entry)) is None:
            unnamed[entry.category].append(entry)
        else:
            added[number].append(entry.draft)
    strays = {category: [entry.draft for entry in group] for category, group in unnamed.items()}
    if topics and strays:
        found = iter(likenesses([draft for group in strays.values() for draft in group], topics, track))
        for category, group in list(strays.items()):
            strays[category] = []
            for draft, (number, guess) in zip(group, _choices([next(found) for _ in group], topics), strict=True):
                (strays[category] if number is None else added[number]).append(replace(draft, guess=guess))
    filled = [replace(topic, questions=(*topic.questions, *added[number])) for number, topic in enumerate(topics)]
    return [*filled, *_new_topics({name: group for name, group in strays.items() if group}, topics)]


class _Names:
    """Finds a topic by name: "Week 3" names "Week 3: Cells", and so does the file `week3.gift` beside `week3.pdf`."""

    def __init__(self, topics: Sequence[TopicDraft]) -> None:
        self._topics: dict[str, set[int]] = defaultdict(set)
        for number, topic in enumerate(topics):
            for name in (topic.title, *topic.aliases, *map(title_of_file, topic.files)):
                for key in name_keys(name):
                    self._topics[key].add(number)

    def topic_of(self, entry: Entry) -> int | None:
        names = [*reversed(entry.category)]
        if not entry.is_categorised:
            names.append(title_of_file(PurePosixPath(entry.draft.file).name))
        # A name that says what it is about is not matched by its number alone.
        named = (self._topics.get(key, set()) for name in names for key in name_keys(name)[:2])
        return next((min(numbers) for numbers in named if len(numbers) == 1), None)


def _choices(group: Sequence[Likeness], topics: Sequence[TopicDraft]) -> Iterator[tuple[int | None, str]]:
    """For each question of one category, its topic and the reason."""
    company = np.mean([each.scores for each in group], axis=0)
    votes = Counter(int(each.scores.argmax()) for each in group)
    # A final exam is about everything, and then says nothing about any one question.
    agreement = (max(votes.values()) - 1) / len(group)
    is_about_the_notes = np.mean([_is_near(each, _NEAR).any() for each in group]) >= _COMPANY
    for each in group:
        scores = each.scores + _SWAY * agreement * company
        best, *others = np.argsort(-scores, kind="stable").tolist()
        fits = each.cosines >= _NEAR_IN_COMPANY if is_about_the_notes else _is_near(each, _NEAR_AMONG_STRANGERS)
        if not fits[best]:
            yield None, ""
        elif others and scores[best] - scores[others[0]] < _CLEAR_LEAD:
            yield best, f'placed here by its wording, but it may belong to "{topics[others[0]].title}"'
        else:
            yield best, "placed here by its wording"


def _is_near(likeness: Likeness, cosine: float) -> NDArray[np.bool_]:
    return (likeness.cosines >= cosine) & (likeness.shared >= _SHARED_WORDS)


def _new_topics(groups: dict[_Category, list[QuestionDraft]], topics: Sequence[TopicDraft]) -> Iterator[TopicDraft]:
    ids = Names(topic.id for topic in topics)
    titles = Counter(name.casefold() for name in (*(each[-1] for each in groups), *(each.title for each in topics)))
    for category, questions in groups.items():
        title = category[-1] if titles[category[-1].casefold()] == 1 else ": ".join(category[-2:])
        starts = range(0, len(questions), MAX_TOPIC_QUESTIONS)
        for number, start in enumerate(starts, start=1):
            name = f"{title}, part {number}" if len(starts) > 1 else title
            yield TopicDraft(ids.claim(name.lower()), name, questions=tuple(questions[start:][:MAX_TOPIC_QUESTIONS]))
