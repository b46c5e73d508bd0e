"""The student model against baselines and pyBKT on public answers. See docs/fitting.md."""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np

from benchmarks.baselines import regression, untuned_tracing
from tutor_core.fitting.answer_file import read_answers
from tutor_core.fitting.figures import figures_of
from tutor_core.fitting.predicting import fit_columns, predict_rows
from tutor_core.mastery.factors import Floats

T = TypeVar("T")
# Its defaults are five starts for each skill, on every core. One thread is quicker where the cores are busy.
_PYBKT_RUNS = {
    "pyBKT": {},
    "pyBKT, one thread": {"parallel": False},
    "pyBKT with forgetting, one thread": {"parallel": False, "forgets": True},
}


def timed(work: Callable[[], T]) -> tuple[T, str]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, _times(time.perf_counter() - wall, time.process_time() - cpu)


def _times(wall: float, cpu: float) -> str:
    return f"{wall:6.2f} s, {cpu:6.2f} s of CPU"


def compare(train_file: Path, test_file: Path, pybkt: Path | None, runs: list[str]) -> None:
    file, reading = timed(partial(read_answers, train_file))
    train, test = file.rows, read_answers(test_file).rows
    print(
        f"{len(train):,} rows to fit and {len(test):,} to predict. Times are from a file's columns in memory to a fit."
    )

    def show(name: str, chances: Floats, times: str = "") -> None:
        found = figures_of(chances, np.array([row.right for row in test]))
        figures = f"AUC {found.auc:.4f}  log loss {found.log_loss:.4f}  calibration error {found.calibration_error:.4f}"
        print(f"  {name:36} {figures}  {times}", flush=True)

    print(f"  Reading and checking the file took {reading}")
    fit, times = timed(partial(fit_columns, file.columns))
    ours = predict_rows(fit, train, test)
    show("Tutorloop", ours.chance, times)
    show("Tutorloop's network alone", ours.traced)
    for name in runs if pybkt else ():
        script, options = Path(__file__).with_name("pybkt_side.py"), json.dumps(_PYBKT_RUNS[name])
        found = json.loads(subprocess.check_output([str(pybkt), "-P", script, train_file, test_file, options]))
        chances = np.array(found["chances"])
        # It has no answer where a skill's fit fails.
        chances[np.isnan(chances)] = np.mean([row.right for row in train])
        show(name if found["is_compiled"] else f"{name} (not compiled)", chances, _times(found["wall"], found["cpu"]))
    show("Tracing, all 0.1", untuned_tracing(test))
    show("Logistic regression", regression(train, test, with_recency=False))
    show("Logistic regression with recency", regression(train, test, with_recency=True))


def split_by_student(file: Path, folder: Path) -> tuple[Path, Path]:
    """A fifth of the students are held out. The student is the first column."""
    header, *lines = file.read_text().splitlines(keepends=True)
    students = sorted({line.partition(",")[0] for line in lines})
    held_out = set(Random(0).sample(students, len(students) // 5))
    for name, is_test in (("train.csv", False), ("test.csv", True)):
        (folder / name).write_text(header + "".join(x for x in lines if (x.partition(",")[0] in held_out) == is_test))
    return folder / "train.csv", folder / "test.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("responses", type=Path, help="the folder with the two ASSISTments files and algebra05.csv")
    parser.add_argument("--pybkt", type=Path, help="the Python of an environment that has pyBKT")
    parser.add_argument("--busy", action="store_true", help="leave out pyBKT's run on every core")
    given = parser.parse_args()
    runs = list(_PYBKT_RUNS)[given.busy :]
    print("ASSISTments 2009")
    compare(given.responses / "assistments09-train.csv", given.responses / "assistments09-test.csv", given.pybkt, runs)
    print("Algebra 2005")
    with tempfile.TemporaryDirectory() as scratch:
        compare(*split_by_student(given.responses / "algebra05.csv", Path(scratch)), given.pybkt, runs)


if __name__ == "__main__":
    main()
