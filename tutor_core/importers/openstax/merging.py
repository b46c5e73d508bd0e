"""A pool's course and its book as one course: the book explains, and the pool asks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from tutor_core.importers.draft import CourseDraft, ImportRefused, LeftOut, Names, TopicDraft
from tutor_core.importers.openstax.course import Book, in_sequence, reading_topic
from tutor_core.importers.openstax.giveaways import find_giveaways, without_examples
from tutor_core.importers.openstax.sections import Passage, Section, topic_text

_SIMILAR_TITLE = 85
_NUMBER = re.compile(r"\d+\.\d+")


def with_book(practice: CourseDraft, book: Book) -> CourseDraft:
    matches = _matches(practice.topics, book.sections)
    if not any(section.passages for section in matches.values()):
        raise ImportRefused(
            f'No lesson of "{practice.title}" matches a section of "{book.title}". Is it the same book?'
        )
    # The example goes and the question stays: it has hints, students' answers are stored under its id,
    # and the tutor can itself work a question as an example.
    giveaways = find_giveaways(practice.topics, book.sections, matches)
    sections = without_examples(book.sections, giveaways)
    matches = {lesson: sections[book.sections.index(section)] for lesson, section in matches.items()}
    topics = in_sequence(_in_book_order(practice.topics, sections, matches))
    return replace(
        practice,
        description=f"Explanations, worked examples and practice problems with hints, in {len(topics)} topics.",
        attribution=f"{book.attribution}\n\nQuestions: {practice.attribution}",
        topics=topics,
        media=practice.media | book.media_of(topics),
        left_out=(*_left_out(giveaways), *book.left_out, *practice.left_out),
        notes=(*_match_notes(practice.topics, sections, matches), *book.notes, *practice.notes, *_pairs(giveaways)),
    )


def _left_out(giveaways: dict[Passage, list[str]]) -> list[LeftOut]:
    questions = len({question for asked in giveaways.values() for question in asked})
    reason = f"they would give away the answers to imported questions ({questions:,})"
    return [LeftOut(f"worked examples ({len(giveaways):,})", reason)] if giveaways else []


def _pairs(giveaways: dict[Passage, list[str]]) -> list[str]:
    pairs = "; ".join(f"{example.title.partition(':')[0]} ({', '.join(asked)})" for example, asked in giveaways.items())
    return [f"Examples left out, with the questions that they answer: {pairs}."] if pairs else []


def _matches(lessons: Sequence[TopicDraft], sections: Sequence[Section]) -> dict[str, Section]:
    """By the lesson's id. Editions renumber and reword their sections, so the surest evidence goes first."""
    tests: tuple[Callable[[TopicDraft, Section], bool], ...] = (
        lambda lesson, section: _same_title(lesson, section) and _same_number(lesson, section),
        _same_title,
        lambda lesson, section: _same_number(lesson, section) and _share_words(lesson, section),
        lambda lesson, section: fuzz.ratio(_words(lesson.title), _words(section.module.title)) >= _SIMILAR_TITLE,
    )
    matches: dict[str, Section] = {}
    free = list(sections)
    for test in tests:
        for lesson in lessons:
            if lesson.id not in matches and (section := next((each for each in free if test(lesson, each)), None)):
                matches[lesson.id] = section
                free.remove(section)
    return matches


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+", title.casefold())


def _same_title(lesson: TopicDraft, section: Section) -> bool:
    return _words(lesson.title) == _words(section.module.title)


def _same_number(lesson: TopicDraft, section: Section) -> bool:
    return section.module.number in _NUMBER.findall(" ".join((*lesson.aliases, lesson.title)))


def _share_words(lesson: TopicDraft, section: Section) -> bool:
    """Or the lesson has only a number to go by."""
    ours, theirs = ({word for word in _words(title) if len(word) > 4} for title in (lesson.title, section.module.title))
    return bool(ours & theirs) or ours <= {"lesson"}


def _in_book_order(
    lessons: Sequence[TopicDraft], sections: Sequence[Section], matches: dict[str, Section]
) -> list[TopicDraft]:
    """The lessons keep their order. A section without one comes before the first lesson that is later in the book."""
    ids = Names()
    for lesson in lessons:
        ids.claim(lesson.id)
    waiting = [section for section in sections if section.passages and section not in matches.values()]
    topics = []
    for lesson in lessons:
        section = matches.get(lesson.id)
        while section and waiting and sections.index(waiting[0]) < sections.index(section):
            topics.append(reading_topic(waiting.pop(0), ids))
        if section and section.passages:
            former = () if lesson.title == section.module.title else (lesson.title,)
            aliases = (*lesson.aliases, *former, f"Section {section.module.number}")
            lesson = replace(lesson, title=section.module.title, aliases=aliases, text=topic_text(section))
        topics.append(lesson)
    return [*topics, *(reading_topic(section, ids) for section in waiting)]


def _match_notes(lessons: Sequence[TopicDraft], sections: Sequence[Section], matches: dict[str, Section]) -> list[str]:
    explained = [lesson for lesson in lessons if lesson.id in matches and matches[lesson.id].passages]
    kinds = {
        "Lessons that match a section under another title": [
            f"{lesson.title} = {matches[lesson.id].module.place}"
            for lesson in explained
            if not _same_title(lesson, matches[lesson.id])
        ],
        "Lessons with questions only, as their section is a lab or has no text": [
            lesson.title for lesson in lessons if lesson.id in matches and not matches[lesson.id].passages
        ],
        "Lessons with questions only, as no section matches": [
            lesson.title for lesson in lessons if lesson.id not in matches
        ],
        "Sections with no lesson, kept as reading": [
            section.module.place for section in sections if section.passages and section not in matches.values()
        ],
    }
    listed = [f"{kind}: {'; '.join(names)}." for kind, names in kinds.items() if names]
    return [f"{len(explained)} of {len(lessons)} lessons have the book's explanations.", *listed]
