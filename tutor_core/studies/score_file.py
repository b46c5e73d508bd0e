"""A CSV file of pre-test and post-test scores, as people save them."""

import re
import unicodedata
from dataclasses import dataclass

from tutor_core.course.faults import FileFault
from tutor_core.delimited import Row
from tutor_core.named_columns import Sheet, read_sheet
from tutor_core.studies.ancova import Score

COLUMNS = ("student", "group", "pre", "post")

_MISSING = ("", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null", "none", "absent", "missing")
_NUMBER = re.compile(r"[+-]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?0?\d)?")
_THREE_PLACES = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class ScoreFile:
    scores: list[Score]
    # The lines of students who lack a score.
    incomplete: list[int]


def read_scores(text: str) -> ScoreFile:
    """Raises `FileFault`."""
    sheet = read_sheet(text, COLUMNS)
    found = ScoreFile([], [])
    groups: dict[str, str] = {}
    lines: dict[tuple[str, str], int] = {}
    _refuse_mixed_scales(sheet)
    for row in sheet.rows:
        if len(row.cells) > len(sheet.header):
            raise FileFault(row.line, "there are more cells than columns; put quotes round a cell that has a comma")
        student, group = (
            " ".join(unicodedata.normalize("NFKC", sheet.cell(row, name)).split()) for name in COLUMNS[:2]
        )
        pre, post = _score(sheet, row, "pre"), _score(sheet, row, "post")
        if pre is None or post is None:
            found.incomplete.append(row.line)
            continue
        if not group:
            raise FileFault(row.line, "this row has no group; fill it in, or delete the row if it is a total")
        # Students may be numbered afresh in each group.
        if student and (first := lines.setdefault((student, group.casefold()), row.line)) != row.line:
            raise FileFault(row.line, f'the student "{student}" is on line {first} too')
        found.scores.append(Score(groups.setdefault(group.casefold(), group), pre, post))
    return found


def _written(sheet: Sheet, row: Row, column: str) -> str:
    return "".join(unicodedata.normalize("NFKC", sheet.cell(row, column)).casefold().split()).replace("−", "-")


def _score(sheet: Sheet, row: Row, column: str) -> float | None:
    written = _written(sheet, row, column)
    if written in _MISSING:
        return None
    number = written.removeprefix("'").removesuffix("%")
    if not _NUMBER.fullmatch(number):
        raise FileFault(row.line, f'the {column} score "{sheet.cell(row, column)[:40]}" is not a plain number')
    if sheet.delimiter != ";" and _THREE_PLACES.fullmatch(number):
        raise FileFault(row.line, f'the {column} score "{number}" could be thousands or a decimal; drop the comma')
    return float(number.replace(",", "."))


def _refuse_mixed_scales(sheet: Sheet) -> None:
    for column in COLUMNS[2:]:
        if any(_written(sheet, row, column).endswith("%") for row in sheet.rows):
            for row in sheet.rows:
                if not _written(sheet, row, column).endswith("%") and 0 < (_score(sheet, row, column) or 0) <= 1:
                    raise FileFault(row.line, f"the {column} column mixes percentages and fractions; use one kind")
