"""A book as a course: each numbered section is a topic to read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

from tutor_core.importers.draft import CourseDraft, ImportRefused, LeftOut, Names, TopicDraft
from tutor_core.importers.openstax.blocks import BlockReader
from tutor_core.importers.openstax.book import Collection, Module, read_modules
from tutor_core.importers.openstax.documents import classes_of
from tutor_core.importers.openstax.figures import Figures, description_of
from tutor_core.importers.openstax.references import References
from tutor_core.importers.openstax.sections import Section, read_section, topic_text
from tutor_core.importers.safe_xml import text_of
from tutor_core.markup import escape


@dataclass(frozen=True)
class Book:
    title: str
    attribution: str
    # Every numbered section. A lab has no passages.
    sections: tuple[Section, ...]
    pictures: dict[str, Path]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]

    def media_of(self, topics: Sequence[TopicDraft]) -> dict[str, Path]:
        text = "".join(topic.text for topic in topics)
        return {name: path for name, path in self.pictures.items() if f"(../media/{name})" in text}


def read_book(collection: Collection) -> Book:
    left_out: list[LeftOut] = []
    modules = read_modules(collection, left_out)
    references, figures = References(modules), Figures(collection.folder)
    skipped: Counter[str] = Counter()
    sections = []
    reasons: dict[str, list[str]] = {}
    for module in modules:
        reader = BlockReader(module, references, figures, skipped)
        is_lab = any("lab" in classes_of(note) for note in module.root.iterfind("content/note"))
        section = read_section(module, reader, references) if module.number else Section(module, ())
        if module.number:
            sections.append(section)
        if not section.passages:
            reasons.setdefault(_why_left_out(module, is_lab), []).append(module.place)
    if not any(section.passages for section in sections):
        first = f" The first fault is in {': '.join(left_out[0])}." if left_out else ""
        raise ImportRefused(f'"{collection.title}" has no section with text to import.{first}')
    left_out += [LeftOut("; ".join(places), reason) for reason, places in reasons.items()]
    left_out += [LeftOut(f"{kind} ({count:,})", "not explanations") for kind, count in skipped.most_common()]
    notes = _notes(collection, figures)
    return Book(collection.title, _attribution(collection), tuple(sections), figures.files, tuple(left_out), notes)


def reading_course(book: Book) -> CourseDraft:
    ids = Names()
    topics = in_sequence([reading_topic(section, ids) for section in book.sections if section.passages])
    return CourseDraft(
        title=book.title,
        description=f"The book's explanations and worked examples, in {len(topics)} topics.",
        attribution=book.attribution,
        topics=topics,
        source_steps=0,
        media=book.media_of(topics),
        left_out=book.left_out,
        notes=book.notes,
    )


def reading_topic(section: Section, ids: Names) -> TopicDraft:
    # A module keeps its id when the book renames or renumbers it.
    module = section.module
    return TopicDraft(
        ids.claim(module.id), module.title, aliases=(f"Section {module.number}",), text=topic_text(section)
    )


def in_sequence(topics: Sequence[TopicDraft]) -> tuple[TopicDraft, ...]:
    return (*topics[:1], *(replace(topic, suggests=(earlier.id,)) for earlier, topic in pairwise(topics)))


def _why_left_out(module: Module, is_lab: bool) -> str:
    if module.number:
        return "labs are done in class" if is_lab else "no text to teach from"
    return "chapter openers only announce the chapter" if module.chapter else "prefaces and appendices are not lessons"


def _notes(collection: Collection, figures: Figures) -> tuple[str, ...]:
    notes = []
    if figures.missing:
        described = sum(any(map(description_of, (media, *media.iterancestors("table")))) for media in figures.missing)
        notes.append(
            f"Pictures with no usable file in the book: {len(figures.missing):,}. "
            f"The book's description stands in for {described:,} of them."
        )
    if collection.root.find("metadata/license") is None:
        notes.append("The book states no licence. Check that you may use it, and say so in course.yml.")
    return tuple(notes)


def _attribution(collection: Collection) -> str:
    title = escape(collection.title)
    authors = ", ".join(escape(text_of(name)) for name in collection.root.iterfind("metadata/actors/*/fullname"))
    if collection.slug:
        title = f"[{title}](https://openstax.org/details/books/{quote(collection.slug, safe='')})"
    credits = [f"Text from {title} by {authors or 'OpenStax'}"]
    for licence in collection.root.iterfind("metadata/license"):
        address = licence.get("url", "").strip()
        name = escape(text_of(licence) or address)
        credits.append(
            f"[{name}]({quote(address, safe=':/')})" if address.startswith(("http://", "https://")) else name
        )
    return f"{', '.join(filter(None, credits))}. Shortened and reformatted for this tutor."
