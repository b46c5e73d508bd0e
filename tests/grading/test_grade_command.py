import csv
import io
from pathlib import Path

import pytest
from click.testing import CliRunner, Result

from bot.cli import main
from tutor_core.grading.sheets import verdicts
from tutor_core.grading.sheets.writing import csv_line
from tutor_core.language.model_files import ModelUnavailable

HEADER = "kind,prompt,key,answer\n"
ROWS = [
    ["id", "kind", "prompt", "key", "answer"],
    ["1", "math", "Factor x²+5x+6", "(x+2)(x+3)", "(x+3)(x+2)"],
    ["2", "math", "How far, in metres?", "1500", "1,500 km"],
    ["3", "text", 'Who, in "full"?\nBe brief.', "Poincaré", "Euler"],
    ["4", "math", "", "-4", ""],
]
VERDICTS = ["verdict", "correct", "wrong_form", "incorrect", "unreadable"]


def grade(folder: Path, content: str, encoding: str = "utf-8") -> Result:
    (folder / "cases.csv").write_bytes(content.encode(encoding))
    return CliRunner().invoke(main, ["grade", str(folder / "cases.csv")], catch_exceptions=False)


def rows_of(result: Result) -> list[list[str]]:
    return list(csv.reader(io.StringIO(result.stdout)))


def verdicts_of(result: Result) -> list[str]:
    return [row["verdict"] for row in csv.DictReader(io.StringIO(result.stdout))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_rows_come_back_with_verdicts_however_they_were_saved(tmp_path: Path, encoding: str, delimiter: str) -> None:
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([["Week 3, set 2"], [], *ROWS[:2], ["", ""], *ROWS[2:]])
    result = grade(tmp_path, saved.getvalue(), encoding)
    assert rows_of(result) == [[*row, verdict] for row, verdict in zip(ROWS, VERDICTS, strict=True)]
    assert (result.exit_code, result.stderr) == (0, "")


def test_the_header_may_have_any_case_and_order(tmp_path: Path) -> None:
    result = grade(tmp_path, "Answer,KEY ,Prompt,Kind\n1/5,0.2,,Math\n")
    assert result.stdout == "Answer,KEY ,Prompt,Kind,verdict\n1/5,0.2,,Math,correct\n"


def test_an_old_verdict_is_replaced(tmp_path: Path) -> None:
    assert verdicts_of(grade(tmp_path, "verdict,kind,prompt,key,answer\nincorrect,math,,2,2\n")) == ["correct"]


def test_a_semicolon_file_has_decimal_commas(tmp_path: Path) -> None:
    content = "kind;prompt;key;answer\nmath;Halve 5.;2,5;2.5\nmath;Solve it.;2,5;5 or 2\n"
    assert verdicts_of(grade(tmp_path, content)) == ["correct", "correct"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("math,,(2x+,1", "cannot be read"),
        ("essay,,a,b", "kind"),
        ("math,,,1", "empty"),
        ("math,,5,1,500", "more cells"),
    ],
)
def test_a_faulty_row_is_unsure_and_named_by_its_line(tmp_path: Path, row: str, cause: str) -> None:
    result = grade(tmp_path, f'Title\n{HEADER}math,"two\nlines",1,1\n{row}\nmath,,1,2\n')
    assert (result.exit_code, verdicts_of(result)) == (0, ["correct", "unsure", "incorrect"])
    assert "cases.csv:5: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: there is no header"),
        ("kind,prompt,key\n", ":1: the header lacks answer"),
        ("kind,prompt,key,answer,Key\n", ':1: there are two columns named "key"'),
        (f'{HEADER}math,,1,1\nmath,,1,"1\nmath,,1,1\n', ":3: a quoted cell"),
    ],
)
def test_a_file_that_cannot_be_read_prints_only_the_cause(tmp_path: Path, content: str, message: str) -> None:
    result = grade(tmp_path, content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_runaway_answer_spoils_only_its_row(tmp_path: Path) -> None:
    result = grade(tmp_path, f"{HEADER}math,,1,{'9^' * 100_000}\nmath,,1,1\n")
    assert verdicts_of(result) == ["unreadable", "correct"]


def test_one_rows_key_is_no_misspelling_of_anothers(tmp_path: Path) -> None:
    content = f"{HEADER}text,,sulfonyl,sulfinyl\ntext,,sulfinyl,sulfinyl\n"
    assert verdicts_of(grade(tmp_path, content)) == ["incorrect", "correct"]


def test_a_missing_model_is_reported_once(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def unavailable(*arguments: object, **keywords: object) -> None:
        raise ModelUnavailable("The download failed.")

    monkeypatch.setattr(verdicts, "mark", unavailable)
    result = grade(tmp_path, HEADER + "explain,Why?,It is random.,By chance\n" * 2)
    assert (result.exit_code, verdicts_of(result)) == (1, ["unsure", "unsure"])
    assert result.stderr.count("The download failed.") == 1


@pytest.mark.parametrize("cell", ["=1+1", " =A1", "@SUM(1)", "\t1", "-A1", "+SUM(1)", "-2+T.DIST(1)", "-1+a|'b'!c"])
def test_a_formula_stays_text(cell: str) -> None:
    assert csv_line([cell]) == f"'{cell}\n"


@pytest.mark.parametrize(
    "cell",
    ["-4", "+3", "-1.5e3", "-2xy(x+1)", "-3abc", "-sqrt(2)/2", r"-\frac{1}{2}", "-x²", "-4 degrees", "-3 or 3", "x=1"],
)
def test_plain_maths_is_echoed_exactly(cell: str) -> None:
    assert csv_line([cell]) == f"{cell}\n"
