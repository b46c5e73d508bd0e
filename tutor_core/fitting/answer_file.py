"""A CSV file of answers, as people save them: student, question, topic, correct and perhaps time."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tutor_core.course.faults import FileFault
from tutor_core.course.files import read_text
from tutor_core.fitting.answers import Row
from tutor_core.fitting.times import MISSING, seconds_in
from tutor_core.lesson.classroom import Classroom
from tutor_core.named_columns import Sheet, read_sheet

COLUMNS = ("student", "question", "topic", "correct")
MAX_BYTES = 200_000_000

_WORDS = {
    **dict.fromkeys(("true", "t", "yes", "y", "right", "correct", "✓", "✔"), 1.0),
    **dict.fromkeys(("false", "f", "no", "n", "wrong", "incorrect", "✗", "✘"), 0.0),
}
_WHOLE_AS_DECIMAL = re.compile(r"(\d+)[.,]0")


@dataclass(frozen=True)
class AnswerFile:
    sheet: Sheet
    rows: list[Row]
    """One for each of the sheet's."""


def read_answers(path: Path, classroom: Classroom | None = None) -> AnswerFile:
    """With a course, ids are today's and each question has its own guessability. Raises `FileFault`."""
    sheet = read_sheet(read_text(path, MAX_BYTES), COLUMNS)
    lines = [row.line for row in sheet.rows]
    if wide := next((row for row in sheet.rows if len(row.cells) > len(sheet.header)), None):
        raise FileFault(wide.line, "there are more cells than columns; put quotes round a cell that has a comma")

    def column(name: str) -> list[str]:
        index = sheet.column(name)
        return [""] * len(lines) if index is None else [_tidied(row.cells[index]) for row in sheet.rows]

    times, rows = seconds_in(column("time"), lines, has_decimal_commas=sheet.delimiter == ";"), []
    cells = zip(lines, times, *map(column, (*COLUMNS, "own_first_try")), strict=True)
    for line, at, student, question, topic, correct, is_first_try in cells:
        if not student:
            raise FileFault(line, "this row has no student; fill it in, or delete the row if it is a total")
        if (credit := _credit(correct)) is None:
            raise FileFault(line, f'"{correct[:40]}" is not a mark; in the column correct, write 1 or 0')
        # The console's export also lists second tries and helped ones, which are no evidence.
        credit = math.nan if _credit(is_first_try) == 0 else credit
        right = math.nan if math.isnan(credit) else float(credit == 1)
        topic = topic if classroom else topic.casefold().rstrip(".")
        # Questions may be numbered afresh in each topic.
        row = Row(student, topic, f"{topic}\t{question}", right, credit, at, at)
        rows.append(_in_course(row, question, classroom) if classroom else row)
    return AnswerFile(sheet, rows)


def in_order(rows: Sequence[Row]) -> tuple[list[Row], list[int]]:
    """Each student's rows together and by time, with the place that each had.

    Rows of the same time stay as written. One without a time is taken to follow the student's row before it at once.
    """
    students: dict[str, int] = {}
    latest: dict[str, float] = {}
    timed, keys = [], []
    for row in rows:
        at = latest[row.student] = latest.get(row.student, -math.inf) if math.isnan(row.at) else row.at
        timed.append(row._replace(at=at, answered_at=at) if math.isnan(row.at) and math.isfinite(at) else row)
        keys.append((students.setdefault(row.student, len(students)), at))
    places = sorted(range(len(rows)), key=keys.__getitem__)
    return [timed[place] for place in places], places


def _in_course(row: Row, written: str, classroom: Classroom) -> Row:
    topic, question = classroom.lineage.topics.now(row.topic), classroom.lineage.questions.now(written)
    if question not in classroom.course.questions:
        return row._replace(topic=topic)
    item = classroom.item(question)
    return row._replace(topic=item.topics[0], question=question, also_tests=item.topics[1:], **item.kind._asdict())


@lru_cache(maxsize=2**16)
def _tidied(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", cell).split()).removeprefix("'")
    # A column of whole numbers with a gap in it comes out of pandas as 12.0.
    return whole[1] if (whole := _WHOLE_AS_DECIMAL.fullmatch(text)) else text


@lru_cache(maxsize=256)
def _credit(cell: str) -> float | None:
    """NaN for no mark, and None for something else."""
    text = cell.casefold()
    if text in MISSING:
        return math.nan
    with suppress(ValueError):
        share = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
        return share if 0 <= share <= 1 else None
    return _WORDS.get(text)
