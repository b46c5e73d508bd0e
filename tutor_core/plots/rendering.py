"""Draws a plot so that it reads well at a phone's width. Matplotlib would take as long for one as ten turns do."""

import math
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import resvg_py

from tutor_core.plots.axes import Axis, Tick, spanning, with_round_ticks, written
from tutor_core.plots.kinds import Bars, Box, Dots, Histogram, Normal, Plot, Scatter
from tutor_core.plots.sheet import ACCENT, FONT, Sheet

_TALL, _SHORT = 205, 105
_MOST_MARKED_BINS, _MOST_MARKED_BARS = 12, 8
# Letters of labels that fit along the foot, with the spaces between them.
_LETTERS_ACROSS = 44
_TAIL, _CURVE_POINTS = 3.6, 145


def render_svg(plot: Plot) -> str:
    match plot:
        case Dots():
            return _dots(plot).svg()
        case Histogram():
            return _histogram(plot).svg()
        case Bars():
            return _bars(plot).svg()
        case Box():
            return _box(plot).svg()
        case Scatter():
            return _scatter(plot).svg()
        case Normal():
            return _normal(plot).svg()


def render_png(plot: Plot) -> bytes:
    # A server may have no fonts but those that come with matplotlib.
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    font = Path(str(matplotlib.origin)).with_name("mpl-data") / "fonts" / "ttf" / "DejaVuSans.ttf"
    return resvg_py.svg_to_bytes(render_svg(plot), font_files=[str(font)], font_family=FONT, sans_serif_family=FONT)


def _are_whole(numbers: Sequence[float]) -> bool:
    return all(float(number).is_integer() for number in numbers)


def _across(values: Sequence[float]) -> Axis:
    """With as many ticks as their labels leave room for."""
    span, are_whole = spanning(values), _are_whole(values)
    tries = (with_round_ticks(span, most, are_whole) for most in (13, 10, 7, 5, 4))
    roomy = (a for a in tries if sum(len(tick.label) + 1 for tick in a.ticks) <= _LETTERS_ACROSS)
    return next(roomy, with_round_ticks(span, 3, are_whole))


def _from_zero(heights: Sequence[float]) -> Axis:
    """With room beyond each bar for its number."""
    low, high = min(0, *heights), max(0, *heights)
    room = 0.14 * (high - low) if high - low > 1e-300 else 1
    return with_round_ticks(Axis(low - room * (low < 0), high + room), 7, _are_whole(heights))


def _label_bars(sheet: Sheet, middles: Sequence[float], heights: Sequence[float], digits: int) -> None:
    for middle, height in zip(middles, heights, strict=True):
        sheet.label(written(height, digits), middle, height, is_below=height < 0)


def _dots(plot: Dots) -> Sheet:
    stacks = Counter(plot.values)
    rows = max(4, *stacks.values()) + 0.4
    height = min(max(_SHORT, 12 * rows), _TALL)
    sheet = Sheet(_across(plot.values), Axis(0.3, rows + 0.3), height, plot.x_label, plot.y_label)
    for value, stacked in stacks.items():
        for row in range(1, stacked + 1):
            sheet.dot(value, row, min(5.5, max(0.46 * height / rows, 1.5)))
    return sheet


def _histogram(plot: Histogram) -> Sheet:
    across, bins = _across(plot.edges), list(pairwise(plot.edges))
    if is_marked := len(bins) <= _MOST_MARKED_BINS:
        across = across._replace(ticks=[Tick(edge, written(edge, 6)) for edge in plot.edges])
    sheet = Sheet(across, _from_zero(plot.counts), _TALL, plot.x_label, plot.y_label)
    for (left, right), count in zip(bins, plot.counts, strict=True):
        sheet.box(left, right, 0, count)
    if is_marked:
        _label_bars(sheet, [(left + right) / 2 for left, right in bins], plot.counts, 6)
    return sheet


def _bars(plot: Bars) -> Sheet:
    across = Axis(-0.6, len(plot.labels) - 0.4, [Tick(*each) for each in enumerate(plot.labels)])
    sheet = Sheet(across, _from_zero(plot.heights), _TALL, plot.x_label, plot.y_label)
    for place, height in enumerate(plot.heights):
        sheet.box(place - 0.4, place + 0.4, 0, height)
    if len(plot.heights) <= _MOST_MARKED_BARS:
        _label_bars(sheet, range(len(plot.heights)), plot.heights, 4)
    return sheet


def _box(plot: Box) -> Sheet:
    low, first, median, third, high = plot.values
    sheet = Sheet(_across(plot.values), Axis(-1.3, 1.3), 1.3 * _SHORT, plot.x_label, plot.y_label)
    sheet.line([(low, 0), (high, 0)])
    for end in (low, high):
        sheet.line([(end, -0.2), (end, 0.2)])
    sheet.box(first, third, -0.4, 0.4)
    sheet.line([(median, -0.4), (median, 0.4)], ACCENT, 3.5)
    labels = [Tick(value, written(value, 6)) for value in plot.values]
    for side, is_below in ((labels[::2], False), (labels[1::2], True)):
        is_crowded = not all(sheet.has_room(*pair) for pair in pairwise(side))
        for place, (value, label) in enumerate(side):
            sheet.label(label, value, -0.45 if is_below else 0.45, is_below, away=is_crowded * (place % 2))
    return sheet


def _scatter(plot: Scatter) -> Sheet:
    ends = [(x, plot.line[0] + plot.line[1] * x) for x in (min(plot.x), max(plot.x))] if plot.line else []
    upward = with_round_ticks(spanning([*plot.y, *(y for _, y in ends)]), 7)
    sheet = Sheet(_across(plot.x), upward, _TALL, plot.x_label, plot.y_label, has_grid=True)
    if ends:
        sheet.line(ends, ACCENT)
    for point in zip(plot.x, plot.y, strict=True):
        sheet.dot(*point, 4)
    return sheet


def _normal(plot: Normal) -> Sheet:
    """Drawn in standard deviations, and labelled in the problem's units."""

    def curve(start: float, end: float) -> list[tuple[float, float]]:
        places = (start + (end - start) * step / (_CURVE_POINTS - 1) for step in range(_CURVE_POINTS))
        return [(z, math.exp(-z * z / 2)) for z in places]

    def within(value: float | None, otherwise: float) -> float:
        return otherwise if value is None else min(max((value - plot.mean) / plot.sd, -_TAIL), _TAIL)

    # Enough digits to tell the ticks apart, and none for what is left of 0.3 − 3 × 0.1.
    digits = max(5, 2 + math.ceil(math.log10(abs(plot.mean) + 3 * plot.sd) - math.log10(plot.sd)))
    values = {z: plot.mean + z * plot.sd for z in range(-3, 4)}
    ticks = [Tick(z, written(value * (abs(value) > 1e-9 * plot.sd), digits)) for z, value in values.items()]
    sheet = Sheet(Axis(-_TAIL - 0.2, _TAIL + 0.2, ticks), Axis(0, 1.05), _TALL, plot.x_label, plot.y_label)
    start, end = within(plot.low, -_TAIL), within(plot.high, _TAIL)
    if (plot.low, plot.high) != (None, None) and start < end:
        sheet.area([(start, 0), *curve(start, end), (end, 0)], outline="none")
    sheet.line(curve(-_TAIL, _TAIL))
    return sheet
