import csv
import io

import pytest

from tests.console.school import Pupil
from tutor_core.class_view import exports
from tutor_core.class_view.spreadsheet import csv_chunks

FORMULAS = ["=1+1", "+1+1", "-2+3", "-x", "@SUM(A1)", " =A1", "\t=1", "\r=1", "＝1", "a;=1+1", 'a;"=1', "a\n-SUM(1)"]


def download(small, name):
    body = small.browser.get(f"/console/courses/small/exports/{name}.csv").content
    assert body.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))


def cells(text, delimiter=","):
    written = b"".join(csv_chunks(iter([("id", text)]))).decode("utf-8-sig")
    return [cell for row in csv.reader(io.StringIO(written, newline=""), delimiter=delimiter) for cell in row]


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("text", FORMULAS)
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(text, delimiter):
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells(text, delimiter))


@pytest.mark.parametrize("text", ["-4", "-0.5", "x = 1; y = -2", 'a, "b"\nc', "Try:\n- one\n- two", "李 Ёж نور"])
def test_other_text_comes_back_as_it_was(text):
    assert cells(text) == ["id", text]


def test_the_three_exports(small):
    pupil, _ = small.pupil("=Zoë 李"), small.pupil("Idle")
    Pupil(small.tutor, small.store.add_student("small", "Preview", "p", small.now, is_preview=True), "").step()
    small.put(pupil, "add")
    for text in ("=what", "-9999"):
        pupil.do("answer", text)
    pupil.step()
    worked, idle = download(small, "grades")
    assert (worked["name"], worked["first_tries"], worked["first_tries_right"]) == ("'=Zoë 李", "1", "0")
    assert (0 < float(worked["Sums (sums)"]) < 1, idle["Sums (sums)"]) == (True, "")
    given = download(small, "responses")
    assert [(row["correct"], row["own_first_try"]) for row in given] == [("", "0"), ("0", "1"), ("1", "0")]
    assert [row["answer"] for row in given[:2]] == ["'=what", "-9999"]
    assert {(row["student"], row["question"], row["topic"], row["time"]) for row in given} == {
        (pupil.id, "add", "sums", "2026-09-01 09:00:00")
    }
    said = download(small, "transcripts")
    assert [row["text"] for row in said if row["speaker"] == "student"][:3] == ["greet", "'=what", "-9999"]
    assert {row["student"] for row in said} == {pupil.id}
    assert any("Hello" in row["text"] for row in said if row["speaker"] == "tutor")


def test_an_export_is_read_in_batches_and_holds_no_connection_between_them(small, monkeypatch):
    monkeypatch.setattr(exports, "_BATCH", 2)
    pupil = small.pupil()
    for _ in range(3):
        pupil.do("thanks")
    rows = exports.transcripts(small.store, small.classroom)
    _, first = next(rows), next(rows)
    assert small.store._engine.pool.checkedout() == 0
    pupil.do("thanks")
    assert [row[2] for row in (first, *rows) if row[5] == "student"] == [1, 2, 3, 4]
