import pytest
from argon2 import PasswordHasher
from argon2.profiles import CHEAPEST

from tests.console.school import School
from tutor_core.instructors import passwords


@pytest.fixture
def quick_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher.from_parameters(CHEAPEST))


@pytest.fixture
def school(tmp_path, statistics, quick_hashes):
    return School(tmp_path, [statistics])


@pytest.fixture
def instructor(school):
    return school.instructor()
