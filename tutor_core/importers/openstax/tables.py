"""CALS tables as GFM tables, or as lists where they only set steps beside their working."""

import re
from collections.abc import Callable

from tutor_core.importers.safe_xml import Element

MAX_COLUMNS = 100

_WORDS_IN_A_PIECE = 260
_RELATION = r"(?:[=+]|\\(?:[lg][et]|ne|approx)\b)"
_ENDS_OPEN = re.compile(rf"{_RELATION}\$$")
_STARTS_OPEN = re.compile(rf"\$(?:{_RELATION}|\\overset)")


def read_rows(table: Element, read_cell: Callable[[Element], str]) -> list[list[str]]:
    """A cell that spans columns or rows is followed by empty ones, so that the rest stay in line."""
    rows: list[list[str]] = []
    for group in table.iterfind("tgroup"):
        columns = {spec.get("colname"): index for index, spec in enumerate(group.iterfind("colspec"))}
        covered_until: dict[int, int] = {}
        for row in (row for part in ("thead", "tbody", "tfoot") for row in group.iterfind(f"{part}/row")):
            cells: list[str] = []
            for entry in row:
                while covered_until.get(len(cells), -1) >= len(rows):
                    cells.append("")
                first, last = (columns.get(entry.get(end, "")) for end in ("namest", "nameend"))
                width = 1 if first is None or last is None else min(max(last - first + 1, 1), MAX_COLUMNS)
                if (more := entry.get("morerows", "")[:4]).isdecimal():
                    covered_until |= dict.fromkeys(range(len(cells), len(cells) + width), len(rows) + int(more))
                cells += [read_cell(entry), *[""] * (width - 1)]
            rows.append(cells[:MAX_COLUMNS])
    used = sorted({column for cells in rows for column, cell in enumerate(cells) if cell})
    return [[cells[column] if column < len(cells) else "" for column in used] for cells in rows if any(cells)]


def gfm_tables(rows: list[list[str]]) -> list[str]:
    """One table, or several under the same header if it is too long for a message."""
    header, *body = (f"| {' | '.join(cells)} |" for cells in rows)
    pieces: list[list[str]] = [[]]
    words = 0
    for line in body:
        length = len(line.replace("|", " ").split())
        if pieces[-1] and words + length > _WORDS_IN_A_PIECE:
            pieces.append([])
            words = 0
        pieces[-1].append(line)
        words += length
    return ["\n".join([header, "|" + "---|" * len(rows[0]), *piece]) for piece in pieces]


def steps_as_list(rows: list[list[str]]) -> list[str]:
    steps = []
    for cells in _unwrapped(rows):
        step = ""
        for cell in filter(None, cells):
            step += _separator(step, cell) + cell
        steps += [f"- {step}"] if step else []
    return steps


def _unwrapped(rows: list[list[str]]) -> list[list[str]]:
    """An instruction too long for its printed line runs on in the next row."""
    whole: list[list[str]] = []
    for first, *rest in filter(None, rows):
        if whole and re.match("[a-z]{2}", first) and not any(rest) and re.search("[a-z,]$", whole[-1][0]):
            whole[-1][0] += f" {first}"
        else:
            whole.append([first, *rest])
    return whole


def _separator(before: str, after: str) -> str:
    """Never a dash, which would read as a minus sign."""
    if not before:
        return ""
    if (
        before.rstrip("*$")[-1:] in ".:?!,"
        or before.endswith(")")
        or _ENDS_OPEN.search(before)
        or _STARTS_OPEN.match(after)
    ):
        return " "
    return "; " if before.endswith("$") else ": "
