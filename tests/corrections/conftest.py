import pytest

from tests.console.conftest import quick_hashes
from tests.console.school import School
from tests.small_courses import write_topic
from tutor_core.course import load_course

__all__ = ["quick_hashes"]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "small"


@pytest.fixture
def teaching(tmp_path, folder, quick_hashes):
    """Makes a school whose one topic has these questions, and its instructor."""

    def make(*questions):
        write_topic(folder, "sums", questions)
        school = School(tmp_path, [load_course(folder)])
        return school, school.instructor()

    return make


@pytest.fixture(autouse=True)
def unhurried_recounts(monkeypatch):
    """A request leaves to the background whom it has not reached in time, and no background runs here."""
    monkeypatch.setattr("bot.console.corrections._RECOUNTING_SECONDS", 60)
