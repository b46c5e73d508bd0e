"""An SVG with a pair of axes, which is drawn on in the data's own units."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from itertools import pairwise
from xml.etree import ElementTree

from tutor_core.plots.axes import Axis, Tick

INK, FILL, ACCENT, _TEXT, _GRID = "#0b5c9e", "#b9d8f0", "#d55e00", "#1f2030", "#e5e5e5"
FONT = "DejaVu Sans"
# In the picture's own units. It is shown at 1.5 times this width, or at a phone's.
_WIDTH, _ZOOM, _EDGE, _TICK = 440, 1.5, 10, 5
_FONT_SIZE, _LETTER, _LINE = 13.5, 8.6, 17
_MOST_LINES, _LONGEST_SLANTED, _SLANT = 3, 24, math.radians(50)

Point = tuple[float, float]


class Sheet:
    def __init__(self, x: Axis, y: Axis, height: float, x_label: str, y_label: str, has_grid: bool = False) -> None:
        """`height` is that of the data's area. The picture grows by what its labels need."""
        self._x, self._y, self._height = x, y, height
        self._root = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._add("rect", width="100%", height="100%", fill="white")
        y_title = textwrap.wrap(y_label, max(int((height + 2 * _EDGE) / _LETTER), 12))
        y_marks = max((len(tick.label) * _LETTER + 2 * _TICK for tick in y.ticks), default=0)
        self._left = min(_EDGE + _LINE * len(y_title) + y_marks, _WIDTH / 2)
        self._width, self._foot = _WIDTH - self._left - _EDGE, _EDGE + height
        for row, line in enumerate(y_title):
            self._text(line, _EDGE + _LINE * (row + 0.6), _EDGE + height / 2, turn=math.pi / 2)
        if has_grid:
            for tick in x.ticks:
                self.line([(tick.at, y.low), (tick.at, y.high)], _GRID, 1)
            for tick in y.ticks:
                self.line([(x.low, tick.at), (x.high, tick.at)], _GRID, 1)
        self._draw_axes()
        self._bottom = self._label_x_ticks()
        for line in textwrap.wrap(x_label, int(self._width / _LETTER)):
            self._bottom += _LINE + 2
            self._text(line, self._left + self._width / 2, self._bottom)

    def line(self, points: Iterable[Point], colour: str = INK, width: float = 2) -> None:
        self._stroke([self._place(*point) for point in points], colour, width)

    def area(self, points: Iterable[Point], outline: str = INK) -> None:
        corners = _listed(self._place(*point) for point in points)
        self._add("polygon", points=corners, fill=FILL, stroke=outline, stroke_width=1.4)

    def box(self, left: float, right: float, bottom: float, top: float) -> None:
        self.area([(left, bottom), (right, bottom), (right, top), (left, top)])

    def dot(self, x: float, y: float, radius: float) -> None:
        across, down = self._place(x, y)
        self._add("circle", cx=across, cy=down, r=radius, fill=INK)

    def label(self, text: str, x: float, y: float, is_below: bool = False, away: int = 0) -> None:
        """Above the point, or below it, and `away` lines further off."""
        across, down = self._place(x, y)
        self._text(text, _on_the_sheet(across, text), down + (_LINE * (away + 0.85) if is_below else -5 - _LINE * away))

    def has_room(self, first: Tick, second: Tick) -> bool:
        """Whether these two labels can stand side by side."""
        return self._gap(first, second) >= _LETTER * ((len(first.label) + len(second.label)) / 2 + 0.5)

    def svg(self) -> str:
        height = math.ceil(self._bottom + _EDGE)
        size = {"viewBox": f"0 0 {_WIDTH} {height}", "width": _WIDTH * _ZOOM, "height": height * _ZOOM}
        font = {"font_family": f"{FONT}, Verdana, sans-serif", "font_size": _FONT_SIZE}
        self._root.attrib |= _attributes(size | font)
        return ElementTree.tostring(self._root, encoding="unicode")

    def _draw_axes(self) -> None:
        self._stroke([(self._left, self._foot), (self._left + self._width, self._foot)])
        for tick in self._x.ticks:
            across, _ = self._place(tick.at, self._y.low)
            self._stroke([(across, self._foot), (across, self._foot + _TICK)])
        if self._y.ticks:
            self._stroke([(self._left, _EDGE), (self._left, self._foot)])
        for tick in self._y.ticks:
            _, down = self._place(self._x.low, tick.at)
            self._stroke([(self._left - _TICK, down), (self._left, down)])
            self._text(tick.label, self._left - 2 * _TICK + 1, down + 0.35 * _FONT_SIZE, "end")

    def _label_x_ticks(self) -> float:
        """Level if they fit, on several lines if need be, and else slanted. Gives where they end."""
        ticks, top = self._x.ticks, self._foot + _TICK
        gap = min((self._gap(*pair) for pair in pairwise(ticks)), default=self._width)
        letters = max(int(gap / _LETTER - 0.6), 1)
        wrapped = [textwrap.wrap(t.label, letters, break_long_words=False, break_on_hyphens=False) for t in ticks]
        if all(len(lines) <= _MOST_LINES and all(len(line) <= letters for line in lines) for lines in wrapped):
            for tick, lines in zip(ticks, wrapped, strict=True):
                for row, line in enumerate(lines, 1):
                    self._text(line, _on_the_sheet(self._across(tick.at), line), top + _LINE * row - 1)
            return top + _LINE * max(map(len, wrapped), default=0)
        shown: list[Tick] = []
        for at, label in ticks:
            tick = Tick(at, label if len(label) <= _LONGEST_SLANTED else f"{label[: _LONGEST_SLANTED - 1]}…")
            if not shown or self._gap(shown[-1], tick) >= _FONT_SIZE:
                shown.append(tick)
        # Upright, if a slanted one would run off the left edge.
        fits = all(len(tick.label) * _LETTER * math.cos(_SLANT) < self._across(tick.at) for tick in shown)
        turn = _SLANT if fits else math.pi / 2
        for tick in shown:
            self._text(tick.label, self._across(tick.at) + 5, top + 8, "end", turn)
        return top + 8 + _LETTER * math.sin(turn) * max(len(tick.label) for tick in shown)

    def _gap(self, first: Tick, second: Tick) -> float:
        return abs(self._across(second.at) - self._across(first.at))

    def _across(self, x: float) -> float:
        return self._left + self._width * self._x.share(x)

    def _place(self, x: float, y: float) -> Point:
        return self._across(x), self._foot - self._height * self._y.share(y)

    def _stroke(self, places: Sequence[Point], colour: str = _TEXT, width: float = 1.1) -> None:
        self._add("polyline", points=_listed(places), fill="none", stroke=colour, stroke_width=width)

    def _text(self, text: str, across: float, down: float, anchor: str = "middle", turn: float = 0) -> None:
        place = f"translate({across:.1f} {down:.1f})" + (f" rotate({-math.degrees(turn):.0f})" if turn else "")
        # XML cannot hold control characters.
        legible = "".join(letter if letter.isprintable() else " " for letter in text)
        self._add("text", transform=place, text_anchor=anchor, fill=_TEXT).text = legible

    def _add(self, tag: str, **attributes: object) -> ElementTree.Element:
        return ElementTree.SubElement(self._root, tag, _attributes(attributes))


def _on_the_sheet(across: float, text: str) -> float:
    half = len(text) * _LETTER / 2 + 2
    return min(max(across, half), _WIDTH - half)


def _listed(places: Iterable[Point]) -> str:
    return " ".join(f"{across:.1f},{down:.1f}" for across, down in places)


def _attributes(given: dict[str, object]) -> dict[str, str]:
    return {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in given.items()
    }
