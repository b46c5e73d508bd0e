"""Mends the letters that a PDF gives: ligatures, TeX's codes, accents, and spaces inside words."""

import math
import re
import statistics
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from tutor_core.importers.notes.pdf.fonts import Font
from tutor_core.importers.notes.pdf.geometry import Style
from tutor_core.importers.notes.typefaces import with_symbols

UNKNOWN = "\ufffd"
MAY_BE_SCRIPTS = frozenset("0123456789+−")

_ACCENTS = {
    **{"`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "^": "\u0302", "˜": "\u0303", "~": "\u0303", "¯": "\u0304"},
    **{"ˉ": "\u0304", "‾": "\u0304", "˘": "\u0306", "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b"},
    **{"ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328"},
}
_RAISED, _LOWERED = str.maketrans("0123456789+−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"), str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SLASH = "\u0338"
# Where TeX's fonts do not name a letter, it comes through as its place in the font.
_TEX_TEXT = {
    **{11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 16: "“", 17: "”", 21: "–", 22: "—"},
    **{27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl", 136: "•"},
}
_TEX_SIGNS = {
    "CMSY": dict(zip(b"016bcdehik\x1c\x1d", f"′∞{_SLASH}⌊⌋⌈⌉⟨⟩∥≪≫", strict=True)),
    "MSBM": dict(zip(b"CENPQRZ", "ℂ𝔼ℕℙℚℝℤ", strict=True)),
    "CMMI": dict(zip(b"\x0f'`", "ϵφℓ", strict=True)),
}
_TALL_SIGNS = {
    **{"(": b"\x00\x10\x12", ")": b"\x01\x11\x13!", "[": b'\x02\x14h"', "]": b"\x03\x15i#", "{": b"\x08\x1an"},
    **{"}": b"\x1bo", "∑": b"PX", "∏": b"QY", "∫": b"RZ", "∪": b"S[", "∩": b"T\\", "√": b"pqrs"},
}
# PDFium's marks for a hyphen at the end of a line.
_HYPHENS = (0x2, 0xFFFE)
_PRESENTATION_FORMS = re.compile("[\u2e80-\u2fd5\ufb00-\ufdff\ufe70-\ufefc\U0001d400-\U0001d7ffℎ]")
_NO_WIDTH = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufe00-\ufe0f]")
_LONGEST_WORD = 20
_IN_COLUMNS = Font("monospace")
_AS_TYPED = str.maketrans("∗ˆ−˜’”", "*^-~'\"")


class Glyph(NamedTuple):
    text: str
    style: Style
    left: float
    right: float
    baseline: float
    follows_space: bool
    # It starts one of the strings that the page draws.
    is_first: bool
    overhang: float = 0


def letter_of(code: int, font: Font) -> str:
    if font.has_tall_signs and code < 0x80:
        return next((sign for sign, codes in _TALL_SIGNS.items() if code in codes), "|")
    if font.is_maths and (sign := _TEX_SIGNS.get(font.name[:4], {}).get(code)):
        return sign
    if 0x20 < code < 0x7F:
        return chr(code)
    if code in _HYPHENS:
        return "-"
    if code in _TEX_TEXT and not font.name:
        return _TEX_TEXT[code]
    letter = with_symbols(chr(code), font.name) if code < 0x110000 else UNKNOWN
    if _PRESENTATION_FORMS.match(letter):
        return unicodedata.normalize("NFKC", letter)
    if unicodedata.category(letter) in ("Cc", "Co", "Cs"):
        return UNKNOWN
    return "" if _NO_WIDTH.match(letter) or letter.isspace() else letter


def as_inked(letter: str, top: float, bottom: float) -> str:
    """A font's own raised and lowered figures are recorded as plain ones. The heights are in ems over the line."""
    if bottom > (0.22 if letter.isdigit() else 0.42 if letter == "−" else 0.3) and top > 0.5:
        return letter.translate(_RAISED)
    return letter.translate(_LOWERED) if letter.isdigit() and top < 0.36 and bottom < -0.03 else letter


def with_accents(glyphs: Iterable[Glyph]) -> Iterator[Glyph]:
    """TeX draws an accent and its letter one over the other, and ≠ as a slash and an equals sign."""
    held = None
    for glyph in glyphs:
        may_combine = held and not (glyph.text.isalnum() and held.text.isalnum())
        if held and may_combine and (combined := _combined(held, glyph)):
            held = combined._replace(follows_space=held.follows_space, is_first=held.is_first)
            continue
        if held:
            yield held
        held = glyph
    if held:
        yield held


def with_word_spaces(glyphs: Iterable[Glyph]) -> Iterator[Glyph]:
    """Where letters are spread out, as in some headings and in LaTeX's listings, PDFium sees spaces between them."""
    lines = [list(line) for _, line in groupby(glyphs, lambda glyph: (glyph.baseline, glyph.style.size))]
    spread = {index: _letter_gaps(line) for index, line in enumerate(lines) if _has_many_spaces(line)}
    spread = {index: gaps for index, gaps in spread.items() if len(gaps) > 3 and sorted(gaps)[len(gaps) // 5] > 0.01}
    spread = {index: gaps for index, gaps in spread.items() if _has_words(lines[index])}
    # A listing stretches each word to one width for every letter, so its gaps differ from word to word.
    listed = {lines[index][0].style.size for index, gaps in spread.items() if max(gaps) - min(gaps) > 0.05}
    code_above = -math.inf
    for index, line in enumerate(lines):
        size = line[0].style.size
        gaps = _letter_gaps(line) if size in listed else []
        is_spread = statistics.median(gaps) > 0.01 if gaps else 0 < line[0].baseline - code_above < 3 * size
        if size in listed and is_spread and _has_words(line):
            code_above, style = line[0].baseline, Style(_IN_COLUMNS, size)
            line = [each._replace(text=each.text.translate(_AS_TYPED), style=style) for each in _respaced(line, 0.5)]
        elif index in spread and (usual := statistics.median(spread[index])) < 0.23:
            line = _respaced(line, usual + 0.15)
        yield from line


def _combined(first: Glyph, second: Glyph) -> Glyph | None:
    if first.text == _SLASH:
        base, mark = second, _SLASH
    elif unicodedata.combining(second.text[0]) and second.text != _SLASH and first.text[0].isalpha():
        base, mark = first, second.text
    elif first.text in _ACCENTS or second.text in _ACCENTS:
        accent, base = (first, second) if first.text in _ACCENTS else (second, first)
        is_over = base.left < (accent.left + accent.right) / 2 < base.right
        if not (is_over and base.text[0].isalpha() and abs(accent.baseline - base.baseline) < 0.6 * base.style.size):
            return None
        mark = _ACCENTS[accent.text]
    else:
        return None
    return base._replace(text=unicodedata.normalize("NFC", base.text.replace("ı", "i") + mark))


def _has_many_spaces(line: list[Glyph]) -> bool:
    return 4 * sum(glyph.follows_space for glyph in line) > len(line) > 4


def _has_words(line: list[Glyph]) -> bool:
    """Whether, taken as spread out, it would still fall into words."""
    return sum(gap > 0.45 for gap in _gaps(line)) >= len(line) // _LONGEST_WORD


def _letter_gaps(line: list[Glyph]) -> list[float]:
    """In ems, between letters that may be of one word."""
    # The letters of a bitmap font, which has no name, are only as wide as their ink.
    are_letters = [
        text.isascii() and text.isalpha() and bool(style.font.name) and not style.font.is_maths
        for text, style, *_ in line
    ]
    return [gap for gap, pair in zip(_gaps(line), pairwise(are_letters), strict=True) if all(pair) and gap < 0.45]


def _gaps(line: list[Glyph]) -> list[float]:
    return [(after.left - before.right) / after.style.size for before, after in pairwise(line)]


def _respaced(line: list[Glyph], space: float) -> list[Glyph]:
    gaps = zip(line, [0, *_gaps(line)], strict=True)
    return [glyph._replace(follows_space=gap > space, is_first=False) for glyph, gap in gaps]
