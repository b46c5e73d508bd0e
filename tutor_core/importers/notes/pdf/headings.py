"""The title and the headings: from the outline, from how they are set, or failing both from how they are worded."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tutor_core.importers.notes.pdf.geometry import Style
from tutor_core.importers.notes.pdf.markers import LEADER
from tutor_core.importers.notes.pdf.pages import Bookmark
from tutor_core.importers.notes.pdf.paragraphs import CAPTION, Passage

_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,4}|[A-Z](?:\.\d{1,2}){1,4})\.? (?=[^\W\d])")
_UNITS = "chapter|part|lecture|lesson|unit|week|module|topic|section|appendix"
_UNIT = re.compile(rf"(?i:{_UNITS}) (?:\d{{1,3}}|[IVX]{{1,5}}|[A-Z])\b")
_CONTENTS = re.compile(r"(?i)(?:table of |brief )?contents|inhalt(?:sverzeichnis)?|sommaire|índice|содержание|目[录次]")
_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivx]{1,5}")
_MOST_WORDS = 22


class _Look(NamedTuple):
    size: float
    is_bold: bool
    is_upright: bool
    colour: tuple[int, ...]


def without_contents(passages: list[Passage], last_page: int) -> list[Passage]:
    """Without the table of contents and the index, whose page numbers lead nowhere in a chat."""
    led: dict[int, list[Passage]] = defaultdict(list)
    for passage in passages:
        targets = [found[1] for row in passage.rows if (found := LEADER.search(row.line.text[-60:]))]
        led[passage.page] += [passage for target in targets if not target.isdigit() or int(target) <= last_page + 2]
    gone = {passage for found in led.values() if len(found) > 2 for passage in found}
    gone |= {passage for passage in passages if len(led[passage.page]) > 2 and _is_entry(passage)}
    for index, heading in enumerate(passages):
        if _CONTENTS.fullmatch(heading.text) and (entries := list(_entries(passages, index + 1, gone))):
            gone |= {heading, *entries}
    return [passage for passage in passages if passage not in gone]


def _entries(passages: list[Passage], start: int, led: set[Passage]) -> Iterator[Passage]:
    """Under "Contents": lines with page numbers or, as on a web page, the bare words of later headings."""
    seen: set[str] = set()
    for index in range(start, len(passages)):
        passage, key = passages[index], _key(passages[index].text)
        if passage not in led and not _is_entry(passage):
            is_near = passage.rows and passage.page == passages[start].page and key not in seen and len(seen) < 100
            if not is_near or not any(
                each.rows and each.size > passage.size and _key(each.text) == key for each in passages[index:]
            ):
                return
        seen.add(key)
        yield passage


def find_title(passages: Sequence[Passage], body: Style, claimed: str) -> Passage | None:
    """`claimed` is the title in the file's properties, which is often left over from a template."""
    worded = [passage for passage in passages if _may_be_heading(passage)]
    opening = [passage for passage in passages[:6] if passage in worded[:6] and passage.page == passages[0].page]
    if not opening:
        return None
    largest = max(opening, key=lambda passage: passage.size)
    peers = [each for each in worded if _look(each) == _look(largest) or each.size > largest.size]
    # Where other headings look the same, it is the first of them, unless it has a cover to itself.
    is_apart = _has_cover(passages) or (_is_centred(largest) and not any(map(_is_centred, peers[1:])))
    if largest.size > 1.1 * body.size and (len(peers) == 1 or (is_apart and not _is_labelled(largest))):
        return largest
    if named := next((passage for passage in opening if claimed and _key(passage.text) == _key(claimed)), None):
        return named if len(peers) == 1 or named is not largest or not _stands_out(named, body) else None
    first = passages[0]
    is_plain = not any(_stands_out(passage, body) for passage in worded)
    return first if is_plain and _reads_as_heading(first) and not (_NUMBER.match(first.text) or first.marker) else None


def mark_headings(passages: list[Passage], body: Style, outline: Sequence[Bookmark]) -> list[Passage]:
    passages = _with_labels_joined(passages, body)
    styled = [each for each in passages if _may_be_heading(each) and _stands_out(each, body)]
    styled = _without_byline(styled, passages)
    listed = _mark_outline(passages, outline)
    if listed:
        levels = {_look(passage): passage.level for passage in sorted(listed, key=lambda each: -each.level)}
        deepest, smallest = max(levels.values()), min(passage.size for passage in listed)
        # What comes before the outline's first entry is the front of the book.
        front = set(takewhile(lambda passage: not passage.level, passages))
        for passage in (
            each
            for each in styled
            if each not in front or (_look(each) in levels and not _is_in_byline(each, passages))
        ):
            if not passage.level and (_look(passage) in levels or passage.size <= smallest):
                passage.level = levels.get(_look(passage), deepest + 1)
            elif not passage.level:
                passage.level = min((level for look, level in levels.items() if look.size <= passage.size), default=1)
    else:
        found = styled if len(styled) > 1 else [*styled, *_worded_headings(passages)]
        ranks = sorted({_rank(passage, bool(styled)) for passage in found})
        for passage in found:
            passage.level = ranks.index(_rank(passage, bool(styled))) + 1
    return passages


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:300]).casefold()))


def _is_entry(passage: Passage) -> bool:
    if passage.inset:
        rows = getattr(passage.inset.block, "rows", ())
        return bool(rows) and all("".join(run.text for run in row[-1]).strip(". ").isdigit() for row in rows)
    *before, last = passage.rows[-1].line.spans
    is_set_off = before and last.left - before[-1].right > 0.8 * last.size and _PAGE_NUMBER.fullmatch(last.text)
    return bool(is_set_off or LEADER.search(passage.text[-60:]))


def _look(passage: Passage) -> _Look:
    line = passage.rows[0].line
    return _Look(round(line.size * 2) / 2, line.is_bold, not line.style.font.is_italic, line.style.colour)


def _rank(passage: Passage, is_styled: bool) -> tuple[float, ...]:
    look, number = _look(passage), _NUMBER.match(passage.text)
    if is_styled:
        return -look.size, not look.is_bold, not look.is_upright, number[1].count(".") if number else 0
    return (
        (0,) if _UNIT.match(passage.text) else (1, number[1].count(".")) if number else (2, not passage.text.isupper())
    )


def _may_be_heading(passage: Passage) -> bool:
    if not 0 < len(passage.rows) <= 3 or (passage.marker and passage.marker.is_sure):
        return False
    words = sum(row.line.words for row in passage.rows)
    return 0 < words <= _MOST_WORDS and not CAPTION.match(passage.text) and not re.match(r"Table \d", passage.text)


def _stands_out(passage: Passage, body: Style) -> bool:
    lines, text = [row.line for row in passage.rows], passage.text
    if passage.size > 1.12 * body.size:
        return not (passage.is_code and len(lines) > 1) and (passage.size > 1.3 * body.size or text[-1] not in ".,;")
    if passage.is_code or passage.size < 0.9 * body.size or text[-1] in ".,;:" or text[0].islower() or len(lines) > 2:
        return False
    is_coloured = all(span.style.colour != body.colour for line in lines for span in line.spans) and "://" not in text
    is_bold = all(line.is_bold for line in lines) and not body.font.is_bold
    is_numbered = bool(
        (number := _NUMBER.match(text)) and "." in number[1] and lines[0].style.font.name != body.font.name
    )
    return (
        is_bold
        or is_numbered
        or (
            is_coloured
            and not passage.marker
            and (lines[0].style.font.name, passage.size) != (body.font.name, body.size)
        )
    )


def _without_byline(styled: list[Passage], passages: list[Passage]) -> list[Passage]:
    """The author and the date under the title are set large too, but smaller than the headings that follow."""
    opening = list(takewhile(lambda passage: len(passage.rows) == 1 and passage.page == passages[0].page, passages[:5]))
    later = [passage for passage in styled if passage not in opening or not _is_centred(passage)]
    looks, largest = set(map(_look, later)), max((passage.size for passage in later), default=0)
    return [each for each in styled if each not in opening or _look(each) in looks or each.size > largest]


def _is_labelled(passage: Passage) -> bool:
    return bool(_UNIT.match(passage.text) or _NUMBER.match(passage.text))


def _is_in_byline(passage: Passage, passages: list[Passage]) -> bool:
    return passage.page == passages[0].page and (_is_centred(passage) or _has_cover(passages))


def _has_cover(passages: Sequence[Passage]) -> bool:
    first = list(takewhile(lambda passage: passage.page == passages[0].page, passages))
    has_sentences = any(each.text.count(" ") > 3 and each.text.endswith(".") for each in first)
    return len(first) < min(len(passages), 10) and not has_sentences and not any(each.marker for each in first)


def _is_centred(passage: Passage) -> bool:
    row = passage.rows[0]
    return abs(row.indent - row.room) < 2 * passage.size < row.indent


def _mark_outline(passages: list[Passage], outline: Sequence[Bookmark]) -> list[Passage]:
    """Unless few of its entries can be found on their pages: some outlines list only files or page numbers."""
    by_wording: dict[tuple[int, str], list[Passage]] = defaultdict(list)
    for passage in passages:
        if 0 < len(passage.rows) <= 4:
            for key in _keys(passage.text):
                by_wording[passage.page, key].append(passage)
    levels: dict[Passage, int] = {}
    for mark in outline:
        found = [
            each for page in (mark.page, mark.page + 1) for key in _keys(mark.title) for each in by_wording[page, key]
        ]
        if found := [each for each in found if each not in levels]:
            levels[max(found, key=lambda each: (each.page == mark.page, not each.is_code, each.size))] = mark.level
    if 2 * len(levels) < len(outline) - 1:
        return []
    top = min(levels.values(), default=1)
    for passage, level in levels.items():
        passage.level = level - top + 1
    return list(levels)


def _keys(title: str) -> list[str]:
    """With and without its number, which an outline may lack."""
    label = _UNIT.match(title) or re.match(r"[\dA-Z]{1,3}(?:\.\d+)*\.? ", title)
    return [key for key in dict.fromkeys((_key(title), _key(title[label.end() :] if label else title))) if key]


def _with_labels_joined(passages: list[Passage], body: Style) -> list[Passage]:
    """A line that says only "Chapter 2" belongs to the heading under it."""
    result: list[Passage] = []
    for passage in passages:
        last = result[-1] if result else None
        is_label = last and last.page == passage.page and _UNIT.fullmatch(last.text) and _stands_out(last, body)
        if last and is_label and _may_be_heading(passage) and passage.size >= max(last.size, 1.12 * body.size):
            last.rows += passage.rows
        else:
            result.append(passage)
    return result


def _reads_as_heading(passage: Passage) -> bool:
    if len(passage.rows) != 1 or passage.is_code or not _may_be_heading(passage):
        return False
    text, line = passage.text, passage.rows[0].line
    is_words = not re.search(r"[=<>{}\[\]_|\\]|\w\(|\. [A-Z].*\. ", text) and (text[-1].isalnum() or text[-1] in "?)")
    is_item = passage.marker and passage.marker.number is None
    return is_words and not is_item and not text[0].islower() and text[0].isalnum() and line.words <= 10


def _worded_headings(passages: list[Passage]) -> list[Passage]:
    """Where all is set alike: a short line with no full stop that stands at the margin, over some prose."""
    found: list[Passage] = []
    wordings: set[str] = set()
    for index in reversed(range(len(passages) - 1)):
        passage, following = passages[index : index + 2]
        if not _reads_as_heading(passage) or not following.rows:
            continue
        row, before = passage.rows[0], passages[index - 1] if index else None
        is_labelled = _is_labelled(passage) or passage.text.isupper()
        is_in_list = passage.marker and any(
            each and each.marker and _is_beside(passage, each) for each in (before, following)
        )
        is_at_margin = row.indent < passage.size or _is_centred(passage)
        is_indented_by_spaces = row.line.spans[0].follows_space
        has_text = following.marker or sum(each.line.words for each in following.rows) > 6 or following.text[-1] in ".:"
        is_over_heading = is_labelled and found and found[-1] is following
        has_text = has_text or passage.text in wordings
        is_introduced = before and before.text.endswith(":") and not is_labelled
        if (
            is_at_margin
            and (has_text or is_over_heading)
            and not (is_in_list or is_introduced or is_indented_by_spaces)
        ):
            found.append(passage)
            wordings.add(passage.text)
    return found


def _is_beside(item: Passage, other: Passage) -> bool:
    numbers = [each.marker.number for each in (item, other) if each.marker and each.marker.number is not None]
    return len(numbers) == 2 and abs(numbers[0] - numbers[1]) == 1
