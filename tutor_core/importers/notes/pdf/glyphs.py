"""A page's letters, from PDFium, gathered into spans."""

import ctypes
import math
from collections import Counter
from collections.abc import Callable, Iterator

import pypdfium2
import pypdfium2.raw as pdfium

from tutor_core.importers.notes.pdf.fonts import Font
from tutor_core.importers.notes.pdf.geometry import RIGHT_TO_LEFT, Box, Span, Style, around
from tutor_core.importers.notes.pdf.letters import (
    MAY_BE_SCRIPTS,
    Glyph,
    as_inked,
    letter_of,
    with_accents,
    with_word_spaces,
)

# From the page's own coordinates to upright ones.
Upright = Callable[[float, float], tuple[float, float]]
Fonts = dict[tuple[object, ...], Font]

# In ems. A wider gap than this is a tab, an indent or the way to another cell.
_WIDEST_SPACE = 0.75
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)


def usual_turns(text: pypdfium2.PdfTextPage) -> int | None:
    """The quarter turns, clockwise, that put most of the text upright."""
    count, matrix = text.count_chars(), pdfium.FS_MATRIX()
    turns = Counter(
        round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        for index in range(0, count, count // 40 + 1)
        if not pdfium.FPDFText_IsGenerated(text, index) and pdfium.FPDFText_GetMatrix(text, index, matrix)
    )
    return turns.most_common(1)[0][0] if turns else None


class Letters:
    def __init__(self, text: pypdfium2.PdfTextPage, upright: Upright, fonts: Fonts, is_scan: bool) -> None:
        self._text, self._upright, self._fonts, self._is_scan = text, upright, fonts, is_scan
        # Tells apart the nameless fonts of different pages.
        self._identity = object()
        self.sideways: list[Box] = []
        self._strings = self._unmapped_strings = 0

    @property
    def are_unmapped(self) -> bool:
        """Whether, of what `spans` has read, most came with no word on which letters it shows."""
        return 2 * self._unmapped_strings > self._strings

    def spans(self) -> list[Span]:
        # Text that reads leftwards is put in order later, from where each letter stands.
        is_mixed = bool(RIGHT_TO_LEFT.search(self._text.get_text_range()))
        spans: list[Span] = []
        for text, style, left, right, baseline, follows_space, is_first, overhang in with_word_spaces(
            with_accents(self._glyphs())
        ):
            last = spans[-1] if spans else None
            if last and last.style == style and abs(last.baseline - baseline) < 0.1 * style.size:
                gap = (left - last.right) / style.size
                is_near = -0.5 < gap < (0.15 if is_first else _WIDEST_SPACE) and not (is_mixed or overhang)
                if is_near or (not follows_space and last.left <= left and abs(last.right - right) < 0.01):
                    # PDFium turns the two letters of Arabic's lam-alef round, with the rest of their line.
                    is_turned = text == "ل" and last.text in "اأإآ"
                    last.text = text + last.text if is_turned else last.text + " " * follows_space + text
                    last.right = max(last.right, right)
                    continue
            spans.append(Span(text, style, left, right, baseline, len(spans), follows_space and not is_mixed))
            spans[-1].overhang = overhang, overhang
        return spans

    def _glyphs(self) -> Iterator[Glyph]:
        text, upright = self._text.raw, self._upright
        box, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        drawn_by, style, baseline, follows_space = b"", None, 0.0, False
        for index, code in self._codes():
            if code in (0x20, 0xA0, 0x9) or (code in (0xA, 0xD) and pdfium.FPDFText_IsGenerated(text, index)):
                follows_space = follows_space or code not in (0xA, 0xD)
                continue
            string = pdfium.FPDFText_GetTextObject(text, index)
            if is_first := bytes(string) != drawn_by:
                drawn_by, style = bytes(string), self._style(index, string) if string else None
                pdfium.FPDFText_GetCharOrigin(text, index, x, y)
                baseline = upright(x.value, y.value)[1]
            if style and (letter := letter_of(code, style.font)):
                pdfium.FPDFText_GetLooseCharBox(text, index, box)
                left, right = upright(box.left, box.top)[0], upright(box.right, box.bottom)[0]
                left, right = (left, right) if left <= right else (right, left)
                if (width := (right - left) / style.size) < style.font.widths.get(letter, math.inf):
                    style.font.widths[letter] = width
                if letter in MAY_BE_SCRIPTS:
                    letter = as_inked(letter, *((baseline - edge) / style.size for edge in self._ink(index)))
                hangs = letter == "√" or style.font.has_tall_signs
                level, overhang = self._hung(index, style.size) if hangs else (baseline, 0)
                yield Glyph(letter, style, left, right, level, follows_space, is_first, overhang)
                follows_space = False
            elif string and not style:
                left, bottom, right, top = self._text.get_charbox(index)
                self.sideways.append(
                    around(Box(*corner, *corner) for corner in (upright(left, top), upright(right, bottom)))
                )

    def _ink(self, index: int) -> list[float]:
        """Its top and its bottom."""
        left, bottom, right, top = self._text.get_charbox(index)
        return sorted((self._upright(left, top)[1], self._upright(right, bottom)[1]))

    def _hung(self, index: int, size: float) -> tuple[float, float]:
        """The line of a sign that hangs from its baseline, and how far it sticks out above and below."""
        high, low = self._ink(index)
        return (high + low) / 2 + 0.25 * size, max((low - high - size) / 2, 0)

    def _codes(self) -> Iterator[tuple[int, int]]:
        text, high = self._text.raw, 0
        for index in range(self._text.count_chars()):
            code = pdfium.FPDFText_GetUnicode(text, index)
            if 0xD800 <= code < 0xDC00:
                high = code
            elif high and 0xDC00 <= code < 0xE000:
                yield index, 0x10000 + ((high - 0xD800) << 10) + code - 0xDC00
            else:
                yield index, code

    def _style(self, index: int, string: object) -> Style | None:
        """None for what is no part of the text: a slanting watermark, a stamp up the margin, or what cannot be seen."""
        matrix, mode = pdfium.FS_MATRIX(), pdfium.FPDFTextObj_GetTextRenderMode(string)
        pdfium.FPDFText_GetMatrix(self._text, index, matrix)
        x, y = self._upright(0, 0)
        along, up = self._upright(matrix.a, matrix.b), self._upright(matrix.c, matrix.d)
        size = round(abs(pdfium.FPDFText_GetFontSize(self._text, index) * (up[1] - y)), 1)
        is_unseen = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        if not 1 <= size < math.inf or abs(along[1] - y) > 0.1 * abs(along[0] - x) or (is_unseen and not self._is_scan):
            return None
        self._strings += 1
        self._unmapped_strings += pdfium.FPDFText_HasUnicodeMapError(self._text, index) == 1
        colour = [ctypes.c_uint() for _ in "rgba"]
        pdfium.FPDFText_GetFillColor(self._text, index, *colour)
        font = self._font(pdfium.FPDFTextObj_GetFont(string), mode in _STROKED, abs(up[0] - x) > 0.15 * abs(up[1] - y))
        # What OCR lays over a scan is in a font whose letters all have one width.
        font.is_for_prose |= is_unseen
        return Style(font, size, tuple(each.value for each in colour[:3]))

    def _font(self, handle: "ctypes._Pointer[ctypes.Structure]", is_thickened: bool, is_slanted: bool) -> Font:
        buffer = ctypes.create_string_buffer(200)
        pdfium.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
        name = buffer.value.decode("latin-1").partition("+")[2] or buffer.value.decode("latin-1")
        key = (name or (bytes(handle), self._identity), is_thickened, is_slanted)
        if key not in self._fonts:
            self._fonts[key] = Font(name, max(pdfium.FPDFFont_GetFlags(handle), 0), is_thickened, is_slanted)
        return self._fonts[key]
