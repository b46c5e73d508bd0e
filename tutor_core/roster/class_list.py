"""A list of students as it comes from a spreadsheet, Moodle or Canvas, or is typed."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor_core.course.faults import FileFault
from tutor_core.delimited import DELIMITERS, MAX_TITLE_LINES, BrokenQuote, Row, rows_of

MAX_STUDENTS = 20_000
MAX_NAME_LENGTH = 100

_COLUMNS = {
    "name": r"(?:student|full|display|participant)?name|student|nombre|nomcomplet",
    "first": r"(?:first|given|fore|preferred)name|first|prénom|vorname",
    "last": r"(?:last|family|sur)name|last|nom|nachname|apellidos?",
    "email": r"(?:student)?e?mail(?:address|adresse)?|courriel|correo",
    "number": r"(?:student|sisuser|user)?(?:id|number|idnumber)|username",
}
_EMAIL = re.compile(r"[^\s<>,;@\"]{1,100}@[^\s<>,;@\"]{1,200}")
# Canvas puts these among the students of a grade book.
_NOT_STUDENTS = ("points possible", "student, test", "test student")


class Listed(NamedTuple):
    name: str
    email: str = ""
    number: str = ""


def read_class_list(text: str) -> list[Listed]:
    """Raises `FileFault`."""
    lines = io.StringIO(unicodedata.normalize("NFC", text), newline=None).readlines()
    found: list[Listed] = []
    first_lines: dict[str, int] = {}
    for line, entry in _entries(lines):
        if entry.name.casefold() in _NOT_STUDENTS:
            continue
        if not 0 < len(entry.name) <= MAX_NAME_LENGTH or not re.sub("[\u200c-\u200f]", "", entry.name).isprintable():
            raise FileFault(line, f"a name has from 1 to {MAX_NAME_LENGTH} printable characters")
        for key in filter(None, (entry.email.casefold(), entry.number)):
            if first_lines.setdefault(key, line) != line:
                raise FileFault(line, f'"{key}" is on line {first_lines[key]} too')
        found.append(entry)
        if len(found) > MAX_STUDENTS:
            raise FileFault(line, f"there are more than the limit of {MAX_STUDENTS:,} students")
    if not found:
        raise FileFault(1, "there are no students in it")
    return found


def _entries(lines: Sequence[str]) -> Iterator[tuple[int, Listed]]:
    headers = [
        (len(columns), -start, delimiter, columns)
        for start, line in enumerate(lines[: MAX_TITLE_LINES + 1])
        for delimiter in DELIMITERS
        if (columns := _columns_in(line.split(delimiter))).keys() - {"number"}
    ]
    if not headers:
        yield from ((number, _typed(number, line)) for number, line in enumerate(lines, 1) if line.strip(" \n,;\t"))
        return
    _, start, delimiter, columns = max(headers, key=lambda header: header[:2])
    try:
        header, *rows = rows_of(lines, -start, delimiter, is_spaced=True)
    except BrokenQuote as error:
        raise FileFault(error.line, str(error)) from error
    for row in rows:
        if len(header.cells) == 1:
            row = Row(row.line, (",".join(row.cells),))
        elif any(row.cells[len(header.cells) :]):
            raise FileFault(row.line, "there are more cells than columns; put quotes round a name that has a comma")
        if row.cells != header.cells:
            yield row.line, _listed(row, columns)


def _columns_in(titles: Sequence[str]) -> dict[str, int]:
    words = [re.sub(r"[\W_]", "", title.casefold()) for title in titles]
    places = {name: [n for n, word in enumerate(words) if re.fullmatch(rule, word)] for name, rule in _COLUMNS.items()}
    return {name: found[0] for name, found in places.items() if found}


def _listed(row: Row, columns: dict[str, int]) -> Listed:
    cells = dict.fromkeys(_COLUMNS, "") | {
        name: " ".join(row.cells[index].split()) for name, index in columns.items() if index < len(row.cells)
    }
    # Beside a first name, "Name" is the last one, and the other way round.
    parts = (cells["first"] or cells["name"], cells["last"] or cells["name"])
    is_whole = not (cells["first"] or cells["last"]) or all(part in cells["name"] for part in parts)
    name = cells["name"] if is_whole else " ".join(filter(None, parts))
    return Listed(name or cells["email"], cells["email"], cells["number"])


def _typed(number: int, line: str) -> Listed:
    """Without a header, a line is a name and perhaps an address."""
    emails = _EMAIL.findall(line)
    name = " ".join(_EMAIL.sub("", line).replace("<>", "").strip(' \n\t,;|"').split())
    if len(emails) > 1 or re.search(r"[;|]|,.*,|\d{3}", name):
        raise FileFault(number, 'I cannot tell which part is the name; add a first row such as "name,email,id"')
    return Listed(name or "".join(emails), "".join(emails))
