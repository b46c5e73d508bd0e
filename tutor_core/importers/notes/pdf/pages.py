"""A PDF through PDFium: its pages' text and drawings, its outline, and pictures of parts of its pages."""

import ctypes
import io
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from tutor_core.importers.notes.pdf.geometry import Box, Drawing, Page, Span, around
from tutor_core.importers.notes.pdf.glyphs import Fonts, Letters, Upright, usual_turns
from tutor_core.importers.notes.pdf.letters import UNKNOWN
from tutor_core.importers.sources import Unreadable

MAX_PAGES = 3_000
MAX_PAGE_LETTERS = 100_000

# From the start of a page and from its end. Any between are the dots of a plot.
_MOST_DRAWINGS = 10_000
_THICKEST_RULE = 2.5
_PIXELS_A_POINT = 2.5
_LONGEST_SIDE = 1_400
_LARGEST_PNG = 150_000
_DEEPEST = 30
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


def opened(content: bytes) -> pypdfium2.PdfDocument:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise Unreadable("it is protected by a password; save a copy without one") from error
        raise Unreadable("it is damaged or incomplete; download it or save it as PDF again") from error
    if (count := len(document)) > MAX_PAGES:
        document.close()
        raise Unreadable(f"it has {count:,} pages, more than the limit of {MAX_PAGES:,}; split it")
    return document


def bookmarks(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    found = []
    for mark in document.get_toc():
        target = mark.get_dest()
        if target and (index := target.get_index()) is not None:
            try:
                found.append(Bookmark(mark.get_title(), mark.level + 1, index + 1))
            except UnicodeDecodeError:
                continue
    return found


def read_page(document: pypdfium2.PdfDocument, number: int, fonts: Fonts) -> Page:
    try:
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            if text.count_chars() > MAX_PAGE_LETTERS:
                raise Unreadable(f"it has more than the limit of {MAX_PAGE_LETTERS:,} letters on a page")
            turns = usual_turns(text)
            turns = page.get_rotation() // 90 if turns is None else turns
            box, upright = _frame(page, turns)
            drawings = list(_drawings(page, box, upright))
            is_scan = any(each.kind == "image" and each.box.area > box.area / 2 for each in drawings)
            letters = Letters(text, upright, fonts, is_scan)
            every = letters.spans()
    except pypdfium2.PdfiumError as error:
        raise Unreadable("it is damaged") from error
    spans = [span for span in every if box.holds(span.box)]
    overflows = any(span.box.top > box.bottom and 0 < span.left < box.right for span in every)
    return Page(
        number, box, turns, spans, drawings, _is_garbled(spans, letters.are_unmapped), overflows, letters.sideways
    )


def pictures_of(document: pypdfium2.PdfDocument, page: Page, boxes: list[Box]) -> Iterator[bytes]:
    """As they look, with their masks, labels and arrows. Only the part is drawn, however large the page."""
    with closing(document[page.number - 1]) as source:
        turns = (page.turns - source.get_rotation() // 90) % 4
        for box in boxes:
            scale = min(_PIXELS_A_POINT, _LONGEST_SIDE / max(box.width, box.height))
            left, top, width, height, page_width, page_height = (
                round(each * scale) for each in (*box[:2], box.width, box.height, *page.box[2:])
            )
            with closing(pypdfium2.PdfBitmap.new_native(width or 1, height or 1, pdfium.FPDFBitmap_BGR)) as bitmap:
                bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
                pdfium.FPDF_RenderPageBitmap(bitmap, source, -left, -top, page_width, page_height, turns, 0)
                image, file = bitmap.to_pil(), io.BytesIO()
                is_photograph = image.getcolors(20_000) is None
                if not is_photograph:
                    image.save(file, "PNG", compress_level=3)
                if is_photograph or file.tell() > _LARGEST_PNG:
                    image.save(file := io.BytesIO(), "JPEG", quality=88)
            yield file.getvalue()


def _frame(page: pypdfium2.PdfPage, turns: int) -> tuple[Box, Upright]:
    left, bottom, right, top = page.get_bbox()
    ways: tuple[Upright, ...] = (
        lambda x, y: (x - left, top - y),
        lambda x, y: (y - bottom, x - left),
        lambda x, y: (right - x, y - bottom),
        lambda x, y: (top - y, right - x),
    )
    width, height = (top - bottom, right - left) if turns % 2 else (right - left, top - bottom)
    return Box(0, 0, width, height), ways[turns]


def _is_garbled(spans: list[Span], is_unmapped: bool) -> bool:
    """Without a map, a font's codes are taken for letters. They are right only if they look like words."""
    text = "".join(span.text for span in spans if not span.style.font.is_maths).replace(" ", "")
    vowels = sum(map(text.lower().count, "aeiou"))
    is_wordlike = vowels > 0.15 * len(text) and sum(map(str.islower, text)) > 0.3 * len(text)
    return text.count(UNKNOWN) > 0.2 * len(text) or (is_unmapped and len(text) > 20 and not is_wordlike)


def _objects(page: pypdfium2.PdfPage) -> Iterator[tuple[pypdfium2.PdfObject, pypdfium2.PdfMatrix]]:
    """Each with the way from the form that holds it to the page."""
    matrices = [pypdfium2.PdfMatrix()]
    kinds = (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_SHADING, pdfium.FPDF_PAGEOBJ_FORM)
    for thing in page.get_objects(kinds):
        del matrices[thing.level + 1 :]
        if thing.type == pdfium.FPDF_PAGEOBJ_FORM:
            matrices.append(thing.get_matrix().multiply(matrices[-1]))
        else:
            yield thing, matrices[-1]


def _drawings(page: pypdfium2.PdfPage, page_box: Box, upright: Upright) -> Iterator[Drawing]:
    descriptions = _descriptions(page)
    things = _objects(page)
    for thing, to_page in [*islice(things, _MOST_DRAWINGS), *deque(things, _MOST_DRAWINGS)]:
        if thing.type == pdfium.FPDF_PAGEOBJ_PATH and not _leaves_ink(thing):
            continue
        box = _placed(_clipped(thing), to_page, upright).within(page_box)
        if not (box.width >= 0 and box.height >= 0):
            continue
        description = descriptions.get(pdfium.FPDFPageObj_GetMarkedContentID(thing), "") if descriptions else ""
        if min(box.width, box.height) <= _THICKEST_RULE:
            yield Drawing("rule", box)
        elif thing.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            yield Drawing("image", box, zlib.crc32(thing.get_data()), description)
        elif thing.type == pdfium.FPDF_PAGEOBJ_PATH and (strokes := _square_strokes(thing)):
            yield Drawing("frame", box, description=description)
            # A whole grid may be one path.
            matrix = thing.get_matrix().multiply(to_page)
            if len(strokes) > 4:
                yield from (Drawing("rule", _placed(stroke, matrix, upright).within(box)) for stroke in strokes)
        else:
            yield Drawing("shape", box, description=description)


def _placed(box: Box, matrix: pypdfium2.PdfMatrix, upright: Upright) -> Box:
    corners = (upright(*matrix.on_point(x, y)) for x in (box.left, box.right) for y in (box.top, box.bottom))
    return around(Box(x, y, x, y) for x, y in corners)


def _clipped(thing: pypdfium2.PdfObject) -> Box:
    """Cropping a picture leaves all of it in the file, behind a window."""
    box, clip = Box(*thing.get_bounds()), pdfium.FPDFPageObj_GetClipPath(thing)
    if thing.type != pdfium.FPDF_PAGEOBJ_PATH and clip:
        for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
            count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
            points = [_point(pdfium.FPDFClipPath_GetPathSegment(clip, path, index)) for index in range(count)]
            window = box.within(around(Box(x, y, x, y) for x, y in points)) if points else box
            box = window if window.width > 0 and window.height > 0 else box
    return box


def _point(segment: object) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _leaves_ink(path: pypdfium2.PdfObject) -> bool:
    is_filled, is_stroked, colour = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in "rgba"]
    pdfium.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    pdfium.FPDFPageObj_GetFillColor(path, *colour)
    return bool(is_stroked or (is_filled and colour[3].value and min(each.value for each in colour[:3]) < 255))


def _square_strokes(path: pypdfium2.PdfObject) -> list[Box]:
    """Its straight lines, if all of them are level or upright."""
    count = pdfium.FPDFPath_CountSegments(path)
    segments = (pdfium.FPDFPath_GetPathSegment(path, index) for index in range(count))
    strokes = []
    for before, segment in pairwise(segments):
        if (kind := pdfium.FPDFPathSegment_GetType(segment)) != pdfium.FPDF_SEGMENT_MOVETO:
            stroke = Box(*_point(before), *_point(segment))
            across, down = sorted((abs(stroke.width), abs(stroke.height)))
            if kind == pdfium.FPDF_SEGMENT_BEZIERTO or across > 0.01 * down:
                return []
            strokes += [stroke] if down else []
    return strokes


def _descriptions(page: pypdfium2.PdfPage) -> dict[int, str]:
    """The alternative text of a tagged PDF, by the id of the content that it describes."""
    tree = pdfium.FPDF_StructTree_GetForPage(page)
    if not tree:
        return {}
    found: dict[int, str] = {}
    count = pdfium.FPDF_StructTree_CountChildren(tree)
    elements = [(pdfium.FPDF_StructTree_GetChildAtIndex(tree, index), "", 0) for index in range(count)]
    while elements:
        element, description, depth = elements.pop()
        if not element or depth > _DEEPEST:
            continue
        if (size := pdfium.FPDF_StructElement_GetAltText(element, None, 0)) > 2:
            buffer = ctypes.create_string_buffer(size)
            pdfium.FPDF_StructElement_GetAltText(element, buffer, size)
            description = buffer.raw[:-2].decode("utf-16-le", "replace")
        for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
            elements.append((pdfium.FPDF_StructElement_GetChildAtIndex(element, index), description, depth + 1))
            if description and (mark := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                found[mark] = description
    pdfium.FPDF_StructTree_Close(tree)
    return found
