from pathlib import Path

import pytest

from tests.importers.files import CELLS, OSMOSIS, imported, write
from tutor_core.importers import import_course
from tutor_core.importers.sources import SourceFile
from tutor_core.importers.staff_only import is_for_staff

KEPT_BACK = """instructors/tips.md|Instructor Resources/a/b.pdf|03_solutions/a.md|Answers/1.docx|solutions.zip/a.md
Answer key.docx|HW3_AnswerKey.pdf|hw3-sol.pdf|Midterm 2024 solutions.pdf|Week 3 answers.md|Teacher's guide.pdf
Solutions to problem set 2.pdf|exam_key.pdf|Mark scheme.pdf|Lösungen/1.pdf|Corrigé 2.docx"""
SHOWN = """Solutions and mixtures.docx|Buffer solutions.pdf|Solutions and mixtures/a.md|Public key.md|Keys.md
Questions and answers.md|Teachers.md|Lecture 3 key terms.md|Exam key points.md|Private law.pdf|Answering questions.md"""


@pytest.mark.parametrize(("names", "expected"), [(KEPT_BACK, True), (SHOWN, False)])
def test_names(names, expected):
    for name in names.replace("\n", "|").split("|"):
        file = SourceFile(Path("files", name), Path("files"), f"files/{name}")
        assert is_for_staff(file, ()) == expected, name


def test_notes_for_staff_are_left_out_and_named_but_their_banks_are_read(tmp_path):
    files = {"cells.md": CELLS, "instructors/tips.md": OSMOSIS, "instructors/cells.gift": "Cells live. {T}"}
    report, course = imported(tmp_path, files)
    assert [place for place, _ in report.left_out] == ["files/instructors/tips.md"]
    assert "brine" not in repr(course.topics)
    assert report.questions == 1


@pytest.mark.parametrize("named", [["solutions"], ["solutions/a.md"], ["", "solutions"], ["", "solutions/a.md"]])
def test_what_is_named_as_a_source_is_taken(tmp_path, named):
    folder = write(tmp_path / "files", {"solutions/a.md": OSMOSIS})
    assert import_course([folder / name for name in named], tmp_path / "course").topics == 1
