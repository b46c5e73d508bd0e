"""HTML tables as Markdown tables."""

from collections.abc import Callable

from tutor_core.importers.rich_text.blocks import Block, Box, joined
from tutor_core.importers.rich_text.tree import Element, number_in

_MAX_SPAN = 100
_WORDS_IN_A_CELL = 150


def is_layout(table: Element) -> bool:
    """Whether it only arranges a page, or holds what a Markdown cell cannot. Its cells are then read in turn."""
    rows = rows_of(table)
    cells = [cell for row in rows for cell in row]
    has_header = any(cell.tag == "th" for cell in cells)
    return (
        table.get("role") == "presentation"
        or not cells
        or (all(len(row) < 2 for row in rows) and not has_header)
        or any(True for _ in table.iterdescendants("table", "h1", "h2"))
        or any("\n" in "".join(code.itertext()).strip() for code in table.iter("pre"))
        or (not has_header and any(len(" ".join(cell.itertext()).split()) > _WORDS_IN_A_CELL for cell in cells))
    )


def as_table(rows: list[list[Element]], read_cell: Callable[[Element], list[Block | Box]]) -> str:
    """A cell that spans columns or rows is followed by empty ones, so that the rest stay in line."""
    grid: list[dict[int, str]] = []
    covered_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        column, texts = 0, {}
        for cell in row:
            while covered_until.get(column, 0) > number:
                column += 1
            if text := _on_one_line(joined(read_cell(cell))):
                texts[column] = text
            width = min(max(number_in(cell, "colspan", 1), 1), _MAX_SPAN)
            covered_until |= dict.fromkeys(range(column, column + width), number + number_in(cell, "rowspan", 1))
            column += width
        grid.append(texts)
    used = sorted({column for texts in grid for column in texts})
    if not used:
        return ""
    has_header = rows[0][-1].tag == "th" or all(text.startswith("**") for text in grid[0].values())
    # Markdown demands a header, and a row of data must not pass for one.
    header, body = (grid[0], grid[1:]) if has_header else ({}, grid)
    first, *rest = (
        f"| {' | '.join(texts.get(column, '') for column in used)} |" for texts in (header, *filter(None, body))
    )
    return "\n".join([first, "|" + "---|" * len(used), *rest])


def rows_of(table: Element) -> list[list[Element]]:
    return [cells for row in table.iter("tr") if (cells := list(row.iterchildren("td", "th")))]


def _on_one_line(markdown: str) -> str:
    lines = [line.strip().removeprefix("- ") for line in markdown.split("\n") if line.strip()]
    # Never a dash or a slash between them, which would read as arithmetic.
    parted = [line if line.rstrip("*")[-1:] in ".,;:?!" else f"{line};" for line in lines[:-1]]
    return " ".join([*parted, *lines[-1:]]).replace("|", r"\|")
