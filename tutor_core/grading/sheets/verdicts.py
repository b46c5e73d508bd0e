"""Each row of a sheet, marked as the chat would mark it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tutor_core.delimited import Row
from tutor_core.grading.key import Key, Verdict
from tutor_core.grading.marking import key_faults, mark
from tutor_core.grading.written_keys import maths_key
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.named_columns import Sheet

COLUMNS = ("kind", "prompt", "key", "answer")
VERDICT = "verdict"

_KINDS = {"math": "math", "maths": "math", "text": "text", "explain": "explain"}


@dataclass(frozen=True)
class MarkedRow:
    line: int
    cells: tuple[str, ...]
    # Why the row could not be marked. Its verdict is then `unsure`.
    fault: str = ""
    lacks_model: bool = False


class _Unmarkable(Exception):
    pass


def marked_header(sheet: Sheet) -> tuple[str, ...]:
    return sheet.header if sheet.column(VERDICT) is not None else (*sheet.header, VERDICT)


def marked_rows(sheet: Sheet) -> Iterator[MarkedRow]:
    terms = frozenset(sheet.cell(row, "key") for row in sheet.rows if _kind(sheet, row) == "text")
    lacks_model = False
    for row in sheet.rows:
        verdict: Verdict = "unsure"
        fault = ""
        try:
            key = _key(sheet, row)
            if not (lacks_model and key.type == "explain"):
                verdict = mark(key, sheet.cell(row, "answer"), sheet.cell(row, "prompt"), terms=terms).verdict
        except _Unmarkable as error:
            fault = str(error)
        except ModelUnavailable as error:
            lacks_model, fault = True, f"Rows of the kind explain are left unsure. {error}"
        yield MarkedRow(row.line, _with_verdict(sheet, row, verdict), fault, lacks_model)


def _kind(sheet: Sheet, row: Row) -> str | None:
    return _KINDS.get(sheet.cell(row, "kind").strip().casefold())


def _key(sheet: Sheet, row: Row) -> Key:
    kind, written = _kind(sheet, row), sheet.cell(row, "key").strip()
    if len(row.cells) > len(sheet.header):
        raise _Unmarkable(f"The row has more cells than the header. Quote any cell that holds {sheet.delimiter!r}.")
    if kind is None:
        raise _Unmarkable(f"The kind is {sheet.cell(row, 'kind')[:40]!r}. It must be math, text or explain.")
    if not written:
        raise _Unmarkable("The key is empty.")
    if kind == "explain":
        return Key(type="explain", accepted=(written,))
    if kind == "text":
        return Key(type="text", accepted=(written,))
    return _maths_key(written, sheet.cell(row, "prompt"), sheet.delimiter == ";")


@lru_cache(maxsize=256)
def _maths_key(written: str, prompt: str, decimal_commas: bool) -> Key:
    key = maths_key(written, prompt, decimal_commas=decimal_commas)
    if faults := key_faults(key):
        raise _Unmarkable(faults[0].replace("The answer", "The key", 1))
    return key


def _with_verdict(sheet: Sheet, row: Row, verdict: Verdict) -> tuple[str, ...]:
    index, width = sheet.column(VERDICT), len(sheet.header)
    if index is None:
        return (*row.cells[:width], verdict, *row.cells[width:])
    return (*row.cells[:index], verdict, *row.cells[index + 1 :])
