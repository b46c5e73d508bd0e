"""Proposes what each topic builds on. A guess only `suggests`, so a wrong one locks nobody out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from natsort import natsorted

from tutor_core.course.media import without_media
from tutor_core.course.topic_reader import read_sections
from tutor_core.importers.draft import TopicDraft
from tutor_core.importers.joining.titles import is_numbered, is_reference, without_number
from tutor_core.search.prose import in_bold, plain
from tutor_core.search.words import stems

_MOST_TERM_WORDS = 3
_MOST_BY_TERMS = 3
_TERMS_NAMED = 3
_USES = 2
# A word that was in use this often before its definition is an everyday word.
_EARLIER_USES = 3
_CALLED = re.compile(r'\b(?:called|known as|termed) (?:the |an? )?["“]?([^\W\d][\w-]*(?: [\w-]+)?)(?=[.,;:"”)])')
# Authors put these in bold to stress or label something, not to define it.
_STRESSED = frozenset(
    stems(
        """not no never always all only must very every each both none same different first last before after one two
        note important warning caution tip hint remember example exercise question answer solution definition step"""
    )
)

_Term = tuple[str, ...]


def with_prerequisites(topics: Sequence[TopicDraft]) -> list[TopicDraft]:
    """Topics that suggest something already are left as they are."""
    lessons = [topic for topic in topics if topic.files and topic.text and not is_reference(topic.title)]
    # A bank lists its categories by the alphabet, so only numbers tell their order.
    drills = [topic for topic in topics if not topic.text and not topic.suggests and is_numbered(topic.title)]
    reasons: dict[str, dict[str, str]] = defaultdict(dict)
    for earlier, later in (*pairwise(lessons), *pairwise(natsorted(drills, key=lambda topic: topic.title))):
        reasons[later.id][earlier.id] = "which comes just before"
    for later, earlier, terms in _dependencies(lessons):
        reasons[later.id][earlier.id] = "which introduces " + ", ".join(f'"{term}"' for term in terms[:_TERMS_NAMED])
    return [
        replace(
            topic,
            suggests=tuple(reasons[topic.id]),
            guesses=(*topic.guesses, *(f"suggests {name}, {why}" for name, why in reasons[topic.id].items())),
        )
        if reasons[topic.id]
        else topic
        for topic in topics
    ]


def _dependencies(lessons: Sequence[TopicDraft]) -> Iterator[tuple[TopicDraft, TopicDraft, list[str]]]:
    """Each topic, an earlier one, and the terms of that one which it uses, the most used first."""
    texts = [without_media("\n\n".join(each.fields["text"] for each in read_sections(topic.text))) for topic in lessons]
    defined: dict[_Term, tuple[int, str]] = {}
    for number, (topic, text) in enumerate(zip(lessons, texts, strict=True)):
        for name in _terms_introduced(topic.title, text):
            term = tuple(stems(name))
            if len(term) <= _MOST_TERM_WORDS and any(word.isalpha() and word not in _STRESSED for word in term):
                defined.setdefault(term, (number, name.strip(" .,:;!?").lower()))
    earlier_uses: Counter[_Term] = Counter()
    for number, text in enumerate(texts):
        borrowed: dict[int, Counter[str]] = defaultdict(Counter)
        for term, uses in _uses(stems(plain(text)), defined).items():
            owner, name = defined[term]
            if owner > number:
                earlier_uses[term] += uses
            elif owner < number and uses >= _USES and earlier_uses[term] < _EARLIER_USES:
                borrowed[owner][name] = uses
        for owner in sorted(borrowed, key=lambda owner: -borrowed[owner].total())[:_MOST_BY_TERMS]:
            yield lessons[number], lessons[owner], [name for name, _ in borrowed[owner].most_common()]


def _terms_introduced(title: str, text: str) -> list[str]:
    in_title = re.split(r",|:| and | with | in ", without_number(title))
    return [*in_title, *in_bold(text), *_CALLED.findall(plain(text))]


def _uses(words: list[str], defined: dict[_Term, tuple[int, str]]) -> Counter[_Term]:
    """The longest term wins: "standard deviation" is no use of "deviation"."""
    uses: Counter[_Term] = Counter()
    start = 0
    while start < len(words):
        runs = (tuple(words[start : start + size]) for size in range(_MOST_TERM_WORDS, 0, -1))
        if term := next((run for run in runs if run in defined), ()):
            uses[term] += 1
        start += len(term) or 1
    return uses
