import pytest

from tests.scripted import Scripted
from tutor_core.lesson.classroom import Classroom


@pytest.fixture(scope="session")
def classroom(statistics):
    return Classroom(statistics, "key")


@pytest.fixture
def student(classroom):
    greeted = Scripted(classroom)
    greeted.do("greet")
    return greeted
