"""Neither app shows tables, and both wrap a long line of code, so a table is laid out to fit a phone."""

from collections.abc import Sequence
from dataclasses import replace

from rich.cells import cell_len

from bot.channels.rendering.document import Paragraph, Span

_WIDTH = 36
_BETWEEN = "  "

Cell = Sequence[Span]


def table_paragraphs(rows: Sequence[Sequence[Cell]]) -> list[Paragraph]:
    texts = [["".join(span.text for span in cell) for cell in row] for row in rows]
    if not any(texts[0]):
        # Markdown needs a header even where the table has none.
        has_header, texts = False, texts[1:]
    else:
        has_header = True
    is_simple = not any(span.url or "\n" in span.text for row in rows for cell in row for span in cell)
    if texts and is_simple and (groups := _column_groups(texts)):
        return [Paragraph((Span(_grid(texts, group, has_header)),), "code") for group in groups]
    return _records(rows)


def _widths(texts: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*texts, strict=True)]


def _column_groups(texts: Sequence[Sequence[str]]) -> list[list[int]]:
    """A wide table continues below, under its first column again. Empty if even that does not fit."""
    widths, groups = _widths(texts), [[0]]
    for column in range(1, len(widths)):
        if sum(widths[each] + len(_BETWEEN) for each in groups[-1]) + widths[column] > _WIDTH:
            groups.append([0])
        groups[-1].append(column)
    fits = all(sum(widths[each] + len(_BETWEEN) for each in group) - len(_BETWEEN) <= _WIDTH for group in groups)
    is_scattered = len(groups) > 1 and len(groups) >= len(widths) - 1
    return groups if fits and not is_scattered else []


def _grid(texts: Sequence[Sequence[str]], columns: Sequence[int], has_header: bool) -> str:
    widths = _widths(texts)
    rule = [["─" * width for width in widths]] if has_header and len(texts) > 1 else []
    return "\n".join(
        _BETWEEN.join(row[column] + " " * (widths[column] - cell_len(row[column])) for column in columns).rstrip()
        for row in (*texts[:1], *rule, *texts[1:])
    )


def _records(rows: Sequence[Sequence[Cell]]) -> list[Paragraph]:
    """A paragraph for each row, with each cell after its heading. Books put a first step where headings belong."""
    header, *body = rows
    has_headings = bool(body) and all(sum(len(span.text) for span in cell) <= _WIDTH for cell in header)
    paragraphs = []
    for row in body if has_headings else rows:
        spans: list[Span] = []
        for heading, cell in zip(header, row, strict=True):
            if cell:
                spans += [Span("\n")] * bool(spans)
                if has_headings and heading:
                    spans += [*(replace(span, styles=span.styles | {"bold"}) for span in heading), Span(": ")]
                spans += cell
        if spans:
            paragraphs.append(Paragraph(tuple(spans)))
    return paragraphs or [Paragraph(tuple(span for cell in header for span in (*cell, Span(" "))))]
