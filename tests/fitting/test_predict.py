"""`tutorloop model predict`."""

import csv
import io
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import roc_auc_score

from bot.cli import main
from tests.fitting.classes import traced_rows
from tutor_core.fitting.figures import figures_of

ASSISTMENTS = Path(__file__).parents[3] / "shared" / "data" / "responses" / "assistments09-train.csv"
HEADER = "student,question,topic,correct,time"
TOPICS = {"Fractions": (0.3, 0.2, 0.2, 0.1), "long division": (0.5, 0.2, 0.3, 0.15)}
START = 1_773_400_000


def lines(students, seed, name="s"):
    rows = traced_rows(students, TOPICS, seed, tries=5, eases=(-1, 0, 1))
    return [
        [row.student.replace("s", name), row.question, row.topic, str(int(row.right)), str(START + 40_000 * (n % 10))]
        for n, row in enumerate(rows)
    ]


TRAIN, TEST = lines(40, 0), lines(3, 1, "new ")


def text(rows, header=HEADER, delimiter=","):
    return "\n".join(delimiter.join(row) for row in [header.split(","), *rows]) + "\n"


@pytest.fixture
def run(tmp_path):
    def invoke(train, test, *options):
        for name, rows in (("train.csv", train), ("test.csv", test)):
            (tmp_path / name).write_text(rows if isinstance(rows, str) else text(rows))
        files = [str(tmp_path / name) for name in ("train.csv", "test.csv")]
        return CliRunner().invoke(main, ["model", "predict", *files, *options], catch_exceptions=False)

    return invoke


@pytest.fixture
def chances(run):
    def of(train, test):
        result = run(train, test)
        assert result.exit_code == 0, result.stderr
        return [float(row["p"]) for row in csv.DictReader(io.StringIO(result.stdout))]

    return of


def test_it_prints_the_rows_with_p_and_nothing_else(run):
    result = run(TRAIN, text([[*row, "=1+1"] for row in TEST], f"{HEADER},note"))
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert (header, result.stderr) == ([*HEADER.split(","), "note", "p"], "")
    assert [row[:-1] for row in rows] == [[*row, "'=1+1"] for row in TEST]
    assert run(TRAIN, result.stdout, "--details").stdout.startswith(f"{HEADER},note,p,mastery,p_network\n")


def test_no_outcome_bears_on_its_own_row_or_an_earlier_one(chances):
    usual = chances(TRAIN, TEST)
    for place in (0, 4, 5, 13):
        flipped = [*TEST[:place], *([*row[:3], str(1 - int(row[3])), row[4]] for row in TEST[place:])]
        changed = chances(TRAIN, flipped)
        assert changed[: place + 1] == usual[: place + 1] == chances(TRAIN, TEST[: place + 1])
        assert changed[place + 1] != usual[place + 1]


def test_students_may_be_interleaved_and_rows_out_of_order(chances):
    order, usual = Random(0).sample(range(len(TEST)), len(TEST)), chances(TRAIN, TEST)
    assert chances(TRAIN[::-1], [TEST[place] for place in order]) == pytest.approx([usual[p] for p in order], abs=1e-4)
    untimed, in_turn = [[*row[:4], ""] for row in TEST], sorted(range(len(TEST)), key=lambda place: place % 10)
    assert chances(TRAIN, [untimed[p] for p in in_turn]) == [chances(TRAIN, untimed)[p] for p in in_turn]


def test_a_student_in_both_files_goes_on_from_their_earlier_answers_only(chances):
    def past(name, mark, at):
        return [[name, "Fractions0", "Fractions", mark, str(at)]] * 6

    train = TRAIN + past("strong", "1", START) + past("weak", "0", START) + past("future", "1", START + 99)
    asked = [[name, "Fractions1", "Fractions", "1", str(START + 9)] for name in ("strong", "new", "future", "weak")]
    strong, new, future, weak = chances(train, asked)
    assert strong > new == future > weak


def test_unseen_questions_and_topics_and_unmarked_rows(chances):
    found = chances(TRAIN, [["Zoë", "?", "unheard of", mark, ""] for mark in ("", "1", "1", "1", "")])
    assert 0.2 < found[0] == found[1] < found[2] < found[4] < 1


@pytest.mark.parametrize("train", [[], TRAIN[:1], [[*row[:3], "1", ""] for row in TRAIN[:3]]])
def test_tiny_files(chances, train):
    assert all(0.02 < chance < 0.98 for chance in chances(train, TEST[:3]))
    assert chances(train, []) == []


def dated(pattern):
    return lambda rows: [[*row[:4], datetime.fromtimestamp(int(row[4]), UTC).strftime(pattern)] for row in rows]


@pytest.mark.parametrize(
    "rewrite",
    [
        dated("%Y-%m-%dT%H:%M:%SZ"),
        dated("%d/%m/%Y %H:%M:%S"),
        dated("%m/%d/%y %I:%M:%S %p"),
        dated("%d %b %Y %H:%M:%S"),
        lambda rows: [[*row[:2], row[2].upper() if n % 2 else row[2], *row[3:]] for n, row in enumerate(rows)],
        lambda rows: [[*row[:4], f"{row[4]}000"] for row in rows],
        lambda rows: [[*row[:3], {"1": "TRUE", "0": "no"}[row[3]], row[4]] for row in rows],
        lambda rows: (
            "\ufeffMy class\n\n" + text([[*r[:3], f"{r[3]},0", f"{r[4]},0"] for r in rows], HEADER.title(), ";")
        ),
    ],
)
def test_files_as_people_save_them(chances, rewrite):
    assert chances(rewrite(TRAIN), rewrite(TEST)) == chances(TRAIN, TEST)


def test_a_missing_time_is_no_break(chances):
    gaps = [[*row[:4], row[4] if place % 10 in (1, 6) else "NA"] for place, row in enumerate(TEST)]
    filled = [[*row[:4], TEST[1 if place % 10 < 6 else 6][4]] for place, row in enumerate(TEST)]
    assert chances(TRAIN, gaps) == chances(TRAIN, filled)
    assert len(chances(TRAIN, text([row[:4] for row in TEST], HEADER.removesuffix(",time")))) == len(TEST)


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("student,question,correct\n", "test.csv:1: the header lacks topic"),
        (text([["a", "q", "t", "7", ""]]), 'test.csv:2: "7" is not a mark'),
        (text([["", "q", "t", "1", ""]]), "has no student"),
        (text([["a", "q", "t", "1", "01/02/2026"]]), "the day or the month first"),
        (text([["a", "q", "t", "1", "46095.395833"]]), "count of days"),
        (text([["a", "q", "t", "1", "14:30"]]), "neither a number of seconds nor a date"),
        (text([["a", "q", "t", "1", "5"], ["a", "q", "t", "1", "2026-01-02"]]), "test.csv:3: the time column mixes"),
    ],
)
def test_a_fault_is_named(run, test, cause):
    result = run(TRAIN, test)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.skipif(not ASSISTMENTS.exists(), reason="ASSISTments 2009 is not in ../shared/data/responses")
def test_real_answers_of_held_out_training_students(chances):
    rows = [[*line.split(","), ""] for line in ASSISTMENTS.read_text().splitlines()[1:120_000]]
    train, test = ([row for row in rows if (int(row[0]) % 5 > 0) == is_train] for is_train in (True, False))
    found, right = np.array(chances(train, test)), np.array([float(row[3]) for row in test])
    figures = figures_of(found, right)
    assert figures.auc == pytest.approx(roc_auc_score(right, found))
    assert figures.auc > 0.75
    assert figures.calibration_error < 0.02
