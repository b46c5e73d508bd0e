"""Tables drawn with dashes and spaces, as Pandoc writes them and people type them."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise, takewhile

_BORDER = re.compile(r"\s*\+[-=:]{2}[-=:+]*\+")
_UNDERLINES = re.compile(r"\s*-{2,}+(?: ++-{2,}+)+")


def drawn_table(lines: Iterator[str]) -> tuple[str, int] | None:
    """The HTML of a table that `lines` start with, with Markdown in its cells, and how many lines it takes."""
    first, second = next(lines, ""), next(lines, "")
    if _BORDER.fullmatch(first) and second.lstrip().startswith("|"):
        drawing = list(
            takewhile(lambda line: line.lstrip().startswith(("|", "+-", "+=", "+:")), chain([second], lines))
        )
        return _as_html(_grid_rows(drawing), any("=" in line for line in drawing if _BORDER.fullmatch(line))), len(
            drawing
        ) + 1
    if not _UNDERLINES.fullmatch(second):
        return None
    body = list(takewhile(str.strip, lines))
    starts = [0, *(dashes.start() for dashes in list(re.finditer("-+", second))[1:]), None]
    rows = [[line[start:end] for start, end in pairwise(starts)] for line in (first, *body) if line.strip("- ")]
    return (_as_html(rows, has_header=True), len(body) + 2) if body else None


def _grid_rows(lines: list[str]) -> list[list[str]]:
    rows: list[dict[int, list[str]]] = [{}]
    for line in lines:
        if _BORDER.fullmatch(line):
            rows.append({})
        else:
            for column, text in enumerate(line.strip().strip("|").split("|")):
                rows[-1].setdefault(column, []).append(text)
    return [[" ".join(texts) for texts in row.values()] for row in rows if row]


def _as_html(rows: list[list[str]], has_header: bool) -> str:
    html = []
    for index, row in enumerate(rows):
        tag = "th" if has_header and not index else "td"
        html.append("<tr>" + "".join(f"<{tag}>{cell.strip()}</{tag}>" for cell in row))
    return f"<table>{''.join(html)}</table>"
