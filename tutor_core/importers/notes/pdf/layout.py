"""One page as columns of lines, tables and figures, in the order of reading."""

from collections.abc import Iterator
from dataclasses import replace

from tutor_core.importers.notes.pdf.columns import Inset, Thing, columns
from tutor_core.importers.notes.pdf.drawings import (
    take_bullets,
    take_figures,
    take_numbers,
    take_tables,
    take_underscores,
)
from tutor_core.importers.notes.pdf.formulas import take_fractions, with_formulas_as_figures
from tutor_core.importers.notes.pdf.geometry import Page, Style, around
from tutor_core.importers.notes.pdf.lines import Line, pieces, rows
from tutor_core.importers.notes.pdf.paragraphs import Column
from tutor_core.importers.notes.pdf.tables import with_open_tables


def laid_out(page: Page, body: Style) -> Iterator[Column]:
    take_underscores(page)
    insets = list(take_tables(page))
    take_fractions(page)
    take_numbers(page)
    take_bullets(page)
    insets += take_figures(page, body)
    parts = columns([*pieces(page.spans), *insets])
    for part in parts:
        lines = list(_with_listings_whole(rows(thing for thing in part if isinstance(thing, Line))))
        things: list[Thing] = [*lines, *(thing for thing in part if isinstance(thing, Inset))]
        things.sort(key=lambda thing: thing.baseline if isinstance(thing, Line) else thing.box.centre[1])
        left, _, right, _ = around(thing.box for thing in lines or part)
        ends = sorted(line.box.right for line in lines if line.words > 3 and not line.is_monospace)
        if len(ends) > 2 and ends[-3] > right - 0.15 * (right - left):
            right = ends[-1 - len(ends) // 15]
        elif len(parts) == 1:
            # No line need reach the margin, which is most likely as wide as the other one.
            margin = min(left, page.box.right - right)
            left, right = margin, page.box.right - margin
        yield Column(page.number, left, right, list(with_open_tables(list(with_formulas_as_figures(things)))))


def _with_listings_whole(lines: list[Line]) -> Iterator[Line]:
    """Without the numbers beside code, and with a lone bracket in the font of the code above it."""
    code = None
    for line in lines:
        number, *rest = line.spans
        is_numbered = number.text.isdigit() and rest and rest[0].left - number.right > 0.5 * number.size
        inner = Line(rest) if is_numbered and not number.style.font.is_monospace else line
        is_sequel = code and len(inner.text) < 6 and line.baseline - code.baseline < 1.5 * code.size
        if code and is_sequel and not inner.is_monospace and inner.text[-1] in "{}[]();:":
            inner = Line([replace(span, style=code.style) for span in inner.spans])
        code = inner if inner.is_monospace else None
        yield code or line
