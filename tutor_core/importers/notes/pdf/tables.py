"""Tables, from the rules between their cells or from the gaps that run down through their lines."""

import re
import statistics
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tutor_core.importers.notes.blocks import Table
from tutor_core.importers.notes.pdf.columns import Inset, Thing
from tutor_core.importers.notes.pdf.geometry import Box, Span, around, reads_leftwards
from tutor_core.importers.notes.pdf.lines import Line, pieces, rows
from tutor_core.importers.notes.pdf.markers import LEADER, is_marker
from tutor_core.importers.notes.pdf.words import rejoined

_MOST_COLUMNS = 40
# In ems.
_NARROWEST_GAP = 0.8
_NARROWEST_CELL = 7

Gap = tuple[float, float]


def ruled_table(boxes: Sequence[Box], spans: Sequence[Span]) -> Table | None:
    """`boxes` are rules and shaded cells that touch each other."""
    whole = around(boxes)
    xs = _lines_through(((x, box.top, box.bottom) for box in boxes for x in (box.left, box.right)), 0.55 * whole.height)
    ys = _lines_through(((y, box.left, box.right) for box in boxes for y in (box.top, box.bottom)), whole.width / 2)
    bands: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        bands[bisect(ys, span.box.centre[1])].append(span)
    if sum(any(span.left + 2 < x < span.right - 2 for x in xs) for span in spans) > 0.2 * len(spans):
        return None
    grid = [row for _, band in sorted(bands.items()) for row in _unruled_rows(band, xs, len(bands) <= 2)]
    return _table(grid, xs, cells=sum(whole.left + 2 < x for x in xs) * max(len(ys) - 1, 1))


def with_open_tables(things: Sequence[Thing]) -> Iterator[Thing]:
    """Lines with gaps in the same places are a table, with or without rules."""
    start = 0
    while start < len(things):
        lines, gaps = _aligned(things, start)
        xs = [(left + right) / 2 for left, right in gaps]
        full = sum(len(_columns_of(line.spans, xs)) > 1 for line in lines)
        is_table = full > (1 if len(xs) > 1 else 2) and not _is_listing(lines)
        is_table = is_table and not any(LEADER.search(line.text[-60:]) for line in lines)
        table = _table(_wrapped_rows(lines, xs), xs) if is_table else None
        if table:
            yield Inset(around(line.box for line in lines), table)
        else:
            yield from things[start : start + (len(lines) or 1)]
        start += len(lines) or 1


def _lines_through(edges: Iterable[tuple[float, float, float]], shortest: float) -> list[float]:
    """Where the edges, each a position with its start and end, add up to a long line."""
    groups: list[list[tuple[float, float, float]]] = []
    for edge in sorted(edge for edge in edges if edge[2] - edge[1] > 3):
        if not groups or edge[0] - groups[-1][0][0] > _NARROWEST_CELL:
            groups.append([])
        groups[-1].append(edge)
    return [
        statistics.median(position for position, _, _ in group)
        for group in groups
        if sum(end - start for start, end in {(round(start), round(end)) for _, start, end in group}) >= shortest
    ]


def _columns_of(spans: Iterable[Span], xs: Sequence[float]) -> set[int]:
    return {bisect(xs, span.left + 1) for span in spans}


def _unruled_rows(band: list[Span], xs: Sequence[float], is_whole_body: bool) -> list[list[Span]]:
    """Some tables have a rule under the header and none between the other rows."""
    lines = rows(pieces(band))
    are_full = all(len(_columns_of(line.spans, xs)) > 1 for line in lines)
    is_wrapped = any(line.text[0].islower() for line in lines[1:]) and not lines[0].text[0].islower()
    is_short = all(len(span.text) < 15 for span in band)
    return [line.spans for line in lines] if are_full and not is_wrapped and (is_whole_body or is_short) else [band]


def _table(grid: list[list[Span]], xs: Sequence[float], cells: int = 0) -> Table | None:
    filled: list[dict[int, list[Span]]] = [defaultdict(list) for _ in grid]
    for row, spans in zip(filled, grid, strict=True):
        for span in sorted(spans, key=lambda span: span.order):
            row[bisect(xs, span.left + 1)].append(span)
    used = sorted(
        {column for row in filled for column in row},
        reverse=reads_leftwards([span for row in grid[:2] for span in row]),
    )
    count = sum(map(len, filled))
    if len(grid) < 2 or not 2 <= len(used) <= _MOST_COLUMNS or count < 0.35 * max(cells, len(used) * len(grid)):
        return None
    return Table(tuple(tuple(rejoined(line.runs for line in rows(pieces(row[x]))) for x in used) for row in filled))


def _gaps(line: Line) -> list[Gap]:
    spans = line.spans[1:] if is_marker(line.spans[0].text) and len(line.spans) > 1 else line.spans
    return [(a.right, b.left) for a, b in pairwise(spans) if b.left - a.right > _NARROWEST_GAP * line.size]


def _aligned(things: Sequence[Thing], start: int) -> tuple[list[Line], list[Gap]]:
    """The lines from `start` on that leave the gaps of the first open."""
    first = things[start]
    if not isinstance(first, Line) or not (gaps := _gaps(first)):
        return [], []
    lines = [first]
    for index in range(start + 1, len(things)):
        line = things[index]
        if not isinstance(line, Line) or (step := line.baseline - lines[-1].baseline) > 3 * line.size:
            break
        narrowed = [_left_open(gap, line) for gap in gaps]
        if any(right - left < 0.6 * line.size for left, right in narrowed) or abs(line.size - first.size) > 1.5:
            break
        is_alone = len(_columns_of(line.spans, [left for left, _ in narrowed])) == 1
        if is_alone and (step > 1.45 * line.size or is_marker(line.spans[0].text)):
            break
        lines.append(line)
        gaps = narrowed
    return lines, gaps


def _left_open(gap: Gap, line: Line) -> Gap:
    left, right = gap
    for span in line.spans:
        if span.left < right and span.right > left:
            left, right = (span.right, right) if right - span.right > span.left - left else (left, span.left)
    return left, right


def _is_listing(lines: list[Line]) -> bool:
    """Code in columns, or lines that only have numbers beside them."""
    numbers = [
        int(line.spans[0].text) for line in lines if line.spans[0].text.isdecimal() and len(line.spans[0].text) < 5
    ]
    is_counted = len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))
    has_code = any(re.search(r"[;{}\]]$", line.text) for line in lines)
    return (is_counted and has_code) or all(line.is_monospace for line in lines)


def _wrapped_rows(lines: list[Line], xs: Sequence[float]) -> list[list[Span]]:
    steps = [below.baseline - above.baseline for above, below in pairwise(lines)]
    grid = [list(lines[0].spans)]
    for line, step in zip(lines[1:], steps, strict=True):
        filled = _columns_of(line.spans, xs)
        is_tight = step < 0.85 * statistics.median_high(sorted(steps[1:] or steps)[len(steps) // 2 :] or steps)
        if 0 not in filled or len(filled) == 1 or (is_tight and line.text[0].islower()):
            grid[-1] += line.spans
        else:
            grid.append(list(line.spans))
    return grid
