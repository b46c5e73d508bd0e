"""A DQN's training in a process of its own, so that the baselines can be played on the other core meanwhile."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import tutor_core
from tutor_core.course import load_course
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.fit import Fit
from tutor_core.planning.network import Network, load_network
from tutor_core.simulation.syllabus import Syllabus, opening_of
from tutor_core.values import Value


class TrainingFailed(Exception):
    pass


class Job(Value):
    folder: Path
    fit: Fit
    topics: int
    is_papers: bool
    families: tuple[str, ...]
    seed: int
    choices: int | None


@contextmanager
def training(job: Job) -> Iterator[Callable[[], Network]]:
    """Gives a function that waits for the result, and raises `TrainingFailed`. Progress goes to stderr."""
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(tutor_core.__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:

        def result() -> Network:
            saved = process.communicate()[0]
            if process.returncode:
                raise TrainingFailed("The training stopped early, so nothing has changed.")
            return load_network(saved)

        try:
            assert process.stdin
            process.stdin.write(job.model_dump_json().encode() + b"\n")
            process.stdin.flush()
            yield result
        finally:
            process.kill()


def _work() -> None:
    from tutor_core.simulation import dqn

    job = Job.model_validate_json(sys.stdin.buffer.readline())
    settings = dqn.PAPER if job.is_papers else dqn.Settings()
    settings = replace(settings, families=job.families, seed=job.seed, choices=job.choices or settings.choices)
    syllabus = Syllabus(Classroom(opening_of(load_course(job.folder), job.topics), "", fit=job.fit))
    sys.stdout.buffer.write(dqn.train(syllabus, settings, lambda news: print(news, file=sys.stderr)).saved)


if __name__ == "__main__":
    _work()
