"""A fit that the console starts. It runs in a process of its own, since in this one it would hold up students' turns.

The server reads the log and stores the result. The other process sees no database: it gets a `Job` and then a line for
each student on its input, and answers with a `Refit`.
"""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

import bot
from tutor_core.corrections.rulebook import Rulebook
from tutor_core.corrections.rulings import Acceptance, Rulings
from tutor_core.course import load_course
from tutor_core.course.lineage import Lineage
from tutor_core.fitting.history import StoredLog, read_history, stored_logs
from tutor_core.fitting.report import Learned, Refit
from tutor_core.fitting.versions import Versions, follow_live_fit
from tutor_core.lesson.classroom import Classroom
from tutor_core.tutor import Tutor
from tutor_core.values import Value

_SIGN_OF_LIFE_SECONDS = 10
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# However many courses ask, fits take one core.
_ONE_AT_A_TIME = threading.Lock()

logger = logging.getLogger(__name__)


class Job(Value):
    course_id: str
    folder: Path
    lineage: Lineage
    retired: frozenset[str]
    accepted: dict[str, dict[int, Acceptance]]
    live: Learned


def start_fit(tutor: Tutor, course_id: str, author: str) -> bool:
    """False if one is under way."""
    if not Versions(tutor.store, course_id).begin_fitting(tutor.clock()):
        return False
    threading.Thread(target=_see_through, args=(tutor, course_id, author), daemon=True).start()
    return True


def _see_through(tutor: Tutor, course_id: str, author: str) -> None:
    versions, done, failure = Versions(tutor.store, course_id), threading.Event(), ""

    def show_life() -> None:
        while not done.wait(_SIGN_OF_LIFE_SECONDS):
            with suppress(SQLAlchemyError):
                versions.still_fitting(tutor.clock())

    showing = threading.Thread(target=show_life, daemon=True)
    showing.start()
    try:
        with _ONE_AT_A_TIME:
            based_on = versions.live()
            refit = _fit_apart(tutor, tutor.classrooms[course_id], versions.learned(based_on))
        versions.add(refit, based_on, "", author, tutor.clock())
        follow_live_fit(tutor.store, tutor.classrooms[course_id])
    except Exception as error:
        # The error's own text may quote a student.
        logger.warning("The course %s could not be fitted: %s", course_id, type(error).__name__)
        failure = "The last fit could not be finished. Try again; on the server, 'tutorloop model fit' shows the cause."
    done.set()
    showing.join()
    with suppress(SQLAlchemyError):
        versions.end_fitting(failure)


def _fit_apart(tutor: Tutor, classroom: Classroom, live: Learned) -> Refit:
    course, rulings = classroom.course, Rulebook(tutor.store).read(classroom)
    job = Job(
        course_id=course.id,
        folder=course.folder.resolve(),
        lineage=classroom.lineage,
        retired=rulings.retired,
        accepted={question: dict(each) for question, each in rulings.accepted.items()},
        live=live,
    )
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(bot.__file__).parents[1],
        env=os.environ | _ONE_THREAD,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        assert process.stdin
        try:
            print(job.model_dump_json(), file=process.stdin)
            for log in stored_logs(tutor.store, course.id):
                print(log.model_dump_json(), file=process.stdin)
            # An empty line says that the log is whole.
            return Refit.model_validate_json(process.communicate("\n")[0])
        finally:
            process.kill()


def _work() -> None:
    from tutor_core.fitting.refit import refit_course

    job = Job.model_validate_json(next(sys.stdin.buffer))
    classroom = Classroom(replace(load_course(job.folder), id=job.course_id), "", earlier=job.lineage)
    rulings = Rulings(classroom.lineage.questions, job.retired, job.accepted)
    if hasattr(os, "nice"):
        os.nice(10)
    logs = map(StoredLog.model_validate_json, iter(sys.stdin.buffer.readline, os.linesep.encode()))
    found = refit_course(read_history(logs, classroom, rulings), classroom, job.live)
    sys.stdout.buffer.write(found.model_dump_json().encode())


if __name__ == "__main__":
    _work()
