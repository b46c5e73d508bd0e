"""A document's blocks as sections: at its headings, and round its exercises and callouts."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tutor_core.importers.contents import Contents, Section
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.notes.headings import with_faked_headings
from tutor_core.importers.progress import Track
from tutor_core.importers.rich_text.blocks import Block, Box, joined
from tutor_core.importers.rich_text.boxes import EXERCISE, SOLUTION, STANDING_ALONE, addresses_staff, opens_a_staff_note
from tutor_core.importers.rich_text.flow import Converter, staff_note_remark
from tutor_core.importers.rich_text.media import Relocate
from tutor_core.importers.rich_text.paragraphs import Manner
from tutor_core.importers.rich_text.tree import Element
from tutor_core.importers.sources import Unreadable

_BARE_SOLUTION = re.compile(r"(?:show (?:me )?(?:the )?)?(?:solution|answer)s?(?: \d)?[.:]?", re.IGNORECASE)
_NAMES_A_TASK = re.compile(r"\b(?:example|exercise|challenge|problem|question|hint)", re.IGNORECASE)
_WORDS_IN_AN_EXERCISE = 300
_CONTENTS_TITLES = ("table of contents", "contents", "on this page")


def contents_of(page: Element, relocate: Relocate, track: Track, title: str = "", has_pages: bool = False) -> Contents:
    """Raises `Unreadable` if there is nothing for students in it."""
    changed: list[LeftOut] = []
    speaks_of_underlining = any("underline" in text.lower() for text in page.itertext("p", "li", "span", "td"))
    manner = Manner(is_question=False, shows_underlines=speaks_of_underlining)
    converter: Converter = Converter(relocate, lambda reason: changed.append(LeftOut(converter.place, reason)), manner)
    blocks = list(_for_students(with_faked_headings(converter.blocks(page, track)), changed))
    first = next((block for block in blocks if isinstance(block, Block) and block.level is not None), None)
    if first and first.level == 0:
        title, blocks = first.words, [block for block in blocks if block is not first]
    if addresses_staff(title):
        raise Unreadable(f"its title, “{title}”, says that it is for instructors; if it is not, change the title")
    sections = [replace(each, place=each.place if has_pages else "") for each in _Outline(blocks).sections()]
    if not any(section.text for section in sections):
        raise Unreadable("it holds only notes for instructors, or hidden text" if changed else "it holds no text")
    return Contents(title, sections=tuple(sections), changed=tuple(dict.fromkeys(changed)))


def _for_students(blocks: list[Block | Box], changed: list[LeftOut]) -> Iterator[Block | Box]:
    """Without what stands under a heading such as "Instructor notes", and without a table of contents."""
    skipped_level = None
    follows_contents = False
    titles = {block.words.lower() for block in blocks if isinstance(block, Block) and block.level is not None}
    for index, block in enumerate(blocks):
        level = block.level if isinstance(block, Block) else None
        if skipped_level is not None and (level is None or level > skipped_level):
            continue
        skipped_level = None
        if isinstance(block, Box):
            yield replace(block, blocks=list(_for_students(block.blocks, changed)))
        elif opens_a_staff_note(block.words) or ((level or block.is_bold) and addresses_staff(block.words)):
            is_label = block.is_bold and len(block.words.split()) < 6
            skipped_level = 9 if level is None and is_label else level
            extent = "" if skipped_level is None else ", with all that stands under it"
            changed.append(LeftOut(block.place, staff_note_remark(block.words) + extent))
        elif block.words.lower() in _CONTENTS_TITLES and _is_contents(blocks[index + 1 : index + 2], titles):
            follows_contents = True
        elif follows_contents and level is None:
            follows_contents = False
        else:
            follows_contents = False
            yield block


def _is_contents(candidate: list[Block | Box], titles: set[str]) -> bool:
    if any(isinstance(block, Block) and block.level for block in candidate):
        return True
    lines = joined(candidate).split("\n")
    return 2 * sum(re.sub(r"^\s*(?:-|\d+\.) ", "", line).lower() in titles for line in lines) > len(lines)


@dataclass
class _Part:
    title: str
    level: int
    place: str
    blocks: list[Block | Box] = field(default_factory=list)


class _Outline:
    def __init__(self, blocks: list[Block | Box]) -> None:
        headings = [block for block in blocks if isinstance(block, Block) and block.level is not None]
        levels = sorted({heading.level or 1 for heading in headings})
        self._ranks = {level: rank for rank, level in enumerate(levels, start=1)}
        # Once, "Solution" may be a subject, as in chemistry.
        self._has_solutions = Counter(bool(_BARE_SOLUTION.fullmatch(each.words)) for each in headings)[True] > 1
        self._parts: list[_Part] = []
        self._add(blocks, "", 1, label=None)

    def sections(self) -> Iterator[Section]:
        return (Section(part.title, joined(part.blocks), part.level, part.place) for part in self._parts)

    def _add(self, blocks: list[Block | Box], title: str, level: int, label: str | None) -> None:
        """`label` is that of the box that they are in."""
        part = None
        for block in blocks:
            if isinstance(block, Box) and self._stands_alone(block, label):
                self._add_box(block, title, level, label)
                part = None
            elif isinstance(block, Block) and block.level is not None and block.words and label is None:
                if self._has_solutions and _BARE_SOLUTION.fullmatch(block.words) and title:
                    title = self._as_exercise(title)
                    part = self._open(_solution_title(block.words, title), level + 1, block.place)
                else:
                    title, level = block.words, self._ranks[block.level or 1]
                    part = self._open(title, level, block.place)
            else:
                if part is None:
                    part = self._open(title, level, block.place)
                elif block.place != part.place and block.place.startswith("page"):
                    part = self._open(part.title, part.level, block.place)
                part.blocks.append(block)

    def _as_exercise(self, title: str) -> str:
        """Retitles a short section that a solution follows, unless its title says what it is."""
        last = self._parts[-1]
        is_whole = last.title == title and not any(part.title == title for part in self._parts[-2:-1])
        if (
            is_whole
            and not _NAMES_A_TASK.search(title)
            and 0 < len(joined(last.blocks).split()) <= _WORDS_IN_AN_EXERCISE
        ):
            last.title = f"{EXERCISE}: {title}"
            return last.title
        return title

    def _open(self, title: str, level: int, place: str) -> _Part:
        self._parts.append(_Part(title, level, place))
        return self._parts[-1]

    @staticmethod
    def _stands_alone(box: Box, outer_label: str | None) -> bool:
        if box.label == SOLUTION or _BARE_SOLUTION.fullmatch(box.title):
            return True
        has_own_title = box.title.lower() not in ("", box.label.lower())
        # A hint or a note within an exercise is part of it.
        return outer_label not in (EXERCISE, SOLUTION) and (has_own_title or box.label in STANDING_ALONE)

    def _add_box(self, box: Box, outer_title: str, outer_level: int, outer_label: str | None) -> None:
        label, title = box.label, box.title
        if label == SOLUTION or _BARE_SOLUTION.fullmatch(title):
            follows_exercise = outer_label is None and self._parts and self._parts[-1].title.startswith(EXERCISE)
            label, title = SOLUTION, _solution_title(title, self._parts[-1].title if follows_exercise else outer_title)
        elif label in (EXERCISE, "Example") and not title:
            title = outer_title
        if label in STANDING_ALONE and not re.match(
            rf"{label.replace(' ', ' ?')}(?:$|\s*[:.\d])", title, re.IGNORECASE
        ):
            title = f"{label}: {title}" if title and title.lower() != "challenge" else label
        self._add(box.blocks, title, outer_level + 1, label)


def _solution_title(own_title: str, exercise: str) -> str:
    """Such as "Solution: Sums", "Solution 2: Sums" or "Solution: Sums (Hint)"."""
    subject = exercise.removeprefix(f"{EXERCISE}: ")
    if own_title and not _BARE_SOLUTION.fullmatch(own_title):
        return f"{SOLUTION}: {subject} ({own_title})" if subject else own_title
    return ": ".join(filter(None, (" ".join([SOLUTION, *re.findall(r"\d", own_title)]), subject)))
