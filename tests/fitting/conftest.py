import pytest

from tests.console.conftest import quick_hashes as quick_hashes
from tests.fitting.classes import chatting, history_of, write_course
from tutor_core.course import load_course
from tutor_core.fitting.answer_fit import fit_answers
from tutor_core.fitting.answers import Answers
from tutor_core.fitting.transitions import fit_teaching
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.fit import Fit


@pytest.fixture(scope="session")
def chain_course(tmp_path_factory):
    return load_course(write_course(tmp_path_factory.mktemp("fitting") / "chain"))


@pytest.fixture(scope="session")
def class_of_20(chain_course):
    classroom = Classroom(chain_course, "key")
    return history_of([chatting(classroom, seed) for seed in range(20)])


@pytest.fixture(scope="session")
def class_fit(chain_course, class_of_20):
    answers = fit_answers(Answers.of(class_of_20.rows), list(chain_course.topics.values()))
    return Fit(version="fit-1", answers=answers, teaching=fit_teaching(class_of_20.visits))
