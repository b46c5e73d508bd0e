"""Draws formulas, black on white, at a size that suits a phone."""

import io
import threading
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from PIL import Image

from bot.channels.rendering.mathml import as_mathml

_FONT_SIZE = 40
_MARGIN, _BETWEEN_ROWS, _LABEL_WIDTH = 28, 30, 70
# Telegram stretches a picture to the chat's width, and refuses one that is over 20 times as wide as it is high.
_LEAST_WIDTH, _MOST_RATIO, _LARGEST_SIDE = 720, 8, 4000
# What LaTeX's accents have to be for ziamath to place them.
_ACCENTS = {"^": "\u0302", "~": "\u0303"}
_ZIAMATH_IS_NOT_THREAD_SAFE = threading.Lock()


class NotDrawn(Exception):
    pass


@lru_cache(maxsize=256)
def formulas_png(rows: tuple[tuple[str, str], ...]) -> bytes:
    """A row for each label and formula. Raises NotDrawn."""
    drawn = [(_drawn(rf"\textbf{{{label}}}") if label else None, _drawn(latex)) for label, latex in rows]
    left = _MARGIN + _LABEL_WIDTH * any(label for label, _ in drawn)
    heights = [max(formula.height, label.height if label else 0) for label, formula in drawn]
    width = max(_LEAST_WIDTH, left + max(formula.width for _, formula in drawn) + _MARGIN)
    filled = sum(heights) + _BETWEEN_ROWS * (len(drawn) - 1)
    sheet = Image.new("RGB", (width, max(filled + 2 * _MARGIN, width // _MOST_RATIO)), "white")
    top = (sheet.height - filled) // 2
    for (label, formula), height in zip(drawn, heights, strict=True):
        if label:
            sheet.paste(label, (_MARGIN, top + (height - label.height) // 2))
        sheet.paste(formula, (left, top + (height - formula.height) // 2))
        top += height + _BETWEEN_ROWS
    sheet.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return png.getvalue()


def _drawn(latex: str) -> Image.Image:
    # Imported on first use, as many courses have no formula that needs them.
    import resvg_py
    from ziamath.zmath import Math

    tree = as_mathml(latex)
    if tree is None:
        raise NotDrawn
    _adapt(list(tree.iter()))
    try:
        with _ZIAMATH_IS_NOT_THREAD_SAFE:
            formula = Math(tree, size=_FONT_SIZE, margin=4)
            has_glyphs = all(formula.font.glyphindex(sign) for sign in "".join(tree.itertext()) if not sign.isspace())
            svg = formula.svg() if has_glyphs and max(formula.getsize()) <= _LARGEST_SIDE else None
        if svg:
            png = resvg_py.svg_to_bytes(svg_string=svg, background="white", skip_system_fonts=True)
            return Image.open(io.BytesIO(png)).convert("RGB")
    except Exception as error:  # It has no errors of its own, and fails in many ways on odd input.
        raise NotDrawn from error
    raise NotDrawn


def _adapt(elements: Sequence[Element]) -> None:
    for element in elements:
        if element.tag == "mover" and element[1].text in _ACCENTS:
            element[1].text = _ACCENTS[element[1].text]
        elif element.tag == "mfrac" and element.find(".//mfrac") is not None:
            # The main bar has to be the longest, or (a/b)/c looks like a/(b/c).
            for index, part in enumerate(element):
                element[index] = Element("mrow")
                element[index].extend([Element("mspace", width="0.4em"), part, Element("mspace", width="0.4em")])
        elif element.tag == "mtable":
            # By default, cells are as close as a formula's own symbols.
            is_aligned = element.get("columnspacing", "").startswith("0em")
            element.set("columnspacing", "0.25em 1.5em" if is_aligned else "0.9em")
            element.set("rowspacing", "0.5em")
