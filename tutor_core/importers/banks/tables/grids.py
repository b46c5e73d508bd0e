"""A sheet of cells, and reading one from CSV as people save it."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tutor_core.delimited import DELIMITERS, MAX_TITLE_LINES, BrokenQuote, Row, rows_of
from tutor_core.importers.banks.tables.columns import columns_of, may_be_header

MAX_COLUMNS = 500
MAX_ROW_LINES = 500


@dataclass(frozen=True)
class BadRow(Row):
    reason: str


@dataclass(frozen=True)
class Grid:
    # Without the blank ones.
    rows: Sequence[Row]
    # Empty in a workbook.
    delimiter: str = ""
    sheet: str = ""

    def place(self, row: Row) -> str:
        return f"{self.sheet}, row {row.line}" if self.sheet else f"line {row.line}"


def csv_grid(text: str, delimiters: str = DELIMITERS) -> Grid:
    """The delimiter is the one that makes the best header."""
    lines = io.StringIO(text.replace("\0", "")).readlines()
    ways = [(delimiter, is_spaced) for delimiter in delimiters for is_spaced in (False, True)]
    delimiter, _ = max(ways, key=lambda way: _header_score(lines, *way))
    header = next((line for line in lines[:MAX_TITLE_LINES] if may_be_header(line.split(delimiter)[:MAX_COLUMNS])), "")
    is_spaced = header.count(f"{delimiter} ") == header.count(delimiter) > 0
    return Grid(list(_rows(lines, delimiter, is_spaced)), delimiter)


def _header_score(lines: list[str], delimiter: str, is_spaced: bool) -> tuple[int, int]:
    rows = [row.cells for row in islice(_rows(lines, delimiter, is_spaced), MAX_TITLE_LINES + 1)]
    named = (len(columns_of(cells[:MAX_COLUMNS]).used) for cells in rows if may_be_header(cells[:MAX_COLUMNS]))
    return max(named, default=0), sum(len(cells) > 1 for cells in rows)


def _rows(lines: list[str], delimiter: str, is_spaced: bool) -> Iterator[Row]:
    """A row with a stray quote costs only itself."""
    start, width = 0, 0
    while start < len(lines):
        try:
            for row in rows_of(lines, start, delimiter, is_spaced=is_spaced, max_lines=MAX_ROW_LINES):
                width = len(row.cells)
                yield row
            return
        except BrokenQuote as error:
            start, line = error.line, lines[error.line - 1]
            # Typed by hand: "Hola" means what?,Hello,Goodbye
            cells = next(csv.reader([line], delimiter=delimiter, quoting=csv.QUOTE_NONE))
            is_whole = len(cells) == width and all(cell.count('"') % 2 == 0 for cell in cells)
            yield Row(start, tuple(map(_unquoted, cells))) if is_whole else BadRow(start, (), str(error))


def _unquoted(cell: str) -> str:
    text = cell.strip()
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else text
