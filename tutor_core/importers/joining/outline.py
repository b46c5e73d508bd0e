"""Which files, headings and runs of slides become topics."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from tutor_core.importers.contents import Document, Section
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.joining.titles import name_keys, names_a_subject, title_of_file
from tutor_core.importers.messages import length

# About half an hour of reading. Anything longer is split.
MAX_TOPIC_WORDS = 6_000
# With this many files, the instructor has divided the course already.
_FILES_ARE_TOPICS_FROM = 3
_SAME_WORDS = 0.8
_LOWEST_LEVEL = 9
# The formats that keep most of a text's structure come first.
_BEST_COPY = (".md", ".docx", ".pptx", ".html", ".htm")


@dataclass(frozen=True)
class Part:
    file: str
    section: Section


@dataclass(frozen=True)
class Unit:
    """The notes of one topic."""

    title: str
    parts: tuple[Part, ...]
    # The title of the file or chapter that it was cut from.
    within: str = ""

    @property
    def words(self) -> int:
        return sum(length(part.section.text) for part in self.parts)

    def headings(self) -> Iterator[list[str]]:
        """For each part, its own heading and those that it stands under, nearest first."""
        above: list[Section] = []
        for section in (part.section for part in self.parts):
            above = [section, *(each for each in above if each.level < section.level)] if section.title else []
            yield [each.title for each in above]


def without_copies(documents: Sequence[Document]) -> tuple[list[Document], list[LeftOut]]:
    """People keep `cells.docx` beside the `cells.pdf` that they made of it."""

    def rank(document: Document) -> int:
        suffix = PurePosixPath(document.name).suffix.lower()
        return _BEST_COPY.index(suffix) if suffix in _BEST_COPY else len(_BEST_COPY)

    originals: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    copies: dict[int, LeftOut] = {}
    for document in sorted(documents, key=rank):
        words = {word for each in document.contents.sections for word in re.findall(r"[^\W\d_]{3,}", each.text.lower())}
        namesakes = originals[str(PurePosixPath(document.name).with_suffix(""))]
        same = (name for name, others in namesakes if len(words & others) > _SAME_WORDS * len(words | others))
        if original := next(same, None):
            copies[id(document)] = LeftOut(document.name, f"it is a copy of {original}")
        else:
            namesakes.append((document.name, words))
    return [document for document in documents if id(document) not in copies], list(copies.values())


def outline(
    documents: Sequence[Document],
    categories: Collection[str],
    joins_a_course: bool,
    was_cut: Mapping[str, bool] | None = None,
) -> list[Unit]:
    """`categories` holds the name keys of the question banks' categories; `was_cut` is a `Precedent`'s."""
    files = [(document, *_whole(document)) for document in documents]
    are_topics = joins_a_course or len(files) >= _FILES_ARE_TOPICS_FROM
    if was_cut:
        are_topics = 2 * sum(was_cut.values()) < len(was_cut)
    units: dict[object, Unit] = {}
    for document, unit, has_title in files:
        chapters = _chapters(unit)
        are_named = sum(any(key in categories for key in name_keys(each.title)) for each in chapters) > 1
        is_cut = (was_cut or {}).get(PurePosixPath(document.name).name, are_named or not (are_topics and has_title))
        if len(chapters) > 1 and is_cut:
            units |= {id(piece): piece for chapter in chapters for piece in _within_limit(chapter)}
        else:
            # A lecture's slides and its handout are one topic.
            namesake = (PurePosixPath(document.name).parent, unit.title.casefold())
            if namesake in units and units[namesake].words + unit.words <= MAX_TOPIC_WORDS:
                units[namesake] = replace(unit, parts=units[namesake].parts + unit.parts)
            elif namesake not in units and unit.words <= MAX_TOPIC_WORDS:
                units[namesake] = unit
            else:
                units |= {id(piece): piece for piece in _within_limit(unit)}
    return _told_apart([unit for unit in units.values() if unit.words])


def own_title(document: Document) -> str:
    unit, has_title = _whole(document)
    return unit.title if has_title else ""


def _whole(document: Document) -> tuple[Unit, bool]:
    """The file as one unit, and whether it gives itself a title. A lone top heading at its start is that title."""
    sections, title = list(document.contents.sections), document.contents.title
    headed = [section for section in sections if section.title]
    if headed and not _is_slide(headed[0]):
        first = headed[0]
        is_lone = all(other.level > first.level or other.title == first.title for other in headed)
        if is_lone and title in ("", first.title):
            title = first.title
            sections = [replace(each, title="") if each.title == title else each for each in sections]
    parts = tuple(Part(document.name, section) for section in sections)
    return Unit(title or title_of_file(document.name), parts, title_of_file(document.name)), bool(title)


def _is_slide(section: Section) -> bool:
    return section.place.startswith("slide")


def _chapters(unit: Unit) -> list[Unit]:
    """Cut at its top headings. Exercises, summaries and the like stay with what they follow."""
    starts = [
        part.section
        for part, headings in zip(unit.parts, unit.headings(), strict=True)
        if headings and all(map(names_a_subject, headings)) and (part.section.level == 1 or not _is_slide(part.section))
    ]
    top = min((section.level for section in starts), default=0)
    cuts = {id(section) for section in starts if section.level == top}
    runs: list[tuple[str, list[Part]]] = [("", [])]
    for part in unit.parts:
        if id(part.section) in cuts and part.section.title != runs[-1][0]:
            lead = [] if runs[-1][0] else [_leading(each, unit.title) for each in runs.pop()[1]]
            runs.append((part.section.title, lead))
        is_its_own = part.section.title == runs[-1][0]
        runs[-1][1].append(replace(part, section=replace(part.section, title="")) if is_its_own else part)
    return [Unit(title or unit.title, tuple(parts), unit.title) for title, parts in runs]


def _leading(part: Part, title: str) -> Part:
    """What comes before the first heading leads into it, under the title of the whole, which is what it is about."""
    is_untitled = part.section.text and not part.section.title
    return replace(part, section=replace(part.section, title=title, level=_LOWEST_LEVEL)) if is_untitled else part


def _within_limit(unit: Unit) -> Iterator[Unit]:
    if unit.words <= MAX_TOPIC_WORDS:
        yield unit
    elif len(chapters := _chapters(unit)) > 1:
        yield from (piece for chapter in chapters for piece in _within_limit(chapter))
    else:
        runs: dict[int, list[Part]] = defaultdict(list)
        even, words = unit.words / -(-unit.words // MAX_TOPIC_WORDS), 0
        for part in unit.parts:
            runs[int(words // even)].append(part)
            words += length(part.section.text)
        for number, parts in enumerate(runs.values(), start=1):
            yield Unit(f"{unit.title}, part {number}" if len(runs) > 1 else unit.title, tuple(parts), unit.within)


def _told_apart(units: list[Unit]) -> list[Unit]:
    titles = Counter(unit.title.casefold() for unit in units)
    return [
        replace(unit, title=f"{unit.within}: {unit.title}")
        if titles[unit.title.casefold()] > 1 and unit.within.casefold() != unit.title.casefold()
        else unit
        for unit in units
    ]
