"""What is on the pages but is no part of the notes: running heads, page numbers, logos and backgrounds."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor_core.importers.notes.pdf.geometry import Drawing, Page
from tutor_core.importers.notes.pdf.lines import Line, pieces, rows

_MARGIN = 0.17
_ROWS_IN_A_MARGIN = 3
_STEP = 3
_NUMBERED_HEADING = re.compile(r"(?!Page)[^\W\d]+ \d{1,3}[.:]?")
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|p\.|slide) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d{1,4})?[-–— ]*", re.I
)


class _Edge(NamedTuple):
    page: Page
    line: Line
    # From the top of the page, or negative from its foot, in steps that hide small differences.
    height: int

    @property
    def wording(self) -> str:
        return re.sub(r"[\d\s]+", "", self.line.text)


def clear_furniture(pages: Sequence[Page], body_size: float, are_slides: bool) -> None:
    _clear_margins(pages, body_size, are_slides)
    counts = Counter(mark for page in pages for mark in set(map(_mark, page.drawings)))
    for page in pages:
        page.drawings = [each for each in page.drawings if counts[_mark(each)] < _too_often(each, page, len(pages))]


def _mark(drawing: Drawing) -> tuple[object, ...]:
    return drawing.kind, drawing.fingerprint, *map(round, drawing.box)


def _too_often(drawing: Drawing, page: Page, pages: int) -> float:
    """On how many pages it must stand in one place to be a part of their design."""
    box = drawing.box
    if box.bottom < 0.12 * page.box.height or box.top > 0.88 * page.box.height:
        return 2
    if max(box.width, box.height) < 12 or drawing.kind in ("rule", "frame"):
        return math.inf
    is_large = drawing.kind == "image" and box.area > 0.12 * page.box.area
    return max(5, 0.7 * pages) if is_large else max(3, 0.5 * pages)


def _clear_margins(pages: Sequence[Page], body_size: float, are_slides: bool) -> None:
    at_height: dict[int, list[_Edge]] = defaultdict(list)
    in_body: Counter[int] = Counter()
    for page in pages:
        lines = rows(pieces(page.spans))
        edges = {edge.line: edge for edge in _edges(page, lines, body_size)}
        for line in lines:
            if line in edges:
                at_height[edges[line].height].append(edges[line])
            else:
                in_body[_height(page, line)] += 1
    for height, edges_here in at_height.items():
        for edge in _running(edges_here, in_body[height], len(pages), body_size, are_slides):
            gone = set(edge.line.spans)
            edge.page.spans = [span for span in edge.page.spans if span not in gone]


def _height(page: Page, line: Line) -> int:
    return round((line.baseline if line.baseline < page.box.height / 2 else line.baseline - page.box.height) / _STEP)


def _edges(page: Page, lines: list[Line], body_size: float) -> Iterator[_Edge]:
    """The lines in the top and bottom margins that stand apart from the rest."""
    for inwards in (lines, lines[::-1]):
        apart = 0
        for count, line in enumerate(inwards[:_ROWS_IN_A_MARGIN], start=1):
            from_edge = line.box.bottom if inwards is lines else page.box.height - line.box.top
            if from_edge > _MARGIN * page.box.height or line.size > (1.15 if inwards is lines else 1.5) * body_size:
                break
            if line.is_bold and line.size >= body_size and _NUMBERED_HEADING.fullmatch(line.text):
                break
            inner = inwards[count] if count < len(inwards) else None
            if not inner or abs(inner.baseline - line.baseline) > 1.7 * line.size or inner.size > 1.15 * line.size:
                apart = count
        yield from (_Edge(page, line, _height(page, line)) for line in inwards[:apart])


def _running(edges: list[_Edge], body_lines: int, pages: int, body_size: float, are_slides: bool) -> list[_Edge]:
    """Of the lines at one height. Running heads change with the chapter, so the height tells more than the words."""
    wordings = Counter(edge.wording for edge in edges)
    offsets = Counter(offset for edge in edges for offset in _offsets(edge))
    numbers = [edge for edge in edges if _PAGE_NUMBER.fullmatch(edge.line.text) and not edge.line.is_monospace]
    counted = [edge for edge in edges if any(offsets[offset] > 1 for offset in _offsets(edge))]
    repeated = [edge for edge in edges if wordings[edge.wording] > 1]
    is_small = all(edge.line.size < 0.95 * body_size for edge in edges)
    sure = {edge.line for edge in (*numbers, *repeated, *counted)}
    is_margin = len(edges) > max(4 * body_lines, 0.3 * pages) and len(sure) > 0.6 * len(edges)
    # On slides, the same words stand at the same height as titles and as steps of a build-up.
    is_everywhere = max(len(counted), *wordings.values()) > 0.7 * pages
    if is_margin and (is_small or is_everywhere or not are_slides):
        return edges
    outermost = [edge for edge in edges if is_small and abs(edge.height) * _STEP < 0.04 * edge.page.box.height]
    return [*(edge for edge in numbers if not body_lines), *outermost]


def _offsets(edge: _Edge) -> set[int]:
    """What the numbers at its two ends would make the number of the first page."""
    numbers = re.findall(r"\d+", edge.line.text[:300])
    return {int(number) - edge.page.number for number in (*numbers[:1], *numbers[-2:])}
