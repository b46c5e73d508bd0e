import datetime
import zipfile

import openpyxl
import pytest
import xlsxwriter

from tests.importers.bank_files import contents_of, gists
from tutor_core.importers import office
from tutor_core.importers.sources import Unreadable

HEADER = ["question", "answer"]


@pytest.fixture
def workbook(tmp_path):
    """A cell is a value, or a value and its format."""

    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "Old" else "visible"
            for row, cells in enumerate(rows, start=1):
                for column, cell in enumerate(cells, start=1):
                    value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.cell(row, column, value).number_format = number_format
        book.save(tmp_path / "bank.xlsx")
        return tmp_path / "bank.xlsx"

    return save


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(old, new)
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (1500, "1500"),
        (0.1 + 0.2, "0.3"),
        (1e-7, "0.0000001"),
        ((2.5, "0.00"), "2.50"),
        ((2.125, "0.0"), "2.125"),
        ((2 / 3, "0.00"), "0.67"),
        ((0.07, "0%"), "7%"),
        ((0.75, "# ?/?"), "3/4"),
        (True, "True"),
        ((datetime.date(1969, 7, 14), "dd/mm/yyyy"), "1969-07-14"),
        ((datetime.time(1, 30), "h:mm"), "1:30"),
    ],
)
def test_a_cell_is_read_as_its_author_sees_it(workbook, cell, shown):
    path = workbook(Sheet1=[["question", "a", "b", "answer"], ["Which?", cell, "other", "A"]])
    assert gists(contents_of(path)) == [[f"*{shown}", "other"]]


def test_a_raised_digit_stays_raised(tmp_path):
    # openpyxl does not write shared strings, as Excel does.
    with xlsxwriter.Workbook(tmp_path / "bank.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["question", "a", "b", "answer"])
        sheet.write_row(1, 0, ["A thousand?", "", "103", "A"])
        sheet.write_rich_string(1, 1, "10", book.add_format({"font_script": 1}), "3")
    assert gists(contents_of(tmp_path / "bank.xlsx")) == [["*10³", "103"]]


def test_a_number_cell_is_never_in_doubt(workbook):
    assert gists(contents_of(workbook(Sheet1=[HEADER, ["One?", 1.125], ["Two?", "0,5"]]))) == [["1.125"], ["0.5"]]


@pytest.mark.parametrize("number_format", ["d-mmm", "yyyy-mm-dd"])
def test_a_fraction_that_became_a_date_is_left_out(workbook, number_format):
    path = workbook(Sheet1=[HEADER, ["Half of one?", (datetime.date(2025, 1, 2), number_format)]])
    ((place, reason),) = contents_of(path).left_out
    assert place == "Sheet1, row 2"
    assert "format it as Text" in reason


def test_a_formula_gives_its_saved_result(workbook):
    path = workbook(Sheet1=[HEADER, ["Six sevens?", "=6*7"]])
    assert "saved without its result" in contents_of(path).left_out[0].reason
    assert gists(contents_of(rewritten(path, b"<v></v>", b"<v>42</v>"))) == [["42"]]


def test_sheets_are_categories(workbook):
    contents = contents_of(
        workbook(
            Help=[["Fill in each sheet"]],
            Fluids=[["Week 1"], [], ["topic", *HEADER], [(1.1, "0.00"), "One?", 1], [None, "Two?", 2]],
            Heat=[HEADER, ["Three?", 3]],
            Old=[HEADER, ["Four?", 4]],
        )
    )
    assert [(each.category, each.place) for each in contents.questions] == [
        (("Fluids", "1.10"), "Fluids, row 4"),
        (("Fluids", "1.10"), "Fluids, row 5"),
        (("Heat",), "Heat, row 2"),
    ]
    assert sorted(place for place, _ in contents.left_out) == ["Help", "Old"]


def test_xml_entities_are_refused(workbook):
    path = rewritten(workbook(Sheet1=[HEADER, ["One?", 1]]), b"<v>1</v>", b"<v>&e;</v>")
    with pytest.raises(Unreadable, match="entities"):
        contents_of(rewritten(path, b"<worksheet", b'<!DOCTYPE worksheet [<!ENTITY e "7">]><worksheet'))


def test_a_workbook_past_the_limit_is_refused(workbook, monkeypatch):
    monkeypatch.setattr(office, "MAX_XML_BYTES", 1000)
    with pytest.raises(Unreadable, match="limit"):
        contents_of(workbook(Sheet1=[HEADER, ["One?", 1]]))
