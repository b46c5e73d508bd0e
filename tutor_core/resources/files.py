"""A file of interactions and a file of triples, as people save them."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tutor_core.cells import tidied
from tutor_core.course.faults import FileFault
from tutor_core.course.files import read_text
from tutor_core.fitting.times import seconds_in
from tutor_core.named_columns import Sheet, read_sheet

MAX_BYTES = 100_000_000
MAX_ROWS = 2_000_000
_TIME_COLUMNS = ("time", "timestamp", "date", "datetime")


class Interaction(NamedTuple):
    student: str
    resource: str
    time: float = math.nan


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str


def read_interactions(path: Path) -> list[Interaction]:
    """Raises `FileFault`."""
    names = ("student", "resource")
    sheet = _sheet(path, names)
    if not sheet.rows:
        raise FileFault(1, "there are no interactions under the header")
    place = next((found for name in _TIME_COLUMNS if (found := sheet.column(name)) is not None), None)
    cells = ["" if place is None else tidied(row.cells[place]) for row in sheet.rows]
    times = seconds_in(cells, [row.line for row in sheet.rows], has_decimal_commas=sheet.delimiter == ";")
    return list(map(Interaction, _filled(sheet, "student"), _filled(sheet, "resource"), times))


def read_triples(path: Path) -> list[Triple]:
    """Raises `FileFault`."""
    sheet = _sheet(path, Triple._fields)
    return list(map(Triple, *(_filled(sheet, name) for name in Triple._fields)))


def spelled_alike(
    interactions: Sequence[Interaction], triples: Sequence[Triple]
) -> tuple[list[Interaction], list[Triple]]:
    """Ids that differ only by how a file was saved, such as 12 and 12.0, all get the spelling that came first."""
    students, nodes, relations = dict[str, str](), dict[str, str](), dict[str, str]()

    def first(spellings: dict[str, str], name: str) -> str:
        return spellings.setdefault(tidied(name), name)

    uses = [Interaction(first(students, who), first(nodes, what), time) for who, what, time in interactions]
    return uses, [
        Triple(first(nodes, head), first(relations, kind), first(nodes, tail)) for head, kind, tail in triples
    ]


def _sheet(path: Path, columns: Sequence[str]) -> Sheet:
    text = read_text(path, MAX_BYTES)
    if text.count("\n") > MAX_ROWS + 1:
        raise FileFault(1, f"the file has more than the limit of {MAX_ROWS:,} rows")
    sheet = read_sheet(text, columns)
    if wide := next((row for row in sheet.rows if len(row.cells) > len(sheet.header)), None):
        raise FileFault(wide.line, "there are more cells than columns; put quotes round a cell that has a comma")
    return sheet


def _filled(sheet: Sheet, name: str) -> list[str]:
    place = sheet.column(name)
    assert place is not None
    cells = [" ".join(row.cells[place].split()) for row in sheet.rows]
    if "" in cells:
        line = sheet.rows[cells.index("")].line
        raise FileFault(line, f"this row has no {name}; fill it in, or delete the row if it is a total")
    return cells
