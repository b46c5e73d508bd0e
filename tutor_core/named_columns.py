"""A CSV file whose header names its columns, as people save it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from tutor_core.course.faults import FileFault
from tutor_core.delimited import DELIMITERS, MAX_TITLE_LINES, BrokenQuote, Row, rows_of


@dataclass(frozen=True)
class Sheet:
    """Each row has at least as many cells as the header."""

    header: tuple[str, ...]
    rows: tuple[Row, ...]
    delimiter: str

    def column(self, name: str) -> int | None:
        return next((index for index, title in enumerate(self.header) if _name(title) == name), None)

    def cell(self, row: Row, name: str) -> str:
        index = self.column(name)
        return "" if index is None else row.cells[index]


def read_sheet(text: str, columns: Sequence[str]) -> Sheet:
    """Raises `FileFault` if there is no header, or if the rows cannot be told apart."""
    lines = io.StringIO(text).readlines()
    start, delimiter = _find_header(lines, columns)
    header, *rows = _rows(lines, start, delimiter, len(columns))
    names = [_name(title) for title in header.cells]
    if repeated := [name for name in columns if names.count(name) > 1]:
        raise FileFault(header.line, f'there are two columns named "{repeated[0]}"; rename one')
    fitted = (row if len(row.cells) == len(names) else Row(row.line, _fitted(row.cells, len(names))) for row in rows)
    kept = (row for row in fitted if _name(row.cells[0]) != names[0] or list(map(_name, row.cells)) != names)
    return Sheet(header.cells, tuple(kept), delimiter)


def _name(title: str) -> str:
    return title.strip().casefold()


def _find_header(lines: list[str], columns: Sequence[str]) -> tuple[int, str]:
    candidates = [
        (missing, index, delimiter)
        for index, line in enumerate(islice(lines, MAX_TITLE_LINES + 1))
        for delimiter in DELIMITERS
        for names in [{_name(title).strip('" ') for title in line.split(delimiter)}]
        for missing in [[name for name in columns if name not in names]]
    ]
    missing, index, delimiter = min(candidates, key=lambda found: len(found[0]), default=(list(columns), 0, ","))
    if missing:
        is_empty = not any(map(str.strip, lines))
        lacking = "there is no header" if is_empty else f"the header lacks {', '.join(missing)}"
        raise FileFault(index + 1, f"{lacking}; it must name the columns {', '.join(columns)}")
    return index, delimiter


def _rows(lines: list[str], start: int, delimiter: str, width: int) -> list[Row]:
    is_spaced = lines[start].count(f"{delimiter} ") >= width - 1
    try:
        return list(rows_of(lines, start, delimiter, is_spaced=is_spaced))
    except BrokenQuote as error:
        raise FileFault(error.line, str(error)) from error


def _fitted(cells: tuple[str, ...], width: int) -> tuple[str, ...]:
    has_more = any(cell.strip() for cell in cells[width:])
    return cells if has_more else (*cells, *[""] * width)[:width]
