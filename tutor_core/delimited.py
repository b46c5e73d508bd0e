"""The rows of a CSV file, each with its line."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 50


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]


class BrokenQuote(Exception):
    def __init__(self, line: int) -> None:
        super().__init__('a quoted cell does not end at its closing quote; write a " inside one as ""')
        self.line = line


def rows_of(
    lines: Sequence[str], start: int, delimiter: str, *, is_spaced: bool, max_lines: int | None = None
) -> Iterator[Row]:
    """Those that are not blank, from `lines[start]` on. One row may take `max_lines`. Raises `BrokenQuote`."""
    first = start

    def remaining() -> Iterator[str]:
        for index in range(start, len(lines)):
            if max_lines is not None and index - first >= max_lines:
                return
            yield lines[index]

    # The callers limit the size of the file, and one runaway cell must not sink it.
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(remaining(), delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    try:
        for cells in reader:
            # A table that was copied from a chat ends with its code fence.
            if any(cell.strip() for cell in cells) and cells != ["```"]:
                yield Row(first + 1, tuple(cells))
            first = start + reader.line_num
    except csv.Error as error:
        raise BrokenQuote(first + 1) from error
