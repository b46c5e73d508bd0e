"""CSV that a spreadsheet opens in any script, and in which nothing that anyone typed is a formula.

It is stricter than the `grade` command's, which hands an instructor's own maths back as it came.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice

Rows = Iterator[Sequence[object]]

_ROWS_A_CHUNK = 500
_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_STARTS_A_FORMULA = re.compile(r"[\t\r]|[\s\0\ufeff\u200b]*+[-+=@－＋＝＠]")
# Where the list separator is a semicolon, Excel starts a new cell at these places, quoted or not.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*+[=@])')
_INNER_SIGN = re.compile(r'(?<=[;\t\r\n])(?=[ "]*+[-+])')
_CALL = re.compile(r"\w\(|\|")


def csv_chunks(rows: Rows) -> Iterator[bytes]:
    # Without the byte-order mark, Excel reads UTF-8 as the machine's own code page.
    yield "\ufeff".encode()
    while batch := list(islice(rows, _ROWS_A_CHUNK)):
        chunk = io.StringIO()
        csv.writer(chunk).writerows(map(_cell, row) for row in batch)
        yield chunk.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _inert(value)
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC) if value.tzinfo else value:%Y-%m-%d %H:%M:%S}"
    return int(value) if isinstance(value, bool) else value


def _inert(text: str) -> str:
    text = _INNER_FORMULA.sub("'", text)
    # A sign also begins each line of a Markdown list, which can do no harm unless it calls something.
    if _INNER_SIGN.search(text) and _CALL.search(text):
        text = _INNER_SIGN.sub("'", text)
    return f"'{text}" if _STARTS_A_FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
