"""A CSV file of answers, as people save them: student, question, topic, correct and perhaps time."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from operator import attrgetter
from pathlib import Path

from tutor_core.cells import tidied
from tutor_core.course.faults import FileFault
from tutor_core.course.files import read_text
from tutor_core.fitting.answers import Columns, Row
from tutor_core.fitting.times import MISSING, seconds_in
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.rates import Kind
from tutor_core.named_columns import Sheet, read_sheet

COLUMNS = ("student", "question", "topic", "correct")
MAX_BYTES = 200_000_000

_WORDS = {
    **dict.fromkeys(("true", "t", "yes", "y", "right", "correct", "✓", "✔"), 1.0),
    **dict.fromkeys(("false", "f", "no", "n", "wrong", "incorrect", "✗", "✘"), 0.0),
}


@dataclass(frozen=True)
class AnswerFile:
    sheet: Sheet
    columns: Columns
    """With a cell for each of the sheet's rows."""

    @cached_property
    def rows(self) -> list[Row]:
        cells = (
            self.columns[name] if name in self.columns else repeat(Row._field_defaults[name]) for name in Row._fields
        )
        return list(map(Row, *cells))


def read_answers(path: Path, classroom: Classroom | None = None) -> AnswerFile:
    """With a course, ids are today's and each question has its own guessability. Raises `FileFault`."""
    sheet = read_sheet(read_text(path, MAX_BYTES), COLUMNS)
    lines = [row.line for row in sheet.rows]
    if wide := next((row for row in sheet.rows if len(row.cells) > len(sheet.header)), None):
        raise FileFault(wide.line, "there are more cells than columns; put quotes round a cell that has a comma")

    def column(name: str) -> list[str]:
        index = sheet.column(name)
        return [""] * len(lines) if index is None else [tidied(row.cells[index]) for row in sheet.rows]

    times = seconds_in(column("time"), lines, has_decimal_commas=sheet.delimiter == ";")
    students, questions, topics, marks = map(column, COLUMNS)
    credits = []
    for line, student, correct, is_first_try in zip(lines, students, marks, column("own_first_try"), strict=True):
        if not student:
            raise FileFault(line, "this row has no student; fill it in, or delete the row if it is a total")
        if (credit := _credit(correct)) is None:
            raise FileFault(line, f'"{correct[:40]}" is not a mark; in the column correct, write 1 or 0')
        # The console's export also lists second tries and helped ones, which are no evidence.
        credits.append(math.nan if _credit(is_first_try) == 0 else credit)
    rights = [credit if math.isnan(credit) else float(credit == 1) for credit in credits]
    columns: Columns = {"student": students, "right": rights, "credit": credits, "at": times, "answered_at": times}
    return AnswerFile(sheet, {**columns, **_asked(topics, questions, classroom)})


def _asked(topics: Sequence[str], questions: Sequence[str], classroom: Classroom | None) -> Columns:
    """The columns that follow from a row's topic and question, worked out once for each pair."""
    pairs = list(zip(topics, questions, strict=True))
    found = {pair: _row_of(*pair, classroom) for pair in set(pairs)}
    rows = list(map(found.__getitem__, pairs))
    names = ("topic", "question", *(("also_tests", *Kind._fields) if classroom else ()))
    return {name: list(map(attrgetter(name), rows)) for name in names}


def _row_of(topic: str, written: str, classroom: Classroom | None) -> Row:
    topic = topic if classroom else topic.casefold().rstrip(".")
    # Questions may be numbered afresh in each topic.
    row = Row("", topic, f"{topic}\t{written}")
    if classroom is None:
        return row
    topic, question = classroom.lineage.topics.now(topic), classroom.lineage.questions.now(written)
    if question not in classroom.course.questions:
        return row._replace(topic=topic)
    item = classroom.item(question)
    return row._replace(topic=item.topics[0], question=question, also_tests=item.topics[1:], **item.kind._asdict())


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
