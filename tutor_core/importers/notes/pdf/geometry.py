"""What is found on a page, and where. Points are counted from the top left, with the text upright."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tutor_core.importers.notes.pdf.fonts import Font

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# Scripts that put no spaces between words, with their punctuation.
UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f]")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, other: "Box") -> bool:
        """Whether the middle of `other` is inside."""
        x, y = other.centre
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def touches(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )


class Style(NamedTuple):
    font: Font
    size: float
    colour: tuple[int, ...] = (0, 0, 0)


@dataclass(slots=True, eq=False)
class Span:
    """Letters of one style, side by side."""

    text: str
    style: Style
    left: float
    right: float
    baseline: float
    # Its turn in the order in which the page was drawn.
    order: int
    follows_space: bool = False
    # Set for a fraction or a root, which has no plain spelling.
    latex: str = ""
    # How much further than a letter it reaches above and below its line.
    overhang: tuple[float, float] = (0, 0)

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def box(self) -> Box:
        size, (above, below) = self.style.size, self.overhang
        return Box(self.left, self.baseline - 0.75 * size - above, self.right, self.baseline + 0.2 * size + below)


class Drawing(NamedTuple):
    # A rule is thin and level or upright; a frame is made only of such lines; a shape has curves or slopes.
    kind: Literal["rule", "frame", "shape", "image"]
    box: Box
    # What tells one image from another of its size.
    fingerprint: int = 0
    description: str = ""


@dataclass
class Page:
    number: int
    box: Box
    # The quarter turns, clockwise, that put its text upright.
    turns: int = 0
    spans: list[Span] = field(default_factory=list)
    drawings: list[Drawing] = field(default_factory=list)
    is_garbled: bool = False
    # Its text runs on past its foot, out of sight.
    overflows: bool = False
    # Letters that are not level, such as the name of an upright axis.
    sideways: list[Box] = field(default_factory=list)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def usual_style(spans: Iterable[Span]) -> Style:
    """The one that most of the letters have. Code counts only where there is little else."""
    letters: Counter[Style] = Counter()
    for span in spans:
        letters[span.style] += len(span.text) * (1 if span.style.font.is_monospace else 20)
    return letters.most_common(1)[0][0]


def reads_leftwards(spans: Sequence[Span]) -> bool:
    text = "".join(span.text for span in spans)
    return not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))
