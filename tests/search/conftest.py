import pytest

from tests.scripted import Scripted
from tutor_core.course import load_course
from tutor_core.lesson.classroom import Classroom


@pytest.fixture(scope="session")
def classroom(statistics):
    return Classroom(statistics, "key")


@pytest.fixture
def student(classroom):
    return Scripted(classroom)


@pytest.fixture
def course_of(tmp_path):
    """Makes a course of one topic."""

    def make(title, text, questions=""):
        folder = tmp_path / "course"
        (folder / "topics").mkdir(parents=True, exist_ok=True)
        (folder / "course.yml").write_text(f"title: {title}\n")
        (folder / "topics" / "only.md").write_text(f"---\nid: only\ntitle: {title}\n---\n\n{text}\n")
        if questions:
            (folder / "topics" / "only.yml").write_text(questions)
        return load_course(folder)

    return make
