"""Lines gathered into paragraphs, items of lists and listings of code, across columns and pages."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tutor_core.importers.notes.pdf.columns import Inset, Thing
from tutor_core.importers.notes.pdf.geometry import UNSPACED, Style
from tutor_core.importers.notes.pdf.lines import Line
from tutor_core.importers.notes.pdf.markers import Marker, marker_of

CAPTION = re.compile(r"(?i:fig(?:ure|ura|\.)?|abb(?:ildung|\.)|diagram|рис\.|图|図) ?\d[\d.–-]*+(?: ?:| [^a-z]|$)")
_MOST_SPACES = 200
_STATEMENT = re.compile(r"[a-z_]{3}(?:\((?!s\))|\[)|[a-z]_[a-z]|^(?:#|import|return) |[{}]$")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：؟][\"'”’)\]]{0,3}$")

# For each size of prose and of code, the usual step from one line to the next.
Leadings = dict[tuple[float, bool], float]


@dataclass(frozen=True, eq=False)
class Column:
    page: int
    left: float
    right: float
    things: Sequence[Thing]


@dataclass(frozen=True)
class Row:
    """A line in its column."""

    line: Line
    column: Column

    @property
    def indent(self) -> float:
        box = self.line.box
        return self.column.right - box.right if self.line.is_leftwards else box.left - self.column.left

    @property
    def room(self) -> float:
        """How much more would have fitted on it."""
        return self.column.right - self.column.left - self.indent - self.line.box.width


@dataclass(eq=False)
class Passage:
    """A paragraph, an item or a listing; or a table or figure, which has no rows."""

    page: int
    rows: list[Row] = field(default_factory=list)
    inset: Inset | None = None
    marker: Marker | None = None
    is_code: bool = False
    # Above 0 for a heading.
    level: int = 0

    @property
    def text(self) -> str:
        return " ".join(row.line.text for row in self.rows)

    @property
    def size(self) -> float:
        return self.rows[0].line.size


def passages(columns: Sequence[Column], body: Style, across_pages: bool) -> list[Passage]:
    leadings = _leadings(columns)
    result: list[Passage] = []
    for column in columns:
        # What the first line of this column may continue.
        current = _interrupted(result, body) if across_pages else None
        for index, thing in enumerate(column.things):
            if isinstance(thing, Inset):
                result.append(Passage(column.page, inset=thing))
                current = current if index == 0 and thing.may_float else None
                continue
            row, marker = Row(thing, column), marker_of(thing.text)
            if current and _continues(current, row, marker, leadings):
                current.rows.append(row)
                current.is_code = current.is_code and thing.is_monospace
            else:
                is_code = thing.is_monospace and not (marker and marker.is_sure)
                result.append(Passage(column.page, [row], None, None if is_code else marker, is_code))
                current = result[-1]
    has_code = any(passage.is_code for passage in result)
    return result if has_code else list(_with_unstyled_code(result))


def _with_unstyled_code(found: list[Passage]) -> Iterator[Passage]:
    """In a file with no font for code, it shows as short lines close together that are worded like a program."""
    stacks: list[list[Passage]] = []
    for passage in found:
        last = stacks[-1][-1] if stacks else None
        if not (
            last and _is_unwrapped(last) and _is_unwrapped(passage) and _is_next_line(last.rows[-1], passage.rows[0])
        ):
            stacks.append([])
        stacks[-1].append(passage)
    for stack in stacks:
        rows = [row for passage in stack for row in passage.rows]
        statements = sum(bool(_STATEMENT.search(row.line.text)) for row in rows)
        if 2 * statements >= len(rows) > 1 and _is_unwrapped(stack[0]):
            yield Passage(stack[0].page, rows, is_code=True)
        else:
            yield from stack


def _is_unwrapped(passage: Passage) -> bool:
    if not passage.rows or passage.marker or any(row.room < 0.15 * row.line.box.width for row in passage.rows[:-1]):
        return False
    spans = ((row.line, span) for row in passage.rows for span in row.line.spans)
    return not any(span.style.font.is_maths or span.latex or line.script_of(span) for line, span in spans)


def _is_next_line(above: Row, below: Row) -> bool:
    return above.column is below.column and below.line.baseline - above.line.baseline < 1.6 * above.line.size


def listing(rows: Sequence[Row]) -> str:
    """With its indentation, its runs of spaces and its empty lines, and with lines that the page wrapped made whole."""
    spans = [span for row in rows for span in row.line.spans]
    advance = statistics.median((span.right - span.left) / len(span.text) for span in spans) or 1
    margin = min(row.indent for row in rows)
    steps = [below.line.baseline - above.line.baseline for above, below in pairwise(rows)]
    leading = min((step for step in steps if step > 0), default=1)
    text = _spaced(rows[0], margin, advance)
    for (above, row), step in zip(pairwise(rows), steps, strict=True):
        is_parted = step > min(1.6 * leading, 2.1 * row.line.size)
        may_be_wrapped = not is_parted and row.indent < margin + 1 and -advance < above.room
        # A word processor draws the space at which it wraps a line.
        if may_be_wrapped and row.line.spans[0].follows_space and above.room < _first_word(row.line) + 2 * advance:
            text += " "
        elif not (may_be_wrapped and above.room < advance and " " not in above.line.text):
            text += "\n\n" if is_parted else "\n"
        text += _spaced(row, margin, advance)
    return text


def _spaced(row: Row, margin: float, advance: float) -> str:
    text, right = "", row.column.left + margin
    for span in row.line.spans:
        spaces = max(round((span.left - right) / advance), bool(text) and span.follows_space)
        text += " " * min(spaces, _MOST_SPACES) + span.text
        right = span.right
    return text


def _leadings(columns: Sequence[Column]) -> Leadings:
    steps: dict[tuple[float, bool], Counter[float]] = defaultdict(Counter)
    for column in columns:
        for above, below in pairwise(column.things):
            if isinstance(above, Line) and isinstance(below, Line) and _setting(above) == _setting(below):
                step = round(below.baseline - above.baseline, 1)
                if step < 2.6 * above.size and (above.is_monospace or _wraps(Row(above, column), below)):
                    steps[_setting(above)][step] += 1 + below.text[0].islower()
    return {setting: _usual(counts) for setting, counts in steps.items()}


def _setting(line: Line) -> tuple[float, bool]:
    return line.size, line.is_monospace


def _wraps(row: Row, below: Line) -> bool:
    is_open = not _ENDS_SENTENCE.search(row.line.text[-5:])
    return is_open and row.room < 0.25 * row.line.box.width and not marker_of(below.text)


def _usual(steps: Counter[float]) -> float:
    """The shortest that is common."""
    return min(step for step, count in steps.items() if 3 * count > max(steps.values()))


def _interrupted(earlier: list[Passage], body: Style) -> Passage | None:
    """The last paragraph, passing over the footnotes and figures at the foot of its page."""
    for passage in reversed(earlier[-8:]):
        if passage.inset and not passage.inset.may_float:
            return None
        is_aside = (
            passage.inset or CAPTION.match(passage.text) or (passage.size < 0.93 * body.size and not passage.is_code)
        )
        if not is_aside:
            return passage if passage is earlier[-1] or not passage.is_code else None
    return None


def _continues(passage: Passage, row: Row, marker: Marker | None, leadings: Leadings) -> bool:
    last, line = passage.rows[-1], row.line
    above, size = last.line, last.line.size
    step = line.baseline - above.baseline if row.column is last.column else None
    leading = leadings.get(_setting(line if above.is_monospace else above), 1.3 * size)
    if passage.is_code and line.is_monospace:
        is_inside = row.indent > passage.rows[0].indent + size and step is not None and step < 3.3 * leading
        return abs(line.size - size) < 0.1 * size and (step is None or is_inside or _is_step_in_code(step, leading))
    is_open = not _ENDS_SENTENCE.search(above.text[-5:])
    is_full = last.room < _first_word(line) + (2.5 if is_open else 0.7) * size
    is_full = is_full or (abs(above.box.right - line.box.right) < 0.5 and above.words > 7)
    has_code = above.is_monospace or line.is_monospace
    if abs(line.size - size) > (0.25 if has_code else 0.07) * size or (marker and marker.is_sure):
        return False
    has_maths = any(span.latex for span in (*above.spans, *line.spans))
    if step is not None and step > leading + (0.6 if has_maths else 0.2) * size + 0.5:
        return False
    if has_code:
        return is_full and is_open and step is not None and (not passage.is_code or len(passage.rows) == 1)
    if marker and (passage.marker or not is_open or not is_full):
        return False
    if line.words and not above.words and last.indent > 3 * size:
        return False
    if above.is_bold != line.is_bold and (line.is_bold or len(passage.rows) == 1) and not (is_full and is_open):
        return False
    is_mid_sentence = is_open and line.text[0].islower()
    is_centred = abs(above.box.centre[0] - line.box.centre[0]) < 1 and abs(row.indent - last.indent) > 1
    if is_centred and step is not None and last.indent > size:
        return is_open and above.box.width > 0.3 * (row.column.right - row.column.left)
    shift = (row.indent - last.indent) / size
    if passage.marker and len(passage.rows) == 1 and step is not None:
        return (0.3 < shift < 4 and (is_full or is_open)) or (is_full and abs(shift) <= 0.3 and is_open)
    if (
        abs(shift) > 0.6
        and not (is_mid_sentence and is_full)
        and (len(passage.rows) > 1 or (shift > 0 and not is_open))
    ):
        return False
    if step is None:
        return is_open and (is_full or (is_mid_sentence and above.words > 3))
    return is_full or (is_mid_sentence and last.room < 3 * above.box.width and above.words > 3)


def _is_step_in_code(step: float, leading: float) -> bool:
    """An empty line is a whole step. Any other gap parts two listings, such as a program and its output."""
    lines = step / leading
    return lines < 1.15 or (lines < 3.3 and abs(lines - round(lines)) < 0.12)


def _first_word(line: Line) -> float:
    """Its width, roughly."""
    letters = 1 if UNSPACED.match(line.text) else len(line.text.partition(" ")[0])
    return line.box.width * letters / len(line.text)
