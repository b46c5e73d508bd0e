"""Notes and slides in PDF, which holds only letters and strokes with their places.

`pages` reads those, `furniture` clears the margins, `layout` orders each page, `paragraphs` and `headings` recover the
structure, and `writing` makes sections of it.
"""

import re
import statistics
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import pypdfium2

from tutor_core.importers.contents import Contents
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.notes import deck
from tutor_core.importers.notes.blocks import Picture, plain
from tutor_core.importers.notes.pdf import writing
from tutor_core.importers.notes.pdf.furniture import clear_furniture
from tutor_core.importers.notes.pdf.geometry import Page, Style, usual_style
from tutor_core.importers.notes.pdf.glyphs import Fonts
from tutor_core.importers.notes.pdf.headings import find_title, mark_headings, without_contents
from tutor_core.importers.notes.pdf.layout import laid_out
from tutor_core.importers.notes.pdf.letters import UNKNOWN
from tutor_core.importers.notes.pdf.pages import bookmarks, opened, pictures_of, read_page
from tutor_core.importers.notes.pdf.paragraphs import CAPTION, Passage, passages
from tutor_core.importers.notes.pdf.words import vocabulary
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile, Unreadable

_OCR = "run it through OCR (text recognition), as Acrobat and OCRmyPDF do"
_SCANNED = f"it is scanned, and has no text; {_OCR}"
_GARBLED = f"its fonts do not say which letters they show; import the file that it was made from, or {_OCR}"
_OUTLINED = f"its letters are drawn as shapes, and it has no text; {_OCR}"
# A scanner's stamp or a page number does not make a page readable.
_LETTERS_ON_A_SCAN = 60
_LETTERS_IN_LABELS = 200


def recognises(file: SourceFile) -> bool:
    with file.path.open("rb") as content:
        start = content.read(1024)
    return start.lstrip().startswith(b"%PDF-") or (file.suffix == ".pdf" and (b"%PDF-" in start or b"\0" in start))


def read(file: SourceFile, pictures: Pictures) -> Contents:
    with closing(opened(file.content())) as document:
        pages, lost = _readable_pages(file, document)
        body = usual_style(span for page in pages for span in page.spans)
        are_slides = _are_slides(pages, body)
        clear_furniture(pages, body.size, are_slides)
        if not any(page.spans for page in pages):
            raise Unreadable(next(iter(lost.values()), "it has no text"))
        body = _body_style(pages, are_slides)
        columns = [column for page in file.track(pages, "Laying out pages") for column in laid_out(page, body)]
        found = passages(columns, body, across_pages=not are_slides)
        known = vocabulary(row.line.text for passage in found for row in passage.rows)
        by_number = {page.number: page for page in pages}
        _draw_figures(file, document, by_number, found, known, pictures)
        if are_slides:
            contents = _as_slides(found, by_number, body, known)
        else:
            contents = _as_notes(without_contents(found, len(document)), document, body, known)
    unknown = {
        each.page: f"some of its signs are unknown, and show as {UNKNOWN}" for each in found if UNKNOWN in each.text[1:]
    }
    cut = {page.number: "text that runs off the foot of the page is left out" for page in pages if page.overflows}
    turned = {page.number: "sideways text is left out" for page in pages if len(page.sideways) > _LETTERS_IN_LABELS}
    unit = "slide" if are_slides else "page"
    return replace(
        contents,
        left_out=tuple(_in_ranges(lost, unit)),
        changed=tuple(each for remarks in (unknown, cut, turned) for each in _in_ranges(remarks, unit)),
    )


def _readable_pages(file: SourceFile, document: pypdfium2.PdfDocument) -> tuple[list[Page], dict[int, str]]:
    """And why each of the others cannot be read."""
    fonts: Fonts = {}
    pages, lost = [], {}
    for number in file.track(range(1, len(document) + 1), "Reading pages"):
        try:
            page = read_page(document, number, fonts)
        except Unreadable as error:
            lost[number] = str(error)
            continue
        if fault := _fault_of(page):
            lost[number] = fault
        else:
            pages.append(page)
    if not any(page.spans for page in pages):
        has_pictures = any(drawing.kind == "image" for page in pages for drawing in page.drawings)
        raise Unreadable(statistics.mode(lost.values()) if lost else _SCANNED if has_pictures else "it has no text")
    _allow_for_typewriters(pages)
    return pages, lost


def _fault_of(page: Page) -> str:
    if page.is_garbled:
        return _GARBLED
    letters = sum(len(span.text) for span in page.spans)
    covered = sum(drawing.box.area for drawing in page.drawings if drawing.kind == "image") / (page.box.area or 1)
    is_a_slide = page.box.width > page.box.height and any(span.size > page.box.height / 40 for span in page.spans)
    if letters < _LETTERS_ON_A_SCAN and covered > 0.7 and not is_a_slide:
        return _SCANNED
    is_lettered = sum(drawing.kind == "shape" and drawing.box.height < 20 for drawing in page.drawings) > 200
    return _OUTLINED if not letters and is_lettered else ""


def _allow_for_typewriters(pages: Sequence[Page]) -> None:
    """A file that is all sentences in a monospace font is not code."""
    spans = [span for page in pages for span in page.spans]
    typed = " ".join(span.text for span in spans if span.style.font.is_monospace)
    if (
        len(typed) > 0.9 * sum(len(span.text) + 1 for span in spans)
        and len(re.findall(r"[=(){};_]", typed)) < len(typed) / 30
    ):
        for span in spans:
            span.style.font.is_for_prose = True


def _body_style(pages: Sequence[Page], are_slides: bool) -> Style:
    """On slides, the titles may have more letters than the rest."""
    spans = [span for page in pages for span in page.spans]
    below = [span for page in pages[1:] for span in page.spans if span.baseline > writing.TITLE_BAND * page.box.height]
    return usual_style(below if are_slides and below else spans)


def _are_slides(pages: Sequence[Page], body: Style) -> bool:
    """Wide pages with type large enough to be read across a room."""
    wide = [page for page in pages if page.box.width > 1.2 * page.box.height]
    letters = statistics.median(sum(len(span.text) for span in page.spans) for page in pages)
    if 2 * len(wide) <= len(pages):
        return False
    lines = wide[0].box.height / body.size
    return lines < 33 or (lines < 42 and letters < 900) or (letters < 500 and len(pages) > 2)


def _draw_figures(
    file: SourceFile,
    document: pypdfium2.PdfDocument,
    pages: dict[int, Page],
    found: list[Passage],
    known: Container[str],
    pictures: Pictures,
) -> None:
    figures = defaultdict(list)
    for index, passage in enumerate(found):
        if passage.inset and not passage.inset.block:
            beside = [
                each for each in (*found[index + 1 : index + 2], *found[index - 1 : index]) if each.page == passage.page
            ]
            caption = next((plain(writing.runs_of(each, known)) for each in beside if CAPTION.match(each.text)), "")
            figures[passage.page].append((passage.inset, passage.inset.description or caption or passage.inset.labels))
    for number in file.track(list(figures), "Drawing figures"):
        drawn = pictures_of(document, pages[number], [inset.box for inset, _ in figures[number]])
        for (inset, description), content in zip(figures[number], drawn, strict=True):
            inset.block = Picture(pictures.add(content, "figure"), description[:500] or f"Picture on page {number}")


def _as_slides(found: list[Passage], pages: dict[int, Page], body: Style, known: Container[str]) -> Contents:
    slides = list(writing.slides(found, pages, body, known))
    title = slides[0].opens if slides else ""
    if title:
        slides[0] = replace(slides[0], title="", opens="")
    return Contents(title, sections=deck.sections(slides))


def _as_notes(found: list[Passage], document: pypdfium2.PdfDocument, body: Style, known: Container[str]) -> Contents:
    try:
        claimed = document.get_metadata_value("Title")
    except UnicodeDecodeError:
        claimed = ""
    title = find_title(found, body, claimed)
    marked = mark_headings([passage for passage in found if passage is not title], body, bookmarks(document))
    return Contents(
        plain(writing.runs_of(title, known)) if title else "", sections=tuple(writing.sections(marked, known))
    )


def _in_ranges(reasons: dict[int, str], unit: str) -> Iterator[LeftOut]:
    for (reason, _), run in groupby(enumerate(sorted(reasons)), lambda each: (reasons[each[1]], each[1] - each[0])):
        first, *rest = (number for _, number in run)
        yield LeftOut(f"{unit}s {first}–{rest[-1]}" if rest else f"{unit} {first}", reason)
