"""Finding the tables of questions in a file, and reading them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from openpyxl.utils import get_column_letter

from tutor_core.delimited import MAX_TITLE_LINES, Row
from tutor_core.grading.units import known_unit
from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.tables.cells import cleaned
from tutor_core.importers.banks.tables.columns import Columns, columns_of, may_be_header
from tutor_core.importers.banks.tables.grids import MAX_COLUMNS, BadRow, Grid, csv_grid
from tutor_core.importers.banks.tables.questions import Questions
from tutor_core.importers.banks.tables.records import records
from tutor_core.importers.banks.tables.workbook import NO_RESULT, workbook_grids
from tutor_core.importers.contents import BankQuestion, Contents
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.office import EXCEL
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile, Unreadable

_SUFFIXES = (".csv", ".tsv", ".tab")
_UNNAMED_SHEET = re.compile(r"(?:sheet|feuille?|hoja|tabelle|foglio|planilha|blad|лист) ?\d*", re.IGNORECASE)
# The row of instructions under the header of Quizizz's template.
_TEMPLATE_NOTE = re.compile(r"Text of the question\s+\(required\)")
_NAMES_NEEDED = 'a header must name a column "question" and a column "answer"'


@dataclass(frozen=True)
class _Table:
    header: Row
    columns: Columns
    rows: list[Row]


def recognises(source: SourceFile) -> bool:
    if source.suffix in _SUFFIXES or EXCEL.recognises(source):
        return True
    if source.suffix != ".txt":
        return False
    # Excel saves tab-separated text as .txt.
    grid = csv_grid(source.head, "\t;,")
    table = next(_tables(grid), None)
    if table is None or 2 * len(table.rows) < len(grid.rows) - 4:
        return False
    return 2 * sum(len(row.cells) == len(table.header.cells) for row in table.rows) > len(table.rows)


def read(source: SourceFile, pictures: Pictures) -> Contents:
    gathering = Gathering(source, pictures)
    if EXCEL.recognises(source):
        grids, passed_over = workbook_grids(source)
        gathering.left_out += passed_over
    else:
        grids = [csv_grid(source.text())]
    found = [(grid, list(_tables(grid))) for grid in grids]
    banks = sum(bool(tables) for _, tables in found)
    if not banks:
        raise Unreadable(_why_no_bank(grids[0].rows if grids else []))
    for grid, tables in found:
        if not tables:
            gathering.left_out.append(LeftOut(grid.sheet, _why_no_bank(grid.rows)))
        is_topic = banks > 1 and not _UNNAMED_SHEET.fullmatch(grid.sheet)
        for table in tables:
            with gathering.at(grid.place(table.header)):
                _read_table(table, grid, (grid.sheet.strip(),) if is_topic else (), gathering)
    headers = {grid.place(table.header) for grid, tables in found for table in tables}
    refusals = [reason for place, reason in gathering.left_out if place in headers]
    if len(refusals) == len(headers):
        raise Unreadable(refusals[0])
    return gathering.contents()


def _tables(grid: Grid) -> Iterator[_Table]:
    """A header that is repeated, as at each printed page, goes on with its table. Another starts a new one."""
    table = None
    for index, row in enumerate(grid.rows):
        if table is None and index > MAX_TITLE_LINES:
            return
        titles = row.cells[:MAX_COLUMNS]
        columns = columns_of(titles) if may_be_header(titles) else None
        # Further down, most of its cells must be names, as a question may well be "Definition".
        if columns is None or not columns.are_a_bank or (table and 2 * len(columns.used) <= sum(map(bool, titles))):
            if table:
                table.rows.append(row)
        elif table is None or (columns.single, columns.series) != (table.columns.single, table.columns.series):
            if table and table.rows:
                yield table
            table = _Table(row, columns, [])
    if table and table.rows:
        yield table


def _why_no_bank(rows: Sequence[Row]) -> str:
    header = max(rows[:MAX_TITLE_LINES], key=lambda row: sum(map(bool, row.cells)), default=None)
    if header is None or (len(rows) == 1 and columns_of(header.cells[:MAX_COLUMNS]).are_a_bank):
        return "it holds no questions"
    names = [" ".join(cell.split())[:30] for cell in header.cells if cell.strip()]
    shown = ", ".join(f'"{name}"' for name in names[:6]) + ", ..." * (len(names) > 6)
    return f"it is not a table of questions: its columns are {shown or 'unnamed'}, and {_NAMES_NEEDED}"


def _read_table(table: _Table, grid: Grid, sheet: tuple[str, ...], gathering: Gathering) -> None:
    rows = list(_usable_rows(table, grid, gathering))
    columns = _with_unit_as_topic(table.columns, rows)
    found = [record for record in records(rows, columns) if _is_a_question(record.row, columns)]
    if not found and len(rows) < len(table.rows):
        return
    if not found:
        raise Unreadable("it holds no questions")
    prompts = [columns.cell(record.row.cells, "prompt") for record in found]
    are_codes = all(re.fullmatch(r"[A-Za-z]{0,4}[-_ ]?\d+", prompt) for prompt in prompts) and len(found) > 1
    if not any(record.options for record in found) and (3 * len(set(prompts)) < len(prompts) or are_codes):
        raise Unreadable(
            f'it is a table of results: the column "{columns.title("prompt")}" holds no distinct questions'
        )
    if not any(record.key or record.marked for record in found) and not {"key", "type"} & columns.single.keys():
        raise Unreadable('no column says which option is right; add one named "correct", or put * before the option')
    questions = Questions(found, columns, grid.delimiter, gathering)
    for record in found:
        place = grid.place(record.row)
        with gathering.at(place):
            category = tuple(dict.fromkeys((*sheet, *record.category)))
            gathering.questions.append(BankQuestion(questions.draft(record), place, category))
    for remark in _remarks(columns, rows, questions):
        gathering.remark(remark)


def _usable_rows(table: _Table, grid: Grid, gathering: Gathering) -> Iterator[Row]:
    """Trimmed, and with a cell for each column."""
    width = len(table.columns.titles)
    for row in table.rows:
        beyond = row.cells[width:] if grid.delimiter else ()
        # The space after a comma that was meant as text.
        is_shifted = beyond and row.cells[width - 1].strip() and sum(cell[:1] == " " for cell in row.cells) == 1
        if isinstance(row, BadRow):
            gathering.left_out.append(LeftOut(grid.place(row), row.reason))
        elif is_shifted or any(map(str.strip, beyond)):
            advice = f"put quotes round a cell that holds {'a tab' if grid.delimiter == chr(9) else grid.delimiter}"
            gathering.left_out.append(LeftOut(grid.place(row), f"it has more cells than the header; {advice}"))
        elif not any(map(_TEMPLATE_NOTE.match, row.cells)):
            answering = {table.columns.single.get(role) for role in ("prompt", "key")}
            answering |= {each.column for role in ("option", "wrong", "keys") for each in table.columns.series[role]}
            cells = ["" if x == NO_RESULT and at not in answering else cleaned(x) for at, x in enumerate(row.cells)]
            yield Row(row.line, (*cells, *[""] * (width - len(cells))))


def _is_a_question(row: Row, columns: Columns) -> bool:
    """Not so a row that only names a topic, or that a template has numbered and timed in advance."""
    asking = {columns.single.get(role) for role in ("prompt", "key", "options")}
    asking |= {each.column for each in columns.series["option"]}
    passive = {*columns.topics, columns.single.get("type")}
    return any(cell and (at in asking or not (at in passive or cell.isdecimal())) for at, cell in enumerate(row.cells))


def _with_unit_as_topic(columns: Columns, rows: Sequence[Row]) -> Columns:
    """A column "unit" may hold metres, or the units of the course."""
    filled = [(cell, columns.cell(row.cells, "key")) for row in rows if (cell := columns.cell(row.cells, "unit"))]
    measures = sum(
        bool(re.search(r"\d", key)) and (bool(known_unit(cell)) or not re.match(r"\d|[A-Z][a-z]{3}", cell))
        for cell, key in filled
    )
    if 2 * measures >= len(filled):
        return columns
    single = {role: column for role, column in columns.single.items() if role != "unit"}
    return replace(columns, single=single, topics=(columns.single["unit"], *columns.topics))


def _remarks(columns: Columns, rows: Sequence[Row], questions: Questions) -> Iterator[str]:
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell} - columns.used
    titles = {at: " ".join(title.split())[:60] for at, title in enumerate(columns.titles)}
    if names := [f'"{titles[at]}"' if titles.get(at) else get_column_letter(at + 1) for at in sorted(filled)]:
        yield (
            f"the column {names[0]} is not used" if len(names) == 1 else f"the columns {', '.join(names)} are not used"
        )
    if questions.key_column.assumes_one:
        yield f'the numbers in "{columns.title("key")}" are taken to count from 1'
    if questions.key_column.names_no_option:
        yield f'no answer in "{columns.title("key")}" is among its options, so each is added to them'
