"""The sheets of an Excel workbook, with each cell as its author sees it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock

from tutor_core.delimited import Row
from tutor_core.importers.banks.tables.grids import MAX_COLUMNS, Grid
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.office import EXCEL
from tutor_core.importers.sources import SourceFile, Unreadable

# What stands for a formula that was saved without its result.
NO_RESULT = "\0"

_MAX_ROWS = 1_048_576
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SCRIPTS = {
    "superscript": dict(zip("0123456789+-−()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ", strict=True)),
    "subscript": dict(zip("0123456789+-−()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎", strict=True)),
}
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")


def workbook_grids(source: SourceFile) -> tuple[list[Grid], list[LeftOut]]:
    """The visible sheets, and what else the workbook holds. Raises `Unreadable`."""
    content = EXCEL.checked(source).getvalue()
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        names = package.namelist()
        has_formulas = any(_FORMULA.search(package.read(name)) for name in names if name.startswith("xl/worksheets/"))
    pictures = LeftOut("its pictures", 'they are not read from a workbook; name their files in a column "image"')
    passed_over = [pictures] if any(name.startswith("xl/media/") for name in names) else []
    grids = []
    try:
        # openpyxl warns of styles and validations that it does not keep. It parses with defusedxml.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
            formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True) if has_formulas else None
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    passed_over.append(LeftOut(sheet.title, "the sheet is hidden"))
                elif rows := list(_rows(sheet, formulas[sheet.title] if formulas else None)):
                    grids.append(Grid(rows, sheet=sheet.title))
    # On a damaged part, openpyxl fails with whatever its parsers and descriptors raise.
    except Exception as error:
        raise Unreadable("it is damaged, or declares XML entities; open it in Excel and save it again") from error
    return grids, passed_over


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    # Programs other than Excel state a sheet's size wrongly.
    for each in filter(None, (sheet, formulas)):
        each.reset_dimensions()
    written = formulas.iter_rows() if formulas else repeat(())
    for number, cells, sources in zip(range(1, _MAX_ROWS + 1), sheet.iter_rows(), written, strict=False):
        texts = [_shown(cell.value, cell.number_format or "") for cell in cells[:MAX_COLUMNS]]
        for at, cell in enumerate(sources[:MAX_COLUMNS]):
            if cell.data_type == "f" and cells[at].value is None and cells[at].data_type == "n":
                texts[at] = NO_RESULT
        if any(map(str.strip, texts)):
            yield Row(number, tuple(texts))


def _shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float():
            return _number(value, number_format)
        case datetime.date():
            return _date(value, re.sub(r'\[[^\]]*\]|"[^"]*"', "", number_format).lower())
        case datetime.time() | datetime.timedelta():
            return re.sub(r"^0(?=\d)|(?<=:\d\d):00$", "", str(value))
        case CellRichText():
            return "".join(map(_run, value))
        case _:
            return str(value).replace("_x000D_", "").replace("\r\n", "\n")


def _number(value: float, number_format: str) -> str:
    """Excel keeps 15 digits. A format adds zeros, or rounds a formula's result, but never cuts what was typed."""
    pattern = number_format.partition(";")[0]
    is_percent = "%" in re.sub(r'"[^"]*"|\\.', "", pattern)
    exact = Decimal(f"{value:.15g}").scaleb(2 * is_percent).normalize()
    if "?/" in pattern:
        return str(Fraction(value).limit_denominator(1000))
    if not exact.is_finite() or abs(exact.adjusted()) > 20:
        return f"{value:.15g}"
    shown = re.search(r"0(?:\.(0{1,20}))?", pattern) if "E" not in pattern.upper().replace("GENERAL", "") else None
    if shown:
        with localcontext(prec=60):
            rounded = exact.quantize(Decimal(1).scaleb(-len(shown[1] or "")), ROUND_HALF_UP)
        exact = rounded if rounded == exact or len(exact.as_tuple().digits) > 12 else exact
    currency = re.search(r"[$£€]", re.sub(r"\[\$(.?)[^\]]*\]", r"\1", pattern))
    return f"{currency[0] if currency else ''}{exact:f}{'%' * is_percent}"


def _date(value: datetime.date, pattern: str) -> str:
    """As Excel shows what it made of 1/2 or 3-45, so that the reader can tell."""
    if "y" not in pattern:
        return f"{value.day}-{_MONTHS[value.month - 1]}"
    if "d" not in pattern:
        return f"{_MONTHS[value.month - 1]}-{value.year % 100:02}"
    return value.isoformat().removesuffix("T00:00:00").replace("T", " ")


def _run(run: str | TextBlock) -> str:
    if not isinstance(run, TextBlock):
        return run
    script = _SCRIPTS.get(run.font.vertAlign or "")
    if script is None or run.text in ("st", "nd", "rd", "th"):
        return run.text
    if all(character in script for character in run.text):
        return "".join(script[character] for character in run.text)
    return ("^" if run.font.vertAlign == "superscript" else "_") + (f"({run.text})" if run.text[1:] else run.text)
