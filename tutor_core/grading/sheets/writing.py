"""CSV that is safe to open in a spreadsheet, though students wrote some of its cells."""

import csv
import io
import re
from collections.abc import Iterable

from tutor_core.grading.maths.tree import FUNCTIONS

_MATHS_CHARACTERS = re.compile(r"[\w\s.,;+\-−–*×·/÷^=<>≤≥≠±√∛∞∪°%()\[\]{}|\\$£€]+")
_MATHS_NAMES = re.compile(rf"\\[a-zA-Z]+|(?:{'|'.join(FUNCTIONS)}|and|or|inf(?:inity)?)(?![a-zA-Z])")
# The letters of a term such as 3abc, or a unit or remark that ends the cell, can name nothing in a spreadsheet.
_HARMLESS_LETTERS = re.compile(r"(?<![\w.])[\d.]+(?:[eE][-+]?\d+|[a-z]+(?![\w.])|(?: [a-zA-Z]+){1,4}$)")
_NAME_OR_REFERENCE = re.compile(r"[^\W\d_²³]{3}|[a-zA-Z]\$?\d")


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(f"'{cell}" if _would_run(cell) else cell for cell in cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _would_run(cell: str) -> bool:
    text = cell.strip()
    if cell.startswith(("\t", "\r")) or text.startswith(("=", "@")):
        return True
    return text.startswith(("+", "-")) and not _is_plain_maths(text)


def _is_plain_maths(text: str) -> bool:
    rest = _HARMLESS_LETTERS.sub(" ", _MATHS_NAMES.sub(" ", text))
    return bool(_MATHS_CHARACTERS.fullmatch(text)) and not _NAME_OR_REFERENCE.search(rest)
