"""Passages as the sections of notes, or as slides."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tutor_core.importers.contents import Section
from tutor_core.importers.notes.blocks import Block, Code, ListItem, Paragraph, Runs, markdown, plain
from tutor_core.importers.notes.deck import Slide
from tutor_core.importers.notes.pdf.geometry import Page, Style
from tutor_core.importers.notes.pdf.paragraphs import Passage, listing
from tutor_core.importers.notes.pdf.words import rejoined

# The share of a slide, from its top, in which its title starts.
TITLE_BAND = 0.27


def runs_of(passage: Passage, known: Container[str]) -> Runs:
    return rejoined((row.line.runs for row in passage.rows), known)


def sections(passages: Sequence[Passage], known: Container[str]) -> Iterator[Section]:
    """A section that runs on to another page starts afresh there, so that sources name the right page."""
    title, level, is_written = "", 1, True
    groups: list[list[Passage]] = []
    for passage in passages:
        is_nested = passage.marker and groups and groups[-1][-1].marker and _is_deeper(passage, groups[-1])
        if not groups or passage.level or (passage.page > groups[-1][0].page and not is_nested):
            groups.append([])
        groups[-1].append(passage)
    for group in groups:
        if group[0].level:
            title, level, is_written = plain(runs_of(group[0], known)), group[0].level, False
        text = markdown(blocks([passage for passage in group if not passage.level], known))
        if text or not is_written:
            yield Section(title, text, level, f"page {group[0].page}")
        is_written = True


def slides(passages: Sequence[Passage], pages: dict[int, Page], body: Style, known: Container[str]) -> Iterator[Slide]:
    for number, grouped in groupby(passages, lambda passage: passage.page):
        on_slide = list(grouped)
        heading, is_divider = _title(on_slide, pages[number], body)
        title = plain(runs_of(heading, known)) if heading else ""
        rest = blocks([passage for passage in on_slide if passage is not heading], known)
        yield Slide(number, title, tuple(rest), title if is_divider else "")


def _title(on_slide: list[Passage], page: Page, body: Style) -> tuple[Passage | None, bool]:
    """And whether the slide is there only to show it."""
    texts = [each for each in on_slide if each.rows and each.rows[0].line.words]
    short = [each for each in texts if len(each.rows) <= 3 and not _is_bullet(each)]
    if not short:
        return None, False
    at_top = [each for each in short if each.rows[0].line.baseline < TITLE_BAND * page.box.height]
    largest = max(short, key=lambda passage: passage.size)
    is_first = page.number == 1
    is_sparse = len(on_slide) <= (8 if is_first else 2) and not any(map(_is_bullet, on_slide))
    if is_sparse and (is_first or not at_top) and largest.size > (0.95 if is_first else 1.1) * body.size:
        return largest, largest not in at_top or len(texts) == len(short)
    heading = max(at_top, key=lambda passage: passage.size, default=None)
    if heading is None:
        return None, False
    line = heading.rows[0].line
    is_largest = all(each is heading or each.size < heading.size for each in texts) and heading.size > 0.95 * body.size
    stands_out = is_largest or heading.size > 1.05 * body.size or line.is_bold or line.style.colour != body.colour
    return heading if stands_out else None, False


def blocks(passages: Sequence[Passage], known: Container[str]) -> list[Block]:
    result: list[Block] = []
    # Of the lists that are open, from the outermost.
    indents: list[float] = []
    for passage in passages:
        if passage.inset:
            result += [passage.inset.block] if passage.inset.block else []
        elif passage.is_code:
            result.append(Code(listing(passage.rows)))
        elif passage.marker and passage.marker.length:
            indent = passage.rows[0].indent
            while indents and indents[-1] > indent - 0.7 * passage.size:
                indents.pop()
            runs = _without_start(runs_of(passage, known), passage.marker.length)
            result.append(ListItem(runs, len(indents), passage.marker.number))
            indents.append(indent)
            continue
        else:
            result.append(Paragraph(runs_of(passage, known)))
        indents = []
    return result


def _is_bullet(passage: Passage) -> bool:
    return passage.is_code or bool(passage.marker and passage.marker.is_sure)


def _is_deeper(item: Passage, earlier: Sequence[Passage]) -> bool:
    return any(each.marker and each.rows[0].indent < item.rows[0].indent - item.size for each in earlier[-20:])


def _without_start(runs: Runs, letters: int) -> Runs:
    kept = []
    for run in runs:
        kept += [replace(run, text=run.text[letters:])] if len(run.text) > letters else []
        letters = max(letters - len(run.text), 0)
    return tuple(kept)
