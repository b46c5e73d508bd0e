"""The CPU time of the core's share of a turn, its commit included, beside another checkout's. See docs/fitting.md.

Each takes the same scripted turns in a process of its own. They alternate, so that a busy machine slows all alike.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from bot.launcher.home import bundled_course
from tutor_core.course import load_course
from tutor_core.grading import typed_key
from tutor_core.lesson.moves import Move
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Arrival, Message, Tutor

_STUDENTS, _TURNS, _TO_WARM_UP = 8, 120, 2


def seconds_for_a_student(tutor: Tutor, seed: int) -> float:
    (student, _), rng, spent = tutor.join("statistics", "Benchmark"), Random(seed), 0.0
    for number in range(_TURNS):
        question = tutor.store.snapshot(student)[1].question
        key = (question.step_key or question.problem.key) if question else None
        if key is None or key.type == "explain":
            move = Move(intent="skip" if key else "next")
        else:
            move = Move(intent="answer", text=typed_key(key)) if rng.random() < 0.8 else Move(intent="give_up")
        began = time.process_time()
        arrival = tutor.receive(student, Message(id=str(number), text=move.text or move.intent))
        assert isinstance(arrival, Arrival)
        tutor.take_turn(arrival, move)
        spent += time.process_time() - began
    return spent


def work(is_fitted: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        tutor = Tutor(Store(open_database(f"sqlite:///{scratch}/tutor.db")), [load_course(bundled_course())])
        for seed in range(_TO_WARM_UP):
            seconds_for_a_student(tutor, -1 - seed)
        if is_fitted:
            _adopt_a_fit(tutor)
        for line in sys.stdin:
            print(seconds_for_a_student(tutor, int(line)), flush=True)


def _adopt_a_fit(tutor: Tutor) -> None:
    # The other checkout may have none of these.
    from tutor_core.fitting.answer_fit import fit_answers
    from tutor_core.fitting.answers import Answers
    from tutor_core.fitting.history import read_history, stored_logs

    classroom = tutor.classrooms["statistics"]
    rows = read_history(stored_logs(tutor.store, "statistics"), classroom, tutor.rulebook.read(classroom)).rows
    classroom.adopt(classroom.fit.but(answers=fit_answers(Answers.of(rows), list(classroom.course.topics.values()))))


def compare(other: Path) -> None:
    here = Path(__file__).parents[1]
    runs = {"The other checkout": (other, "defaults"), "Defaults": (here, "defaults"), "Fitted": (here, "fitted")}
    spent = dict.fromkeys(runs, 0.0)
    with ExitStack() as stack:
        workers = {
            name: stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", __file__, str(checkout), "--work", kind],
                    env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for name, (checkout, kind) in runs.items()
        }
        for seed in range(_STUDENTS):
            for name, worker in workers.items():
                assert worker.stdout
                print(seed, file=worker.stdin, flush=True)
                spent[name] += float(worker.stdout.readline())
    for name, seconds in spent.items():
        print(
            f"{name:20} {1000 * seconds / _STUDENTS / _TURNS:.2f} ms  {seconds / spent['The other checkout'] - 1:+.1%}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout to compare with")
    parser.add_argument("--work", choices=["defaults", "fitted"], help=argparse.SUPPRESS)
    given = parser.parse_args()
    work(given.work == "fitted") if given.work else compare(given.other)
