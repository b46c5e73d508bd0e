"""Maths that does not stand on one line: fractions and roots become LaTeX, and taller work becomes a picture."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tutor_core.importers.notes.pdf.columns import Inset, Thing
from tutor_core.importers.notes.pdf.geometry import Box, Page, Span, Style, around
from tutor_core.importers.notes.pdf.lines import Line, line_of

_MOST_BARS = 500

# A new span, and those that it stands for.
_Merger = tuple[Span, list[Span]]


def take_fractions(page: Page) -> None:
    if not any(span.style.font.is_maths for span in page.spans):
        return
    bars = [each for each in page.drawings if each.kind == "rule" and each.box.height < 1.5 and each.box.width > 3]
    # The rules of a table meet end to end.
    ends = Counter((round(x), round(bar.box.top)) for bar in bars for x in (bar.box.left, bar.box.right))
    bars = [bar for bar in bars if all(ends[round(x), round(bar.box.top)] == 1 for x in (bar.box.left, bar.box.right))]
    spans = sorted(page.spans, key=_baseline)
    # An inner bar is shorter than the one round it.
    for bar in sorted(bars, key=lambda bar: bar.box.width)[:_MOST_BARS]:
        y = bar.box.centre[1]
        near = spans[bisect_left(spans, y - 40, key=_baseline) : bisect_right(spans, y + 40, key=_baseline)]
        if found := _root(bar.box, near) or _fraction(bar.box, near):
            whole, parts = found
            page.drawings.remove(bar)
            spans = sorted([whole, *(span for span in spans if span not in parts)], key=_baseline)
    page.spans = sorted(spans, key=lambda span: span.order)


def with_formulas_as_figures(things: Sequence[Thing]) -> Iterator[Thing]:
    """Sums with limits, matrices and cases would be nonsense if they were read line by line."""
    for is_formula, grouped in groupby(things, lambda thing: isinstance(thing, Line) and thing.is_formula):
        group = list(grouped)
        if is_formula and _is_tall([line for line in group if isinstance(line, Line)]):
            yield Inset(around(line.box for line in group).grown(2), description="A formula", may_float=False)
        else:
            yield from group


def _baseline(span: Span) -> float:
    return span.baseline


def _under(bar: Box, near: list[Span], low: float, high: float) -> list[Span]:
    """Within the length of the bar, with their baselines between so many ems below it, and their scripts."""
    y = bar.centre[1]
    within = [span for span in near if bar.left - 1.5 < span.left and span.right < bar.right + 1.5]
    found = [span for span in within if low < (span.baseline - y) / span.size < high]
    em = max((span.size for span in found), default=0)
    scripts = [span for span in within if span.size < 0.9 * em and low < (span.baseline - y) / (1.4 * em) < high]
    return list(dict.fromkeys(found + scripts))


def _in_place_of(parts: list[Span], text: str, latex: str, style: Style, baseline: float, bar: Box) -> _Merger:
    box = around([bar, *(span.box for span in parts)])
    overhang = max(baseline - 0.75 * style.size - box.top, 0), max(box.bottom - baseline - 0.2 * style.size, 0)
    return Span(
        text, style, box.left, box.right, baseline, min(span.order for span in parts), False, latex, overhang
    ), parts


def _root(bar: Box, near: list[Span]) -> _Merger | None:
    signs = (span for span in near if span.text == "√" and abs(span.right - bar.left) < 2)
    sign = next((span for span in signs if 0 < span.baseline - bar.top < 2 * span.size), None)
    if not sign or not (inside := _under(bar, near, 0, 2.0 if sign.style.font.has_tall_signs else 1.3)):
        return None
    line = line_of(inside)
    latex = rf"\sqrt{{{line.latex}}}"
    return _in_place_of([sign, *inside], f"√({line.text})", latex, line.main.style, line.baseline, bar)


def _fraction(bar: Box, near: list[Span]) -> _Merger | None:
    above, below = _under(bar, near, -1.1, -0.05), _under(bar, near, 0.1, 1.5)
    if not above or not below:
        return None
    top, bottom = line_of(above), line_of(below)
    size = max(top.main.size, bottom.main.size)
    is_centred = all(abs(line.box.centre[0] - bar.centre[0]) < 0.3 * size for line in (top, bottom))
    if not is_centred or max(top.box.width, bottom.box.width) < bar.width - 0.7 * size or _has_large_sign(top):
        return None
    # It takes its size from what stands beside it, as its own letters may be as small as a script's.
    beside = [
        span for span in near if 0 < span.baseline - bar.top < 0.5 * span.size and bar.grown(2 * size).touches(span.box)
    ]
    style = max(beside, key=lambda span: span.size).style if beside else top.main.style
    baseline = bar.centre[1] + 0.25 * style.size
    latex = rf"\frac{{{top.latex}}}{{{bottom.latex}}}"
    return _in_place_of(above + below, f"({top.text})/({bottom.text})", latex, style, baseline, bar)


def _has_large_sign(line: Line) -> bool:
    return any(
        (span.text in "∑∏∫" and span.size > 1.2 * line.main.size)
        or (span.style.font.has_tall_signs and not span.latex and span.overhang[0] > 0.15 * span.size)
        for span in line.spans
    )


def _is_tall(lines: list[Line]) -> bool:
    fonts = {span.style.font for line in lines for span in line.spans}
    is_crowded = any(
        below.baseline - above.baseline < (1 if above.size == below.size else 1.5) * max(above.size, below.size)
        for above, below in pairwise(lines)
    )
    is_maths = any(font.is_maths for font in fonts)
    return any(map(_has_large_sign, lines)) or (is_crowded and is_maths)
